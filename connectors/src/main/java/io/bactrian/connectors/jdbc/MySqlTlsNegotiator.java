package io.bactrian.connectors.jdbc;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/**
 * Gives the bundled MariaDB driver the default that MySQL's own clients have: TLS wherever the server has it. That driver
 * has no such mode, and without TLS it cannot log a user with a password in to MySQL 8 or later.
 */
final class MySqlTlsNegotiator {
    private static final Pattern OPTION = Pattern.compile("[?&]([^=&]+)=?([^&]*)");

    /** Remembered, since a server blocks a host after some broken handshakes with no login between them. */
    private volatile boolean serverHasNoTls;

    Connection connect(DriverLoader.Choice driver, Properties properties) throws SQLException {
        Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        properties.forEach((name, value) -> options.put(name.toString(), value.toString()));
        OPTION.matcher(driver.url()).results().forEach(option -> options.put(option.group(1), option.group(2)));
        if (!driver.driver().getClass().getName().startsWith("org.mariadb.")
                || Stream.of("sslMode", "useSsl").anyMatch(options::containsKey)) {
            return driver.connect(properties);
        }
        // The driver would ignore each of these without a mode.
        if (Stream.of("serverSslCert", "trustStore").anyMatch(options::containsKey)
                || Boolean.parseBoolean(options.get("verifyServerCertificate"))) {
            return driver.connect(withMode(properties, "verify-ca"));
        }
        if (Boolean.parseBoolean(options.get("requireSsl"))
                || Stream.of("keyStore", "enabledSslProtocolSuites", "enabledTLSProtocols")
                        .anyMatch(options::containsKey)) {
            return driver.connect(withMode(properties, "trust"));
        }
        return preferringTls(driver, properties);
    }

    private Connection preferringTls(DriverLoader.Choice driver, Properties properties) throws SQLException {
        if (!serverHasNoTls) {
            try {
                return driver.connect(withMode(properties, "trust"));
            } catch (SQLException e) {
                // An old server may have only versions of TLS that Java refuses.
                if (!isOffInServer(e) && !SqlErrorClassifier.isCausedBy(e, SSLException.class)) {
                    throw e;
                }
                serverHasNoTls = isOffInServer(e);
            }
        }
        try {
            return driver.connect(properties);
        } catch (SQLException e) {
            // Unless it is the password, the server may have been given TLS since.
            serverHasNoTls = serverHasNoTls && SqlErrorClassifier.blame(e) == SqlErrorClassifier.Blame.LOGIN;
            throw e;
        }
    }

    static boolean isOffInServer(SQLException error) {
        return SqlErrorClassifier.says(error, "ssl not enabled in the server");
    }

    private static Properties withMode(Properties properties, String mode) {
        Properties all = new Properties();
        all.putAll(properties);
        all.put("sslMode", mode);
        return all;
    }
}
