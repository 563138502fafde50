package io.bactrian.connectors.treasuredata;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A table's columns. Treasure Data reads a value of the wrong type as NULL, so each is checked here first. */
final class TreasureDataSchema {
    static final String TIME = "time";
    /** When a row was sent, in epoch milliseconds. Only a table of our own has it. */
    static final String STAMP = "bactrian_at";

    private static final Pattern NAME = Pattern.compile("(?!v$)[a-z_][a-z0-9_]{0,127}");

    private record Column(String key, String type) {}

    private final Map<String, Column> columns = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    /** From the reply to table/show, where it is JSON inside a string. */
    TreasureDataSchema(JsonNode table) {
        Json.MAPPER
                .valueToTree(Json.read(table.path("schema").asText("[]")))
                .forEach(column -> add(column.path(0).asText(), column.path(1).asText()));
    }

    void add(String key, String type) {
        columns.put(key, new Column(key, type));
    }

    /** One with no columns yet may be one that a run created just before it crashed. */
    boolean isOurs() {
        return columns.isEmpty() || columns.containsKey(STAMP);
    }

    Set<String> names() {
        return columns.keySet();
    }

    /** The columns that the rows need and the table lacks, with types. Decimals are strings, which keeps them exact. */
    Map<String, String> missing(List<Row> rows) {
        Map<String, String> types = new LinkedHashMap<>();
        Map<String, Boolean> allWhole = new LinkedHashMap<>();
        rows.forEach(row -> row.fields().forEach((field, value) -> {
            String key = field.toLowerCase(Locale.ROOT);
            if (!columns.containsKey(key) && !key.equals(TIME)) {
                types.putIfAbsent(key, "string");
                if (value != null) {
                    boolean isLong =
                            value instanceof Number && whole(value, Long.SIZE).isPresent();
                    allWhole.merge(key, isLong && Values.number(value).scale() <= 0, Boolean::logicalAnd);
                }
            }
        }));
        types.replaceAll((key, type) -> allWhole.getOrDefault(key, false) ? "long" : type);
        return types;
    }

    static boolean canName(String key) {
        return NAME.matcher(key).matches();
    }

    /** @throws RecordException if a value does not fit its column */
    Map<String, Object> fit(Row row) {
        Map<String, Object> cells = new LinkedHashMap<>();
        row.fields().forEach((field, value) -> {
            if (value == null || field.equalsIgnoreCase(TIME)) {
                return;
            }
            Column column = columns.get(field);
            if (column == null) {
                throw new RecordException("treasuredata.field-cannot-column-name", field);
            }
            Object cell = cell(column.type(), value)
                    .orElseThrow(() -> new RecordException(
                            "treasuredata.does-not-fit-column", Values.describe(value), column.key(), column.type()));
            if (cells.put(column.key(), cell) != null) {
                throw new RecordException("sql.two-fields-differ-only", column.key());
            }
        });
        return cells;
    }

    private static Optional<?> cell(String type, Object value) {
        return switch (type) {
            case "string" -> Optional.of(Values.wholeCharacters(Values.text(value)));
            case "int" -> whole(value, Integer.SIZE);
            case "long" -> whole(value, Long.SIZE);
            case "double", "float" ->
                Values.asPlainNumber(value)
                        .filter(number -> number.stripTrailingZeros().precision() <= (type.equals("float") ? 6 : 15)
                                && Math.abs(number.scale()) < 30)
                        .map(number -> Double.valueOf(number.toString()));
            default -> Optional.empty();
        };
    }

    private static Optional<Long> whole(Object value, int bits) {
        return Values.asPlainNumber(value)
                .filter(number -> number.stripTrailingZeros().scale() <= 0
                        && number.toBigInteger().bitLength() < bits)
                .map(BigDecimal::longValue);
    }
}
