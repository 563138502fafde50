package io.bactrian.ledger;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** When each scenario was rechecked, and what that recheck had to say. */
public final class RecheckStore {
    /**
     * @param notBefore no recheck is due before this time
     * @param lateBy the shortest delay seen, while each recheck finds late records
     */
    public record State(
            Instant notBefore, Optional<Instant> checkedAt, Optional<Duration> lateBy, List<Message> remarks) {}

    private final LedgerDatabase database;

    RecheckStore(LedgerDatabase database) {
        this.database = database;
    }

    public Optional<State> find(String scenario) {
        return database.find(RecheckStore::read, "select * from recheck where scenario = ?", scenario);
    }

    /** Whether the last good run has not read a record that was sent, and that the source still had at this time. */
    public boolean hasRecordGoneSince(String scenario, Instant time) {
        String own = "scenario_id = (select id from scenario where name = ?)";
        String lastRun = "select coalesce(max(id), 0) from run where kind = 'RUN' and status = 'DONE' and " + own;
        long last = database.one(Long.class, lastRun, scenario);
        long before = database.one(Long.class, lastRun + " and started_at <= ?", scenario, time.toEpochMilli());
        return before < last
                && RecordTable.BOTH.stream()
                        .anyMatch(table -> database.hasRow(
                                "select 1 from " + table + " where " + own
                                        + " and leg = 0 and run_id >= ? and run_id < ? and state in ('DELIVERED', 'UNCHANGED') limit 1",
                                scenario,
                                before,
                                last));
    }

    public void save(String scenario, State state) {
        List<?> values = List.of(
                scenario,
                state.notBefore().toEpochMilli(),
                state.checkedAt().map(Instant::toEpochMilli),
                state.lateBy().map(Duration::toMillis),
                Json.write(state.remarks().stream().map(Message::toStored).toList()));
        database.write(handle -> BulkStatements.execute(handle, """
                insert into recheck values (?, ?, ?, ?, ?) on conflict (scenario) do update set not_before = excluded.not_before,
                checked_at = excluded.checked_at, late_by = excluded.late_by, remarks = excluded.remarks""", values.toArray()));
    }

    private static State read(ResultSet row) throws SQLException {
        return new State(
                Instant.ofEpochMilli(row.getLong("not_before")),
                ColumnValues.time(row, "checked_at"),
                ColumnValues.text(row, "late_by").map(Long::parseLong).map(Duration::ofMillis),
                Values.asList(Json.reread(row.getString("remarks"))).orElseThrow().stream()
                        .map(Values::text)
                        .map(Message::fromStored)
                        .toList());
    }
}
