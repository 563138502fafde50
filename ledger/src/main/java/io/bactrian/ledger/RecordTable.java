package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The table of tracked records. Those of a keyed table are mostly in the {@link CompactRecordTable}. */
final class RecordTable {
    /** Together they have every record, with the same columns. */
    static final List<String> BOTH = List.of("record", "expanded_record");

    private static final String ALL = """
            select source_key, leg, target_key, target_scope, in_target, digest, settles_at, doubt_digest, doubt_creates,
                run_id, read_in, source_digest, version, state, handover, copy, mapped_with
            from record where scenario_id = ?""";

    /** All that changes of a record that has reached the target, or was there already. */
    private record Settled(long run, long readIn, RecordStatus state, int targetIndex) {}

    private RecordTable() {}

    /** For every target, from both tables. */
    static List<TrackedRecord> bySourceKey(Handle handle, long scenario, Collection<String> keys) {
        List<TrackedRecord> found = new ArrayList<>();
        if (!keys.isEmpty() && BulkStatements.hasRows(handle, "record", scenario)) {
            found.addAll(BulkStatements.select(
                    handle, ALL + " and source_key in (<keys>)", List.of(scenario), keys, RecordTable::read));
        }
        if (!keys.isEmpty() && BulkStatements.hasRows(handle, "compact_record", scenario)) {
            found.addAll(CompactRecordTable.bySourceKey(handle, scenario, keys));
        }
        return found;
    }

    static List<TrackedRecord> someWithSnapshots(LedgerDatabase database, long scenario) {
        String sql = ALL + " and leg = 0 and in_target and copy is not null limit " + SampleStore.SIZE;
        return database.page(RecordTable::read, record -> record.snapshot().orElseThrow(), sql, scenario);
    }

    /** Of those whose two keys differ; the rest are found by their source key. */
    static List<TrackedRecord> byOtherTargetKey(Handle handle, long scenario, Collection<String> keys) {
        // In two steps, or SQLite would scan the scenario's records rather than use the index.
        return bySourceKey(handle, scenario, sourceKeysOf(handle, scenario, keys));
    }

    static List<String> sourceKeysOf(Handle handle, long scenario, Collection<String> otherTargetKeys) {
        return Stream.of("record where target_key <> source_key", "compact_record where target_key is not null")
                .map(rows -> " from " + rows + " and scenario_id = ? and target_key ")
                .filter(others -> BulkStatements.number(
                                handle, "select 1" + others + ">= '' order by target_key limit 1", scenario)
                        .isPresent())
                .flatMap(others -> BulkStatements.select(
                        handle,
                        "select source_key" + others + "in (<keys>)",
                        List.of(scenario),
                        otherTargetKeys,
                        row -> row.getString(1))
                        .stream())
                .distinct()
                .toList();
    }

    /** Before they are put in the other table. */
    static void remove(Handle handle, long scenario, List<TrackedRecord> records) {
        if (BulkStatements.hasRows(handle, "record", scenario)) {
            BulkStatements.update(
                    handle,
                    "delete from record where scenario_id = ? and leg = 0 and source_key in (<keys>)",
                    List.of(scenario),
                    records.stream().map(TrackedRecord::sourceKey).toList());
        }
    }

    /** By number, since this is a run's busiest query. */
    private static TrackedRecord read(ResultSet row) throws SQLException {
        long settlesAt = row.getLong(7);
        Optional<TargetState.InDoubtWrite> doubt = row.wasNull()
                ? Optional.empty()
                : Optional.of(new TargetState.InDoubtWrite(
                        row.getString(8), row.getBoolean(9), Instant.ofEpochMilli(settlesAt)));
        Optional<String> version = Optional.ofNullable(row.getString(13));
        RecordStatus status = RecordStatus.valueOf(row.getString(14));
        RecordState stored = new RecordState(
                new TargetKey(row.getString(3), row.getString(4)),
                new TargetState(row.getBoolean(5), Optional.ofNullable(row.getString(6)), doubt),
                Optional.of(new RecordLastRead(row.getLong(10), row.getLong(11), row.getString(12), version, status)),
                Optional.ofNullable(row.getString(15)),
                Optional.ofNullable(row.getString(16)),
                new MappingDigests(row.getString(17)));
        return new TrackedRecord(row.getString(1), row.getInt(2), Optional.of(stored));
    }

    /** @param mayMove whether a record that was committed in this run may have been compact */
    static void save(Handle handle, long scenario, Collection<TrackedRecord> records, boolean mayMove) {
        Map<Settled, List<String>> settled = new HashMap<>();
        List<TrackedRecord> others = new ArrayList<>();
        for (TrackedRecord record : records) {
            RecordLastRead last = record.lastRead().orElseThrow();
            if (!mayMove && !record.wasLoadedCompact() && record.hasOnlySettled()) {
                Settled outcome = new Settled(last.run(), last.readIn(), last.state(), record.targetIndex());
                settled.computeIfAbsent(outcome, any -> new ArrayList<>()).add(record.sourceKey());
            } else {
                others.add(record);
            }
        }
        CompactRecordTable.remove(
                handle,
                scenario,
                others.stream()
                        .filter(record -> record.targetIndex() == 0)
                        .map(TrackedRecord::sourceKey)
                        .toList());
        settled.forEach((all, keys) -> BulkStatements.update(
                handle, """
                update record set run_id = ?, read_in = ?, state = ?, digest = coalesce(digest, doubt_digest),
                    doubt_digest = null, doubt_creates = false, settles_at = null
                where scenario_id = ? and leg = ? and source_key in (<keys>)""", List.of(all.run, all.readIn, all.state.name(), scenario, all.targetIndex), keys));
        BulkStatements.each(handle, """
                insert into record (scenario_id, source_key, target_key, target_scope, run_id, source_digest, version,
                    state, in_target, digest, doubt_digest, settles_at, read_in, doubt_creates, leg, handover, copy,
                    mapped_with)
                values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
                on conflict (scenario_id, source_key, leg) do update set target_key = excluded.target_key,
                    target_scope = excluded.target_scope, run_id = excluded.run_id, source_digest = excluded.source_digest,
                    version = excluded.version, state = excluded.state, in_target = excluded.in_target,
                    digest = excluded.digest, doubt_digest = excluded.doubt_digest, settles_at = excluded.settles_at,
                    read_in = excluded.read_in, doubt_creates = excluded.doubt_creates, handover = excluded.handover,
                    copy = excluded.copy, mapped_with = excluded.mapped_with""", others, record -> values(scenario, record));
    }

    private static List<?> values(long scenario, TrackedRecord record) {
        RecordLastRead lastRead = record.lastRead().orElseThrow();
        TargetState targetState = record.targetState();
        return List.of(
                scenario,
                record.sourceKey(),
                record.targetKey().value(),
                record.targetKey().scope(),
                lastRead.run(),
                lastRead.sourceDigest(),
                lastRead.version(),
                lastRead.state().name(),
                targetState.inTarget(),
                targetState.digest(),
                targetState.doubt().map(TargetState.InDoubtWrite::digest),
                targetState.doubt().map(doubt -> doubt.settlesAt().toEpochMilli()),
                lastRead.readIn(),
                targetState.doubt().filter(TargetState.InDoubtWrite::creates).isPresent(),
                record.targetIndex(),
                record.state().targetResult(),
                record.snapshot(),
                record.mappedWith().digests());
    }
}
