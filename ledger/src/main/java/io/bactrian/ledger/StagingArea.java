package io.bactrian.ledger;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** A run's working space on disk, for what must span pages and cannot stay in memory. */
public final class StagingArea {
    private static final int PAGE = 1000;

    private record Staged(long id, String json) {}

    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    StagingArea(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    static void clear(Handle handle, long scenario) {
        handle.execute("delete from occurrence where scenario_id = ?", scenario);
        handle.execute("delete from staged where scenario_id = ?", scenario);
    }

    /**
     * Tells identical records apart where they have no key.
     *
     * @param anew whether these begin a pass through the source
     * @return for each digest, how many times it has come in this pass, this one included
     */
    public List<Integer> number(List<String> digests, boolean anew) {
        List<Integer> numbers = new ArrayList<>();
        store.write(handle -> {
            if (anew) {
                handle.execute("delete from occurrence where scenario_id = ?", scenario);
            }
            Map<String, Integer> counts = new HashMap<>();
            String select = "select digest, times from occurrence where scenario_id = ? and digest in (<keys>)";
            BulkStatements.Reader<Map.Entry<String, Integer>> reader =
                    row -> Map.entry(row.getString(1), row.getInt(2));
            BulkStatements.select(handle, select, List.of(scenario), digests, reader)
                    .forEach(seen -> counts.put(seen.getKey(), seen.getValue()));
            digests.forEach(digest -> numbers.add(counts.merge(digest, 1, Integer::sum)));
            String upsert =
                    "insert into occurrence values (?, ?, ?) on conflict (scenario_id, digest) do update set times = excluded.times";
            BulkStatements.each(handle, upsert, counts, (digest, times) -> List.of(scenario, digest, times));
        });
        return numbers;
    }

    static void save(Handle handle, long scenario, Map<String, String> rows) {
        BulkStatements.each(handle, """
                insert into staged (scenario_id, source_key, content) values (?, ?, ?)
                on conflict (scenario_id, source_key) do update set content = excluded.content""", rows, (key, json) -> List.of(scenario, key, json));
    }

    /** The staged records that still stand, in JSON and in the order read. It may be walked more than once. */
    public Iterable<List<String>> pages() {
        return () -> KeysetPaging.pages(page(0), last -> page(last.id()))
                .map(page -> page.stream().map(Staged::json).toList())
                .iterator();
    }

    private List<Staged> page(long after) {
        // The + 0 keeps the planner on the order of ids, instead of sorting the scenario's rows for every page.
        String sql = """
                select id, content from staged s where id > ? and scenario_id + 0 = ? and exists (
                    select 1 from record r
                    where r.scenario_id = s.scenario_id and r.source_key = s.source_key and r.state = 'PENDING')
                order by id limit ?""";
        return database.page(
                row -> new Staged(row.getLong(1), row.getString(2)), Staged::json, sql, after, scenario, PAGE);
    }

    /** Of all that the target was last replaced with, while that is certain. */
    public Optional<String> contentDigest() {
        return database.find(String.class, "select content_digest from scenario where id = ?", scenario);
    }

    /** How many rows the last replace would have taken away, if the brake held it. */
    public long heldRows() {
        return database.one(Long.class, "select held_rows from scenario where id = ?", scenario);
    }

    public void hold(long rows) {
        store.update("update scenario set held_rows = ? where id = ?", rows, scenario);
    }

    public void beginReplacing() {
        store.update("update scenario set content_digest = null where id = ?", scenario);
    }

    /** Settles every staged record at once. What this run did not read is gone from the target, and from here. */
    public void replaced(String contentDigest, RecordStatus state) {
        store.settlePending(state, handle -> {
            handle.execute(
                    "update scenario set content_digest = ?, held_rows = 0 where id = ?", contentDigest, scenario);
            CompactRecordTable.clear(handle, scenario);
            handle.execute("delete from record where scenario_id = ? and run_id <> ?", scenario, store.id());
            handle.execute("""
                    update dead_letter set closed_as = 'SUPERSEDED' where scenario_id = ? and closed_as is null and not exists (
                        select 1 from record r
                        where r.scenario_id = dead_letter.scenario_id and r.source_key = dead_letter.source_key and r.state = 'DEAD')""", scenario);
        });
    }
}
