package io.bactrian.ledger;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Some recent source records of a scenario whose content is not kept, on which an edit can be tried. */
public final class SampleStore {
    public static final int SIZE = 500;

    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    SampleStore(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    /** @param sources in JSON, by their keys */
    static void add(Handle handle, long scenario, Map<String, String> sources) {
        if (!sources.isEmpty()) {
            BulkStatements.each(
                    handle,
                    "insert into sample (scenario_id, source_key, source) values (?, ?, ?)",
                    sources,
                    (key, json) -> List.of(scenario, key, json));
            handle.execute(
                    "delete from sample where scenario_id = ? and id <= (select id from sample where scenario_id = ? order by id desc limit 1 offset ?)",
                    scenario,
                    scenario,
                    SIZE);
        }
    }

    /** The newest source of each, in JSON, by its key. */
    public Map<String, String> all() {
        Map<String, String> sources = new TreeMap<>();
        String sql = "select source_key, source from sample where scenario_id = ? order by id desc";
        database.page(ColumnValues::pair, Map.Entry::getValue, sql, scenario)
                .forEach(sample -> sources.putIfAbsent(sample.getKey(), sample.getValue()));
        return sources;
    }

    /** Those that the first target holds, each with its source in JSON. */
    public Map<TrackedRecord, String> inTarget() {
        Map<String, String> sources = all();
        return store.load(0, sources.keySet()).values().stream()
                .filter(record -> record.targetState().inTarget())
                .collect(Collectors.toMap(
                        record -> record,
                        record -> requireNonNull(sources.get(record.sourceKey())),
                        (one, other) -> one,
                        () -> new TreeMap<>(Comparator.comparing(TrackedRecord::sourceKey))));
    }
}
