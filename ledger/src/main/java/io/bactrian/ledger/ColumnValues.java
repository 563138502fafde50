package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** How times and absent values are stored. */
final class ColumnValues {
    private ColumnValues() {}

    static Optional<Instant> time(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }

    static Optional<String> text(ResultSet row, String column) throws SQLException {
        return Optional.ofNullable(row.getString(column));
    }

    /** The first two columns. */
    static Map.Entry<String, String> pair(ResultSet row) throws SQLException {
        return Map.entry(row.getString(1), row.getString(2));
    }

    /** PostgreSQL cannot store a NUL, as in a vendor's words. JSON escapes it, and no key may have one. */
    static String storable(String text) {
        return text.replace('\0', '\u2400');
    }

    static Message message(ResultSet row, String column) throws SQLException {
        return Message.fromStored(Objects.toString(row.getString(column), ""));
    }
}
