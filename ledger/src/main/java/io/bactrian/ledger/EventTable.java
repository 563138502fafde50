package io.bactrian.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** The records' histories. */
final class EventTable {
    private static final String OF_KEYS =
            " from event where scenario_id = ? and kind <> 'NOTE' and source_key in (<keys>) group by source_key";

    private EventTable() {}

    static RecordHistoryEvent read(ResultSet row) throws SQLException {
        return new RecordHistoryEvent(
                row.getString("source_key"),
                Instant.ofEpochMilli(row.getLong("happened_at")),
                RecordHistoryEvent.Kind.valueOf(row.getString("kind")),
                ColumnValues.message(row, "detail"),
                ColumnValues.text(row, "source"),
                ColumnValues.text(row, "sent"));
    }

    /** Oldest first. */
    static List<RecordHistoryEvent> of(Handle handle, long scenario, String sourceKey) {
        List<RecordHistoryEvent> events = BulkStatements.list(
                handle,
                EventTable::read,
                "select * from event where scenario_id = ? and source_key = ? order by id",
                scenario,
                sourceKey);
        events.addAll(compactDeliveries(handle, scenario, List.of(sourceKey)));
        return events;
    }

    /** For each record, the last event that kept its content, and then its last one. Notes do not count. */
    static Map<String, List<RecordHistoryEvent>> latest(Handle handle, long scenario, List<String> keys) {
        String sql = """
                select e.* from (select max(id) as last_id, max(case when source is not null then id end) as kept_id%s) latest
                join event e on e.id in (last_id, kept_id) order by e.id""".formatted(OF_KEYS);
        return Stream.concat(
                        BulkStatements.select(handle, sql, List.of(scenario), keys, EventTable::read).stream(),
                        compactDeliveries(handle, scenario, keys).stream())
                .collect(Collectors.groupingBy(RecordHistoryEvent::sourceKey));
    }

    private static List<RecordHistoryEvent> compactDeliveries(Handle handle, long scenario, List<String> keys) {
        return BulkStatements.select(
                handle,
                CompactRecordTable.DELIVERIES + " and c.source_key in (<keys>)",
                List.of(CompactRecordTable.WRITTEN, scenario),
                keys,
                EventTable::read);
    }

    static void append(Handle handle, long scenario, @Nullable Long run, List<RecordHistoryEvent> events) {
        BulkStatements.each(
                handle,
                "insert into event (scenario_id, source_key, run_id, happened_at, kind, detail, source, sent) values (?, ?, ?, ?, ?, ?, ?, ?)",
                events,
                event -> List.of(
                        scenario,
                        event.sourceKey(),
                        Optional.ofNullable(run),
                        event.at().toEpochMilli(),
                        event.kind().name(),
                        event.detail(),
                        event.source(),
                        event.sent()));
        RecordSearch.index(handle, scenario, events);
    }

    /**
     * Leaves out an event that repeats its record's last one. A record that stays filtered keeps only its newest content, since a
     * source may change it at every read.
     */
    static void appendIfNew(Handle handle, long scenario, long run, List<RecordHistoryEvent> events) {
        Map<String, Map.Entry<Long, RecordHistoryEvent>> last = new HashMap<>();
        BulkStatements.select(
                        handle,
                        "select * from event where id in (select max(id)" + OF_KEYS + ")",
                        List.of(scenario),
                        events.stream().map(RecordHistoryEvent::sourceKey).toList(),
                        row -> Map.entry(row.getLong("id"), read(row)))
                .forEach(stored -> last.put(stored.getValue().sourceKey(), stored));
        List<RecordHistoryEvent> news = new ArrayList<>();
        List<Long> replaced = new ArrayList<>();
        for (RecordHistoryEvent event : events) {
            Map.Entry<Long, RecordHistoryEvent> before = last.get(event.sourceKey());
            if (before == null || before.getValue().kind() != event.kind()) {
                news.add(event);
            } else if (!before.getValue().source().equals(event.source())
                    || !before.getValue().detail().equals(event.detail())) {
                news.add(event);
                if (event.kind() == RecordHistoryEvent.Kind.FILTERED) {
                    replaced.add(before.getKey());
                }
            }
        }
        BulkStatements.each(handle, "delete from event where id = ?", replaced, List::of);
        append(handle, scenario, run, news);
    }
}
