package io.bactrian.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;

/**
 * A run's distinct source records, by state.
 *
 * @param withdrawn those of the filtered that had been delivered before
 */
public record RunCounts(long filtered, long unchanged, long delivered, long dead, long pending, long withdrawn) {
    public long read() {
        return filtered + unchanged + delivered + dead + pending;
    }

    static RunCounts of(ResultSet row) throws SQLException {
        return new RunCounts(
                row.getLong("filtered"),
                row.getLong("unchanged"),
                row.getLong("delivered"),
                row.getLong("dead"),
                row.getLong("pending"),
                row.getLong("withdrawn"));
    }
}
