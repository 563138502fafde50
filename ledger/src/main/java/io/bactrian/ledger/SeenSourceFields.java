package io.bactrian.ledger;

import io.bactrian.transforms.data.Json;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Which of the fields that a scenario's expressions ask for its source has ever had. */
public final class SeenSourceFields {
    private static final int RECORDS_SEARCHED = 200;

    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    SeenSourceFields(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    /** False for a name that history was searched for in vain. */
    public Map<String, Boolean> all() {
        return database.read(
                handle -> handle.select("select name, had from source_field where scenario_id = ?", scenario)
                        .map((row, context) -> Map.entry(row.getString(1), row.getBoolean(2)))
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public void save(Map<String, Boolean> names) {
        String sql =
                "insert into source_field values (?, ?, ?) on conflict (scenario_id, name) do update set had = excluded.had";
        store.write(handle -> BulkStatements.each(handle, sql, names, (name, had) -> List.of(scenario, name, had)));
    }

    /** Whether records have been delivered, and with steps other than these. */
    public boolean followsAnEdit(String stepsDigest) {
        return database.one(Boolean.class, """
                select exists (select 1 from scenario own
                    join scenario whole on whole.name = replace(own.name, ?, '')
                    where own.id = ? and whole.steps_digest <> ? and (
                        exists (select 1 from record where scenario_id = whole.id and state in ('DELIVERED', 'UNCHANGED'))
                        or exists (select 1 from compact_record where scenario_id = whole.id)))""", RunStore.PARTS, scenario, stepsDigest);
    }

    /** Whether a record in history has this dotted name, for a field that no earlier run asked for. */
    public boolean isInHistory(String name) {
        String member = Json.write(StringUtils.substringAfterLast("." + name, ".")) + ":";
        String sql = """
                select source from (select source from sample where scenario_id = ? union all select source from event where scenario_id = ?) kept
                where source <> replace(source, ?, '') limit ?""";
        return database.read(handle -> handle.select(sql, scenario, scenario, member, RECORDS_SEARCHED)
                .mapTo(String.class)
                .withStream(sources -> sources.anyMatch(source -> has(Json.reread(source), name))));
    }

    private static boolean has(@Nullable Object value, String name) {
        String[] path = name.split("\\.", 2);
        return value instanceof Map<?, ?> fields
                && (fields.containsKey(name) || (path.length > 1 && has(fields.get(path[0]), path[1])));
    }
}
