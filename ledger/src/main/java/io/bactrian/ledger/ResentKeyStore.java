package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.time.Instant;
import java.util.List;
import org.jdbi.v3.core.Handle;

/** Records that were created again after a write that had no answer. That write may yet land, and double them. */
public final class ResentKeyStore {
    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    record Entry(int targetIndex, TargetKey key, Instant at) {}

    ResentKeyStore(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    static void save(Handle handle, long scenario, List<Entry> entries) {
        String sql = """
                insert into resent (scenario_id, leg, target_key, target_scope, sent_at) values (?, ?, ?, ?, ?)
                on conflict (scenario_id, leg, target_key, target_scope) do update set sent_at = excluded.sent_at""";
        BulkStatements.each(
                handle,
                sql,
                entries,
                entry -> List.of(
                        scenario, entry.targetIndex, entry.key.value(), entry.key.scope(), entry.at.toEpochMilli()));
    }

    public List<TargetKey> keys(int targetIndex) {
        String sql = "select target_key, target_scope from resent where scenario_id = ? and leg = ?";
        return database.list(row -> new TargetKey(row.getString(1), row.getString(2)), sql, scenario, targetIndex);
    }

    /** Notes what a look-up has found. Those that are single, and were sent before this time, are watched no longer. */
    public void found(int targetIndex, List<TargetKey> doubled, Instant watchedFrom) {
        store.write(handle -> {
            handle.execute(
                    "update resent set doubled = false where scenario_id = ? and leg = ?", scenario, targetIndex);
            String markDoubled =
                    "update resent set doubled = true where scenario_id = ? and leg = ? and target_key = ? and target_scope = ?";
            BulkStatements.each(
                    handle, markDoubled, doubled, key -> List.of(scenario, targetIndex, key.value(), key.scope()));
            String dropSingle = "delete from resent where scenario_id = ? and leg = ? and not doubled and sent_at < ?";
            handle.execute(dropSingle, scenario, targetIndex, watchedFrom.toEpochMilli());
        });
    }
}
