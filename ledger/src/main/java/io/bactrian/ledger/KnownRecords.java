package io.bactrian.ledger;

import io.bactrian.ledger.MissingGroupMembers.Span;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The records of a scenario, or of its parts, as its first target has had them. For readers that do not hold its lock. */
public final class KnownRecords {
    private static final int PAGE = 200;

    private final LedgerDatabase database;
    private final String name;
    private final Map<Long, Optional<Span>> spans = new HashMap<>();

    KnownRecords(LedgerDatabase database, String name) {
        this.database = database;
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** None before its first run. */
    private long id(Handle handle) {
        return BulkStatements.number(handle, "select id from scenario where name = ?", name)
                .orElse(0);
    }

    /** Those of the source keys that have been read, each with its open dead letter. */
    public Map<String, TrackedRecord> load(Collection<String> keys) {
        return database.read(handle -> {
            long id = id(handle);
            Map<String, TrackedRecord> records = new LinkedHashMap<>();
            RecordTable.bySourceKey(handle, id, keys).stream()
                    .filter(record -> record.targetIndex() == 0)
                    .forEach(record -> records.put(record.sourceKey(), record));
            DeadLetterStore.openBySourceKey(handle, id, keys)
                    .forEach(letter -> Optional.ofNullable(records.get(letter.key()))
                            .ifPresent(record -> record.letter(Optional.of(letter))));
            return records;
        });
    }

    /** Those that a run has handled since this time, and those with an open finding, a page at a time. */
    public Stream<List<TrackedRecord>> since(Instant time) {
        long firstRun = database.one(
                Long.class,
                "select coalesce(min(id), (select max(id) + 1 from run), 0) from run where started_at >= ?",
                time.toEpochMilli());
        return pages(
                "(r.run_id >= " + firstRun
                        + " or exists (select 1 from finding f where f.scenario_id = r.scenario_id and f.source_key = r.source_key and f.note is null))");
    }

    /** Those that this run has withdrawn or reported as dropped, or that the brake has held in it. */
    public Stream<List<TrackedRecord>> withdrawnIn(long run) {
        return pages("r.run_id = " + run + """
                 and (exists (select 1 from event e where e.scenario_id = r.scenario_id and e.source_key = r.source_key and e.kind = 'WITHDRAWN' and e.run_id = r.run_id)
                or (r.in_target and exists (select 1 from dead_letter d where d.scenario_id = r.scenario_id and d.source_key = r.source_key and d.cause = 'brake' and d.closed_as is null)))""");
    }

    private Stream<List<TrackedRecord>> pages(String condition) {
        List<String> selects = RecordTable.BOTH.stream()
                .map(table -> "select source_key from " + table
                        + " r where r.scenario_id = (select id from scenario where name = ?) and r.leg = 0 and r.source_key > ? and "
                        + condition + " order by r.source_key limit " + PAGE)
                .toList();
        // Not flatMap, which would read all of a table's pages before an iterator gets the first.
        return selects.stream()
                .map(sql -> KeysetPaging.pages(
                        database.list(String.class, sql, name, ""),
                        last -> database.list(String.class, sql, name, last)))
                .reduce(Stream.empty(), Stream::concat)
                .map(keys -> List.copyOf(load(keys).values()));
    }

    /** How many of those that a run has handled are as the source has them. */
    public long countSettledIn(long run) {
        return RecordTable.BOTH.stream()
                .mapToLong(table -> database.one(
                        Long.class,
                        "select count(*) from " + table
                                + " where scenario_id = (select id from scenario where name = ?) and leg = 0 and run_id = ? and state in ('DELIVERED', 'UNCHANGED')",
                        name,
                        run))
                .sum();
    }

    /** How many a run has left as dead letters, for any cause but the brake. */
    public long countRefusedIn(long run) {
        return database.one(Long.class, """
                select count(*) from dead_letter d join record r on r.scenario_id = d.scenario_id and r.source_key = d.source_key and r.leg = 0
                where d.scenario_id = (select id from scenario where name = ?) and closed_as is null and cause <> 'brake' and r.run_id = ? and r.state = 'DEAD'""", name, run);
    }

    /** Where the source had it when it was last read. Nothing if that run had no window, or is forgotten. */
    public Optional<Span> spanOf(TrackedRecord record) {
        return spans.computeIfAbsent(
                record.lastRead().orElseThrow().readIn(),
                run -> database.find(
                        row -> new Span(Instant.ofEpochMilli(row.getLong(1)), Instant.ofEpochMilli(row.getLong(2))),
                        "select window_start, window_end from run where id = ? and window_start is not null",
                        run));
    }

    /** The source keys of the records that have this key in either system, or this number in the target. */
    public List<String> named(String key) {
        return database.read(handle -> {
            long id = id(handle);
            List<String> keys = RunHistoryReader.ownKeys(handle, id, key);
            List<String> known = RecordTable.bySourceKey(handle, id, keys).stream()
                    .map(TrackedRecord::sourceKey)
                    .distinct()
                    .toList();
            return known.isEmpty() ? RunHistoryReader.deliveredAs(handle, id, key) : known;
        });
    }

    /** Puts what a person did in a record's history. */
    public void note(String sourceKey, Message note, Instant now) {
        database.write(handle -> {
            EventTable.append(
                    handle,
                    id(handle),
                    null,
                    List.of(RecordHistoryEvent.plain(sourceKey, now, RecordHistoryEvent.Kind.NOTE, note)));
            return true;
        });
    }

    /** Asked of parts: those that a source record was split into, or those of its groups. */
    public List<String> partsOf(String sourceKey) {
        return database.read(handle -> RunHistoryReader.partsOf(handle, id(handle), sourceKey));
    }

    /** The source keys of the records in a group. */
    public List<String> membersOf(String group) {
        return database.list(
                String.class,
                "select distinct source_key from member where scenario_id = (select id from scenario where name = ?) and bundle = ? and content is not null",
                name,
                group);
    }

    /** The groups that each of these records is in. One that is in none is left out. */
    public Map<String, Set<String>> groupsOf(Collection<String> keys) {
        return database
                .read(handle -> BulkStatements.select(
                        handle,
                        "select source_key, bundle from member where scenario_id = ? and content is not null and source_key in (<keys>)",
                        List.of(id(handle)),
                        keys,
                        ColumnValues::pair))
                .stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toSet())));
    }

    /** Those of the groups that any record has been in. */
    public Set<String> knownGroups(Collection<String> groups) {
        return Set.copyOf(database.read(handle -> BulkStatements.select(
                handle,
                "select bundle from bundle where scenario_id = ? and bundle in (<keys>)",
                List.of(id(handle)),
                groups,
                row -> row.getString(1))));
    }
}
