package io.bactrian.ledger;

import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The steps, keys and start that a scenario's records have met, so that an edit of them is noticed. */
public final class AppliedSettingsStore {
    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    AppliedSettingsStore(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    /** Whether any record may have yet to go through these steps. One that was dropped and left in the target does not say. */
    public boolean hasRecordsOfOtherSteps(String stepsDigest) {
        String ofOtherSteps =
                "leg = 0 and state in ('DELIVERED', 'UNCHANGED', 'FILTERED') and not (in_target and state = 'FILTERED') and substr(mapped_with, 1, "
                        + MappingDigests.LENGTH + ") <> ?";
        return store.exists("leg = 0 and in_target and state = 'FILTERED' and run_id <> ?", store.id())
                || store.exists(ofOtherSteps, StringUtils.left(stepsDigest, MappingDigests.LENGTH));
    }

    /** Whether the target has any of the parts that the records were split or grouped into. */
    public boolean hasDeliveredParts() {
        String sql =
                "select 1 from record where scenario_id = (select p.id from scenario p join scenario w on p.name = w.name || ? where w.id = ?) and in_target limit 1";
        return database.hasRow(sql, RunStore.PARTS, scenario);
    }

    /** A few of the records that the first target holds, and whose content is kept. */
    public List<TrackedRecord> someWithSnapshots() {
        return RecordTable.someWithSnapshots(database, scenario);
    }

    /** Notes the steps that all records have been through; nothing, if some have been through others. */
    public void stepsApplied(String stepsDigest) {
        store.update("update scenario set steps_digest = ? where id = ?", stepsDigest, scenario);
    }

    public void keysApplied(RecordKeySettings keys) {
        String sql = """
                update scenario set key_rule = ?, keys_digest = ?,
                    earlier_key_rules = earlier_key_rules || case when key_rule <> ? then key_rule || ? else '' end
                where id = ?""";
        store.update(sql, keys.sourceKey(), keys.digest(), keys.sourceKey(), "\n", scenario);
    }

    /** What the source's key was before each edit of it; empty text where it had none. */
    public List<String> earlierKeyRules() {
        return database.one(String.class, "select earlier_key_rules from scenario where id = ?", scenario)
                .lines()
                .toList();
    }

    public void selectionApplied(String digest) {
        store.update(
                "update scenario set selection_since = case when selection_digest is null then 0 else ? end, selection_digest = ? where id = ?",
                store.id(),
                digest,
                scenario);
    }

    public void readFrom(Instant start) {
        store.update("update scenario set read_from = ? where id = ?", start.toEpochMilli(), scenario);
    }
}
