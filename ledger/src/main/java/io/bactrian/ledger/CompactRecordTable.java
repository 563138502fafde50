package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/**
 * Stores the records of a keyed table in about a third of the room. A batch's intent is one row beside its keys, and its
 * outcome deletes that row. A record that needs more, such as one with a dead letter, moves to the {@link RecordTable}.
 */
final class CompactRecordTable {
    private static final int DIGEST_LENGTH = 32;
    private static final HexFormat HEX = HexFormat.of();
    private static final String COLUMNS = """
            scenario_id, leg, source_key, target_key, target_scope, run_id, read_in, source_digest, version, state, in_target,
            digest, doubt_digest, doubt_creates, settles_at, handover, copy, mapped_with""";
    private static final String WITH_BATCH = """
            from compact_record c
            left join unsettled_batch b on b.scenario_id = c.scenario_id and b.run_id = c.sent_in and b.batch = c.batch""";

    /** The last delivery of each, with the columns of "event". It is known for as long as its run is. */
    static final String DELIVERIES =
            "select c.scenario_id, c.source_key, c.sent_in as run_id, run.started_at as happened_at, 'DELIVERED' as kind, cast(? as text) as detail, cast(null as text) as source, cast(null as text) as sent "
                    + WITH_BATCH + " join run on run.id = c.sent_in where b.batch is null and c.scenario_id = ?";

    static final Message WRITTEN = Message.of("sql.written");

    /** One of this run's batches that is not settled. */
    record Batch(int number, int size) {}

    private record Intent(boolean creates, Instant settlesAt) {}

    private final long scenario;
    private final long run;

    private int batches;

    CompactRecordTable(long scenario, long run) {
        this.scenario = scenario;
        this.run = run;
    }

    /** Whether it would be read back just as it is. */
    boolean fits(TrackedRecord record) {
        RecordState state = record.state();
        RecordLastRead last = state.lastRead().orElseThrow();
        return isPlain(state.targetState(), last.state())
                && record.targetIndex() == 0
                && last.run() == run
                && last.readIn() == run
                && last.sourceDigest().length() == RecordLastRead.DIGEST_LENGTH
                && state.mappedWith().isOf(last)
                && state.targetKey().scope().isEmpty()
                && state.snapshot().isEmpty()
                && state.targetResult().isEmpty()
                && record.letter().isEmpty();
    }

    /** Whether the target has this version, or is being sent it, and no more is known. */
    private static boolean isPlain(TargetState target, RecordStatus status) {
        boolean agrees = target.doubt().isPresent()
                ? status == RecordStatus.PENDING && target.digest().isEmpty()
                : status == RecordStatus.DELIVERED || status == RecordStatus.UNCHANGED;
        return agrees && target.inTarget() && contentDigest(target).length() == DIGEST_LENGTH;
    }

    private static String contentDigest(TargetState target) {
        return target.doubt().isPresent()
                ? target.doubt().get().digest()
                : target.digest().orElse("");
    }

    /** @return those that do not fit */
    List<TrackedRecord> save(Handle handle, Collection<TrackedRecord> records) {
        Map<Batch, Integer> ended = new HashMap<>();
        records.stream()
                .map(TrackedRecord::batch)
                .filter(Objects::nonNull)
                .forEach(batch -> ended.merge(batch, 1, Integer::sum));
        ended.entrySet().removeIf(batch -> batch.getValue() < batch.getKey().size);

        List<TrackedRecord> others = new ArrayList<>();
        List<String> seen = new ArrayList<>();
        List<TrackedRecord> delivered = new ArrayList<>();
        List<TrackedRecord> unchanged = new ArrayList<>();
        Map<Intent, List<TrackedRecord>> intents = new LinkedHashMap<>();
        for (TrackedRecord record : records) {
            Batch batch = record.batch();
            record.batch(null);
            Optional<TargetState.InDoubtWrite> doubt = record.targetState().doubt();
            if (!fits(record)) {
                others.add(record);
            } else if (doubt.isPresent()) {
                intents.computeIfAbsent(
                                new Intent(doubt.get().creates(), doubt.get().settlesAt()), any -> new ArrayList<>())
                        .add(record);
            } else if (record.lastRead().orElseThrow().state() == RecordStatus.DELIVERED) {
                if (!ended.containsKey(batch) || !record.hasOnlySettled()) {
                    delivered.add(record);
                }
            } else if (record.wasLoadedCompact() && record.countedIn(run).isEmpty() && record.hasOnlySettled()) {
                seen.add(record.sourceKey());
            } else {
                unchanged.add(record);
            }
        }

        BulkStatements.each(
                handle,
                "delete from unsettled_batch where scenario_id = ? and run_id = ? and batch = ?",
                ended.keySet(),
                batch -> List.of(scenario, run, batch.number));
        BulkStatements.update(
                handle,
                "update compact_record set run_id = ? where scenario_id = ? and source_key in (<keys>)",
                List.of(run, scenario),
                seen);
        put(handle, delivered, run, 0);
        put(handle, unchanged, 0, 0);
        intents.forEach((intent, some) -> intend(handle, intent, some));
        return others;
    }

    private void intend(Handle handle, Intent intent, List<TrackedRecord> records) {
        Batch batch = new Batch(++batches, records.size());
        BulkStatements.each(
                handle,
                "insert into unsettled_batch values (?, ?, ?, ?, ?)",
                List.of(intent),
                any -> List.of(scenario, run, batch.number, intent.creates, intent.settlesAt.toEpochMilli()));
        put(handle, records, run, batch.number);
        records.forEach(record -> record.batch(batch));
    }

    /** The numbers stand in the statement, since binding them for each row costs as much as storing it. */
    private void put(Handle handle, List<TrackedRecord> records, long sentIn, int batch) {
        if (records.isEmpty()) {
            return;
        }
        RecordTable.remove(handle, scenario, records);
        String upsert = """
                insert into compact_record values <rows> on conflict (scenario_id, source_key) do update set
                    target_key = excluded.target_key, version = excluded.version, digests = excluded.digests, run_id = excluded.run_id,
                    sent_in = case when excluded.run_id in (excluded.sent_in, compact_record.sent_in) then excluded.sent_in
                        else compact_record.sent_in end,
                    batch = excluded.batch""";
        BulkStatements.insert(
                handle,
                upsert,
                "(%s, ?, ?, ?, ?, %s, %s, %s)".formatted(scenario, run, sentIn, batch),
                records,
                CompactRecordTable::values);
    }

    private static List<?> values(TrackedRecord record) {
        RecordLastRead last = record.lastRead().orElseThrow();
        String targetKey = record.targetKey().value();
        String digests =
                contentDigest(record.targetState()) + record.mappedWith().steps() + last.sourceDigest();
        return List.of(
                record.sourceKey(),
                targetKey.equals(record.sourceKey()) ? Optional.empty() : targetKey,
                last.version(),
                HEX.parseHex(digests));
    }

    static List<TrackedRecord> bySourceKey(Handle handle, long scenario, Collection<String> keys) {
        String sql =
                "select c.source_key, c.target_key, c.version, c.digests, c.run_id, c.sent_in, b.settles_at, b.creates "
                        + WITH_BATCH + " where c.scenario_id = ? and c.source_key in (<keys>)";
        return BulkStatements.select(handle, sql, List.of(scenario), keys, CompactRecordTable::read);
    }

    private static TrackedRecord read(ResultSet row) throws SQLException {
        String key = row.getString(1);
        byte[] digests = row.getBytes(4);
        String content = HEX.formatHex(digests, 0, 16);
        long run = row.getLong(5);
        long settlesAt = row.getLong(7);
        TargetState target = settlesAt == 0
                ? new TargetState(true, Optional.of(content), Optional.empty())
                : new TargetState(
                        true,
                        Optional.empty(),
                        Optional.of(new TargetState.InDoubtWrite(
                                content, row.getBoolean(8), Instant.ofEpochMilli(settlesAt))));
        RecordStatus settled = row.getLong(6) == run ? RecordStatus.DELIVERED : RecordStatus.UNCHANGED;
        RecordLastRead last = new RecordLastRead(
                run,
                run,
                HEX.formatHex(digests, 20, 28),
                Optional.ofNullable(row.getString(3)),
                settlesAt == 0 ? settled : RecordStatus.PENDING);
        RecordState stored = new RecordState(
                new TargetKey(Objects.requireNonNullElse(row.getString(2), key), ""),
                target,
                Optional.of(last),
                Optional.empty(),
                Optional.empty(),
                new MappingDigests(HEX.formatHex(digests, 16, 24)));
        return TrackedRecord.compact(key, stored);
    }

    /** Before they are put in the other table. Their history keeps their last delivery. */
    static void remove(Handle handle, long scenario, List<String> keys) {
        if (keys.isEmpty() || !BulkStatements.hasRows(handle, "compact_record", scenario)) {
            return;
        }
        BulkStatements.update(
                handle,
                "insert into event (scenario_id, source_key, run_id, happened_at, kind, detail, source, sent) "
                        + DELIVERIES + " and c.source_key in (<keys>)",
                List.of(WRITTEN, scenario),
                keys);
        BulkStatements.update(
                handle,
                "delete from compact_record where scenario_id = ? and source_key in (<keys>)",
                List.of(scenario),
                keys);
    }

    /** Moves all of a scenario's records to the other table, for what changes many at once. */
    static void expand(Handle handle, long scenario) {
        handle.execute(
                "insert into record (" + COLUMNS + ") select " + COLUMNS
                        + " from expanded_record where scenario_id = ?",
                scenario);
        clear(handle, scenario);
    }

    static void clear(Handle handle, long scenario) {
        handle.execute("delete from compact_record where scenario_id = ?", scenario);
        handle.execute("delete from unsettled_batch where scenario_id = ?", scenario);
    }
}
