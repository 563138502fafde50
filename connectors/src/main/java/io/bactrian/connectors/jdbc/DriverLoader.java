package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the driver for an address among the bundled ones and those in {@code lib/}. */
final class DriverLoader {
    private static final Map<String, Object> JARS = Map.of(
            "hive2", Message.of("sql.hive-jdbc-version-standalone"),
            "trino", "trino-jdbc-VERSION.jar",
            "presto", "presto-jdbc-VERSION.jar",
            "oracle", "ojdbc11.jar");

    /** @param url as this driver wants it */
    record Choice(Driver driver, String url) {
        Connection connect(Properties properties) throws SQLException {
            // A driver may write to them.
            return requireNonNull(driver.connect(url, (Properties) properties.clone()));
        }
    }

    private DriverLoader() {}

    static Choice choose(JdbcUrl url, Settings settings, ClassLoader libraries) {
        Iterable<Driver> drivers = settings.find("driver")
                .<Iterable<Driver>>map(name -> List.of(named(name, libraries)))
                .orElseGet(() -> ServiceLoader.load(Driver.class, libraries));
        // The bundled MariaDB driver also speaks to MySQL, unless MySQL's own is in lib/.
        for (String text : List.of(url.text(), url.text().replaceFirst("^jdbc:mysql:", "jdbc:mariadb:"))) {
            // Each is loaded only when it is reached, since a signed jar is slow to open.
            try {
                for (Driver driver : drivers) {
                    if (accepts(driver, text)) {
                        return new Choice(driver, text);
                    }
                }
            } catch (ServiceConfigurationError | LinkageError e) {
                throw settings.error("sql.cannot-load-driver-lib", Message.from(e));
            }
        }
        Object jar = JARS.getOrDefault(url.scheme(), Message.of("sql.database-jdbc-jar"));
        throw settings.require("url").error("sql.no-driver-jdbc-put", url.scheme(), jar);
    }

    private static boolean accepts(Driver driver, String url) {
        try {
            return driver.acceptsURL(url);
        } catch (SQLException notItsKind) {
            return false;
        }
    }

    private static Driver named(Settings name, ClassLoader libraries) {
        try {
            return Class.forName(name.text(), true, libraries)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException | ClassCastException | LinkageError e) {
            throw name.error("sql.cannot-loaded-put-jar", name.text());
        }
    }
}
