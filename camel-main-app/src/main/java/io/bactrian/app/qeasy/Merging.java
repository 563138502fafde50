package io.bactrian.app.qeasy;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rows gathered into a document with lines, by {@code merge} or {@code groupCalculate}. */
record Merging(List<Object> steps, Columns columns) {
    static Merging merge(JsonNode operation, Columns rows, Notes notes) {
        String list = required(operation, "bodyName").get(0);
        List<String> by = required(operation, "field");
        List<String> header = Metadata.names(operation.path("header"));
        List<Object> steps = new ArrayList<>();
        steps.add(Map.of("group", YamlText.mapping("by", found(by, rows), "into", list)));
        Map<String, Object> first = new LinkedHashMap<>();
        for (String name :
                found(header.stream().filter(other -> !by.contains(other)).toList(), rows)) {
            first.put(
                    name,
                    Columns.term(Columns.concat(List.of(list, "0"), Columns.path(name)))
                            .setting());
        }
        if (!first.isEmpty()) {
            notes.warn(Message.of("qeasy.merged-record-takes-first", String.join(", ", first.keySet())));
            steps.add(Map.of("set", first));
        }
        return new Merging(
                steps, columns(Columns.concat(by, header), list, Metadata.names(operation.path("body")), rows));
    }

    static Merging calculate(JsonNode rule, Set<String> mappedLists, Columns rows, Notes notes) {
        notes.refuseOtherKeys(
                Message.text("groupCalculate"),
                rule,
                Set.of("headerGroup", "bodyGroup", "bodyName", "targetBodyName", "bodyMaxLine", "calculate"));
        String renamed = rule.path("targetBodyName").asText("");
        String list = mappedLists.contains(renamed)
                ? renamed
                : required(rule, "bodyName").get(0);
        List<String> header = required(rule, "headerGroup");
        List<String> line = Columns.concat(header, required(rule, "bodyGroup")).stream()
                .distinct()
                .toList();
        JsonNode calculate = rule.path("calculate");
        if (Metadata.given(calculate)
                && !(calculate.isObject()
                        && calculate.valueStream().allMatch(how -> how.asText().equals("$sum")))) {
            throw new Untranslatable(Message.of("qeasy.only-sum-counterpart"));
        }
        List<String> sums = calculate.propertyStream().map(Map.Entry::getKey).toList();
        Map<String, Object> lines = YamlText.mapping("by", found(line, rows));
        if (!sums.isEmpty()) {
            lines.put("sum", found(sums, rows));
        }
        Map<String, Object> document = YamlText.mapping("by", found(header, rows), "into", list);
        if (Metadata.given(rule.path("bodyMaxLine"))) {
            document.put("max", Metadata.count(rule.path("bodyMaxLine").asText()));
            notes.refuse(Message.of("qeasy.group-longer-bodymaxline-becomes"));
        }
        return new Merging(
                List.of(Map.of("group", lines), Map.of("group", document)),
                columns(header, list, Columns.concat(line, sums), rows));
    }

    /** A group keeps only some columns, and any other would be sent empty. An empty body keeps all. */
    private static Columns columns(List<String> header, String list, List<String> body, Columns rows) {
        return path -> {
            if (path.equals(List.of(list))) {
                return path;
            }
            boolean inLine = path.get(0).equals(list);
            List<String> column = inLine ? path.subList(1, path.size()) : path;
            if (!(inLine ? body.isEmpty() || body.contains(column.get(0)) : header.contains(column.get(0)))) {
                throw new Untranslatable(Message.of("qeasy.not-among-merged-fields", String.join(".", path)));
            }
            return Columns.concat(inLine ? List.of(list) : List.of(), rows.find(column));
        };
    }

    private static List<String> found(List<String> names, Columns rows) {
        return names.stream()
                .map(name -> String.join(".", rows.find(Columns.path(name))))
                .toList();
    }

    private static List<String> required(JsonNode rule, String key) {
        List<String> names = Metadata.names(rule.path(key));
        if (names.isEmpty()) {
            throw new Untranslatable(Message.of("qeasy.is-missing", key));
        }
        return names;
    }
}
