package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.util.Optional;

/** What to do when MySQL or MariaDB refuses a connection. */
final class MySqlLoginCure {
    private static final int DATABASE_DENIED = 1044;
    private static final int NO_DATABASE = 1046;
    private static final int UNKNOWN_DATABASE = 1049;
    private static final int HOST_BLOCKED = 1129;
    private static final int HOST_NOT_ALLOWED = 1130;
    private static final int TLS_REQUIRED = 3159;

    private MySqlLoginCure() {}

    static Optional<Message> of(SQLException error) {
        if (SqlErrorClassifier.says(error, "RSA public key is not available")
                || SqlErrorClassifier.says(error, "Public Key Retrieval")) {
            return Optional.of(Message.of("sql.login-needs-tls-turn"));
        }
        if (MySqlTlsNegotiator.isOffInServer(error)) {
            return Optional.of(SqlErrorClassifier.NO_TLS);
        }
        if (SqlErrorClassifier.isUntrustedCertificate(error)
                || SqlErrorClassifier.says(error, "Self signed certificate")
                || SqlErrorClassifier.says(error, "SSL hostname verification failed")) {
            return Optional.of(Message.of("sql.server-certificate-not-trusted-place"));
        }
        return switch (SqlErrorClassifier.code(error)) {
            case HOST_NOT_ALLOWED -> Optional.of(Message.of("sql.allow-machine-ip-address-user"));
            case NO_DATABASE, UNKNOWN_DATABASE, DATABASE_DENIED -> Optional.of(Message.of("sql.end-url-name-database"));
            case HOST_BLOCKED -> Optional.of(Message.of("sql.ask-database-administrator-unblock"));
            case TLS_REQUIRED -> Optional.of(Message.of("sql.server-takes-only-tls"));
            default -> Optional.empty();
        };
    }
}
