package io.bactrian.routes.process;

import com.fasterxml.jackson.annotation.JsonInclude;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What the ledger keeps of a record's content, for look-ups by other scenarios and for telling our own writes from an
 * edit by hand. It is not masked, since other records are made from it.
 *
 * @param sent what the target was last known to accept, then any later write that it may have taken
 * @param later the fields that pushed records have brought since, without causing a write
 * @param versions for each field of a pushed record, the version that last gave it
 */
public record RecordSnapshot(
        Map<String, @Nullable Object> source,
        List<Map<String, @Nullable Object>> sent,
        @Nullable Object result,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, @Nullable Object> later,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, String> versions) {
    private static final RecordSnapshot NONE = new RecordSnapshot(Map.of(), List.of(), null, null, null);
    /** Of the oldest versions, and again of the newest. */
    private static final int KEPT = 3;

    public static RecordSnapshot of(Optional<String> json) {
        return json.map(text -> Json.MAPPER.convertValue(Json.reread(text), RecordSnapshot.class))
                .orElse(NONE);
    }

    public List<Row> rows() {
        return sent.stream().map(Row::new).toList();
    }

    public EarlierWrites past() {
        return sent.isEmpty() && result == null
                ? EarlierWrites.NONE
                : new EarlierWrites(rows(), Row.of(result instanceof Map<?, ?> fields ? fields : Map.of()));
    }

    public RecordSnapshot and(Row row) {
        if (sent.contains(row.fields())) {
            return this;
        }
        List<Map<String, @Nullable Object>> kept = new ArrayList<>(sent);
        if (kept.size() > 2 * KEPT) {
            kept.subList(KEPT, kept.size() - KEPT).clear();
        }
        kept.add(row.fields());
        return new RecordSnapshot(source, kept, result, later, versions);
    }

    Map<String, @Nullable Object> unsent() {
        return later == null ? Map.of() : later;
    }

    /** The source's record, with what pushed records have brought since. */
    public Row newestSource() {
        Row row = Row.of(source);
        row.fields().putAll(unsent());
        return row;
    }

    /** @param record as it now is, whole */
    public RecordSnapshot noting(Row record) {
        Row news = Row.of(record.fields());
        news.fields().entrySet().removeAll(source.entrySet());
        return new RecordSnapshot(source, sent, result, news.fields().isEmpty() ? null : news.fields(), versions);
    }

    public RecordSnapshot withSource(Row record) {
        return new RecordSnapshot(record.fields(), sent, result, later, versions);
    }

    RecordSnapshot withVersions(Map<String, String> byField) {
        return new RecordSnapshot(source, sent, result, later, byField);
    }

    public Optional<String> toJson() {
        return Optional.of(Json.keep(this));
    }

    /** The source's fields, then the mapped ones, then the target's answer; of two with one name, the later. */
    public Row merged() {
        Row row = Row.of(source);
        sent.stream().findFirst().ifPresent(row.fields()::putAll);
        row.fields().putAll(past().result().fields());
        return row;
    }
}
