package io.bactrian.sandbox.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** NeedReturnFields: {@code key} or {@code entryKey.key}. Invented: that lines come as an array under the entry's key. */
final class ReturnFields {
    private final String entryKey;
    private final Map<String, Column> ofHead = new LinkedHashMap<>();
    private final Map<String, Column> ofLines = new LinkedHashMap<>();

    ReturnFields(ColumnResolver columns, List<String> keys) {
        FormSection entry = columns.form().entry();
        entryKey = entry.key();
        for (String key : keys) {
            String[] path = key.split("\\.", 2);
            boolean inEntry = path.length == 2 && entry.isCalled(path[0]);
            String name = inEntry ? path[1] : key;
            boolean lineId = inEntry && name.equalsIgnoreCase(entry.primaryKey());
            Column column = columns.named(lineId ? entryKey + "_" + name : name);
            if (column.ofLines() != inEntry) {
                throw ColumnResolver.unknown(key);
            }
            (inEntry ? ofLines : ofHead).put(name, column);
        }
    }

    JsonNode of(Row saved) {
        ObjectNode values = read(ofHead, saved);
        if (!ofLines.isEmpty()) {
            ArrayNode lines = values.putArray(entryKey);
            saved.lines().forEach(line -> lines.add(read(ofLines, saved.withLines(List.of(line)))));
        }
        return values;
    }

    private static ObjectNode read(Map<String, Column> columns, Row row) {
        ObjectNode values = Json.object();
        columns.forEach((key, column) -> values.set(key, column.read(row)));
        return values;
    }
}
