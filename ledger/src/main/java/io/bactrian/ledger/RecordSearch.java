package io.bactrian.ledger;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** Finds records by the start of a key or of a {@link BusinessNumbers business number}. Each query reads a few rows of an index. */
public final class RecordSearch {
    private static final int EVENTS_IN_A_COMMIT = 500;
    private static final Pattern NUMBER_IN_REPLY = Pattern.compile(" as (\\S+)$");

    private static final List<String> BY_KEY = List.of(
            "select source_key, source_key from record where scenario_id = ? and source_key >= ? order by source_key limit ?",
            "select source_key, source_key from compact_record where scenario_id = ? and source_key >= ? order by source_key limit ?",
            "select target_key, source_key from record where target_key <> source_key and scenario_id = ? and target_key >= ? order by target_key limit ?",
            "select target_key, source_key from compact_record where target_key is not null and scenario_id = ? and target_key >= ? order by target_key limit ?",
            "select target_key, source_key from dead_letter where closed_as is null and scenario_id = ? and target_key >= ? order by target_key limit ?");

    /**
     * @param records the name of a scenario, or of its parts
     * @param exact whether the whole number was typed
     */
    public record Hit(String records, String sourceKey, String number, boolean exact) {}

    private final LedgerDatabase database;

    RecordSearch(LedgerDatabase database) {
        this.database = database;
    }

    /** One hit for each record, in order of number, so the exact ones are first. */
    public List<Hit> find(String typed, int limit) {
        String start = BusinessNumbers.normalize(typed);
        if (start.isEmpty()) {
            return List.of();
        }
        // The keys are stored as they came, since a second index would slow every load.
        List<String> spellings = Stream.of(
                        typed.strip(), BusinessNumbers.clean(typed), start, start.toLowerCase(Locale.ROOT))
                .distinct()
                .toList();
        List<Hit> hits = new ArrayList<>();
        database.read(handle -> {
            BulkStatements.list(handle, ColumnValues::pair, "select id, name from scenario order by name")
                    .forEach(scenario -> {
                        for (String sql : BY_KEY) {
                            spellings.forEach(spelling -> hits.addAll(BulkStatements.list(
                                    handle,
                                    row -> hit(scenario.getValue(), row, start),
                                    sql,
                                    Long.parseLong(scenario.getKey()),
                                    spelling,
                                    limit)));
                        }
                    });
            String sql =
                    "select number, source_key, (select name from scenario where id = scenario_id) from record_number where number >= ? order by number limit ?";
            return hits.addAll(
                    BulkStatements.list(handle, row -> hit(row.getString(3), row, start), sql, start, 4 * limit));
        });
        Set<List<String>> seen = new HashSet<>();
        return hits.stream()
                .filter(hit -> BusinessNumbers.normalize(hit.number).startsWith(start))
                // The key of a part begins with that of its record, which leads to it.
                .filter(hit -> hit.exact || !(hit.records.endsWith(RunStore.PARTS) && hit.number.equals(hit.sourceKey)))
                .sorted(Comparator.comparing(hit -> BusinessNumbers.normalize(hit.number)))
                .filter(hit -> seen.add(List.of(hit.records, hit.sourceKey)))
                .limit(limit)
                .toList();
    }

    private static Hit hit(String records, ResultSet row, String typed) throws SQLException {
        return new Hit(
                records,
                row.getString(2),
                row.getString(1),
                BusinessNumbers.normalize(row.getString(1)).equals(typed));
    }

    static void index(Handle handle, long scenario, List<RecordHistoryEvent> events) {
        List<List<?>> rows = new ArrayList<>();
        events.forEach(event ->
                numbers(event).forEach(number -> rows.add(List.of(number, scenario, event.sourceKey()))));
        BulkStatements.each(
                handle, "insert into record_number values (?, ?, ?) on conflict do nothing", rows, row -> row);
    }

    private static Stream<String> numbers(RecordHistoryEvent event) {
        Stream<String> own = Stream.concat(event.source().stream(), event.sent().stream())
                .flatMap(json -> Json.reread(json) instanceof Map<?, ?> fields
                        ? BusinessNumbers.of(Row.of(fields)).stream()
                        : Stream.empty());
        Stream<String> given = event.kind() == RecordHistoryEvent.Kind.DELIVERED
                        && event.sent().isPresent()
                ? NUMBER_IN_REPLY.matcher(event.detail().toString()).results().map(found -> found.group(1))
                : Stream.empty();
        return Stream.concat(own, given).map(BusinessNumbers::normalize).distinct();
    }

    /** False while some events from before the index have not been added to it. */
    public boolean isComplete() {
        return lastUnindexed() == 0;
    }

    private long lastUnindexed() {
        return database.one(Long.class, "select last_id from unindexed_events");
    }

    /** Adds some of those events, the newest first. */
    public void indexOlderEvents() {
        String sql = "select * from event where id <= ? order by id desc limit " + EVENTS_IN_A_COMMIT;
        record Stored(long id, long scenario, RecordHistoryEvent event) {}
        List<Stored> page = database.page(
                row -> new Stored(row.getLong("id"), row.getLong("scenario_id"), EventTable.read(row)),
                stored -> stored.event.source().orElse(""),
                sql,
                lastUnindexed());
        database.write(handle -> {
            page.stream()
                    .collect(Collectors.groupingBy(
                            Stored::scenario, Collectors.mapping(Stored::event, Collectors.toList())))
                    .forEach((scenario, events) -> index(handle, scenario, events));
            return handle.execute(
                    "update unindexed_events set last_id = ?", page.isEmpty() ? 0 : page.get(page.size() - 1).id - 1);
        });
    }
}
