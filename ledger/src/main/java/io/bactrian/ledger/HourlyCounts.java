package io.bactrian.ledger;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** How many records were delivered and parked in each hour. */
public final class HourlyCounts {
    public record HourlyCount(String scenario, Instant hour, long delivered, long dead) {}

    private final LedgerDatabase database;

    HourlyCounts(LedgerDatabase database) {
        this.database = database;
    }

    static void add(Handle handle, long scenario, RunCounts counts, Instant now) {
        if (counts.delivered() + counts.dead() > 0) {
            long hour = now.truncatedTo(ChronoUnit.HOURS).toEpochMilli();
            handle.execute("""
                    insert into tally values (?, ?, ?, ?) on conflict (hour, scenario_id)
                    do update set delivered = tally.delivered + excluded.delivered, dead = tally.dead + excluded.dead""", hour, scenario, counts.delivered(), counts.dead());
        }
    }

    public List<HourlyCount> since(Instant start) {
        String sql =
                "select s.name, hour, delivered, dead from tally join scenario s on s.id = scenario_id where hour >= ?";
        BulkStatements.Reader<HourlyCount> reader = row ->
                new HourlyCount(row.getString(1), Instant.ofEpochMilli(row.getLong(2)), row.getLong(3), row.getLong(4));
        return database.list(reader, sql, start.toEpochMilli());
    }
}
