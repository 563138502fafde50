package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.io.IOException;
import java.security.cert.CertificateException;
import java.sql.SQLException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Reads a database's errors by their standard SQLSTATE. */
final class SqlErrorClassifier {
    /** Whose fault an error is. */
    enum Blame {
        ROW,
        LOGIN,
        PASSING,
        LASTING
    }

    static final Message NO_TLS = Message.of("sql.connection-asks-tls-turn");

    private SqlErrorClassifier() {}

    /** A batch's own message would quote the whole statement, with its values. */
    static SQLException cause(SQLException error) {
        return error.getCause() instanceof SQLException inner
                ? inner
                : Objects.requireNonNullElse(error.getNextException(), error);
    }

    static String state(SQLException error) {
        return Objects.requireNonNullElse(cause(error).getSQLState(), "");
    }

    /** The vendor's own number. */
    static int code(SQLException error) {
        return cause(error).getErrorCode();
    }

    static boolean says(SQLException error, String words) {
        return ExceptionUtils.stream(error)
                .anyMatch(cause -> String.valueOf(cause.getMessage()).contains(words));
    }

    static boolean isCausedBy(SQLException error, Class<? extends Throwable> kind) {
        return ExceptionUtils.indexOfType(error, kind) >= 0;
    }

    /** Some drivers keep only the words of Java's exception. */
    static boolean isUntrustedCertificate(SQLException error) {
        return isCausedBy(error, CertificateException.class) || says(error, "PKIX path");
    }

    /** For what Bactrian itself finds wrong in the middle of some SQL work. */
    static SQLException of(Message problem) {
        return of(problem, "");
    }

    static SQLException of(Message problem, String state) {
        return new SQLException(problem.toString(), state, new FatalFailure(problem));
    }

    static Message words(SQLException error) {
        if (cause(error).getCause() instanceof MessageException own) {
            return own.message();
        }
        String words = String.valueOf(cause(error).getMessage())
                .replaceFirst("^\\(conn=\\d+\\) ", "")
                .replaceFirst("(?s)\\n\\s*at .*", "");
        return Message.text(StringUtils.abbreviate(StringUtils.normalizeSpace(words), 2000));
    }

    static Blame blame(SQLException error) {
        String state = state(error);
        if (state.matches("(2[123]|44|45).*")) {
            return Blame.ROW;
        }
        if (state.startsWith("28")) {
            return Blame.LOGIN;
        }
        boolean passing = state.matches("(08|40|53|55P03|57|70100|HYT).*")
                || ExceptionUtils.stream(error)
                        .anyMatch(cause -> cause instanceof IOException
                                || cause instanceof SQLTransientException
                                || cause instanceof SQLRecoverableException);
        return passing ? Blame.PASSING : Blame.LASTING;
    }
}
