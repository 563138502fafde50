package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How times and absent values are stored. */
final class ColumnValues {
    private ColumnValues() {}

    static @Nullable Long millis(Optional<Instant> time) {
        return time.map(Instant::toEpochMilli).orElse(null);
    }

    static Optional<Instant> time(ResultSet row, String column) throws SQLException {
        long millis = row.getLong(column);
        return row.wasNull() ? Optional.empty() : Optional.of(Instant.ofEpochMilli(millis));
    }

    static Optional<String> text(ResultSet row, String column) throws SQLException {
        return Optional.ofNullable(row.getString(column));
    }

    /** PostgreSQL cannot store a NUL, as in a vendor's words. JSON escapes it, and no key may have one. */
    static String storable(String text) {
        return text.replace('\0', '\u2400');
    }

    static Message message(ResultSet row, String column) throws SQLException {
        return Message.fromStored(Objects.toString(row.getString(column), ""));
    }
}
