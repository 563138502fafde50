package io.bactrian.ledger;

import io.bactrian.ledger.MissingGroupMembers.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Lists a scenario's records, or its parts, a few at a time and the highest key first. Each comes with its latest events only. */
public final class RecordListReader {
    private static final int WITH_CONTENT = 50;
    private static final int COMPACT = 500;
    private static final String IN_RUNS_OF_SPAN = " in (select id from run where started_at >= ? and started_at < ?)";
    private static final String OF_SCENARIO = "scenario_id = (select id from scenario where name = ?)";

    /**
     * Where a list goes on. The compact records follow the others.
     *
     * @param key the last one that was listed; empty at the start
     */
    public record Position(boolean compact, String key) {
        public static final Position START = new Position(false, "");
    }

    /**
     * @param state delivered takes in unchanged
     * @param span in which something happened to the record
     * @param replaced whether each run replaces the target, so that a delivered record has no event
     */
    public record Selection(Optional<RecordStatus> state, Optional<Span> span, boolean replaced) {
        private boolean takes(TrackedRecord record) {
            RecordStatus now = record.lastRead().orElseThrow().state();
            return state.isEmpty() || state.get() == (now == RecordStatus.UNCHANGED ? RecordStatus.DELIVERED : now);
        }

        /** Whether an index has just these records. None of them is compact. */
        private boolean isUndelivered() {
            return state.filter(Set.of(RecordStatus.DEAD, RecordStatus.DISCARDED, RecordStatus.FILTERED)::contains)
                    .isPresent();
        }
    }

    /** @param next absent at the end. There may be no records before then */
    public record Page(List<RecordTrace> records, Optional<Position> next) {}

    private final LedgerDatabase database;
    private final String name;

    RecordListReader(LedgerDatabase database, String name) {
        this.database = database;
        this.name = name;
    }

    public Page read(Selection selection, Position position) {
        int limit = position.compact ? COMPACT : WITH_CONTENT;
        List<Object> values = new ArrayList<>(List.of(name));
        String sql = position.compact ? compactKeys(selection, values) : otherKeys(selection, values);
        if (!position.key.isEmpty()) {
            sql += " and source_key < ?";
            values.add(position.key);
        }
        String query = sql + " order by source_key desc limit " + limit;
        List<String> keys =
                database.read(handle -> BulkStatements.list(handle, row -> row.getString(1), query, values.toArray()));
        Optional<Position> next = keys.size() == limit
                ? Optional.of(new Position(position.compact, keys.get(limit - 1)))
                : Optional.of(new Position(true, "")).filter(any -> !position.compact && !selection.isUndelivered());
        return new Page(
                load(keys).stream()
                        .filter(trace -> selection.takes(trace.record())
                                && trace.record().wasLoadedCompact() == position.compact)
                        .toList(),
                next);
    }

    private static String compactKeys(Selection selection, List<Object> values) {
        selection.span.ifPresent(span ->
                values.addAll(List.of(span.start().toEpochMilli(), span.end().toEpochMilli())));
        return "select source_key from compact_record where " + OF_SCENARIO
                + (selection.span.isPresent() ? " and sent_in" + IN_RUNS_OF_SPAN : "");
    }

    private static String otherKeys(Selection selection, List<Object> values) {
        String inSpan = " and happened_at >= ? and happened_at < ?";
        selection.span.ifPresent(span ->
                values.addAll(List.of(span.start().toEpochMilli(), span.end().toEpochMilli())));
        if (selection.isUndelivered()) {
            // SQLite uses a partial index only if the query repeats its condition.
            return "select distinct source_key from record where " + OF_SCENARIO
                    + " and state <> 'DELIVERED' and state <> 'UNCHANGED' and state <> 'PENDING' and state = '"
                    + selection.state.orElseThrow()
                    + "'"
                    + (selection.span.isPresent()
                            ? " and exists (select 1 from event e where e.scenario_id = record.scenario_id and e.source_key = record.source_key"
                                    + inSpan + ")"
                            : "");
        }
        if (selection.span.isPresent() && selection.replaced) {
            return "select source_key from record where " + OF_SCENARIO + " and run_id" + IN_RUNS_OF_SPAN;
        }
        return selection.span.isPresent()
                ? "select distinct source_key from event where " + OF_SCENARIO + inSpan
                : "select source_key from record where " + OF_SCENARIO + " and leg = 0";
    }

    /** In the order of the keys, without those that are unknown. */
    public List<RecordTrace> load(List<String> keys) {
        Map<String, TrackedRecord> records = new KnownRecords(database, name).load(keys);
        Map<String, List<RecordHistoryEvent>> events = database.read(handle -> EventTable.latest(
                handle,
                BulkStatements.number(handle, "select id from scenario where name = ?", name)
                        .orElse(0),
                keys));
        return keys.stream()
                .flatMap(key -> Stream.ofNullable(records.get(key)))
                .map(record -> new RecordTrace(name, record, events.getOrDefault(record.sourceKey(), List.of())))
                .toList();
    }

    public static Position after(RecordTrace trace) {
        return new Position(trace.record().wasLoadedCompact(), trace.record().sourceKey());
    }
}
