package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Rows gathered into a document with lines, by {@code merge} or {@code groupCalculate}. */
record GroupingTranslator(List<Object> steps, QeasyPathResolver columns) {
    static GroupingTranslator merge(JsonNode operation, QeasyPathResolver rows, ImportProblems notes) {
        String list = required(operation, "bodyName").get(0);
        List<String> by = required(operation, "field");
        List<String> header = QeasyMetadata.names(operation.path("header"));
        List<Object> steps = new ArrayList<>();
        steps.add(Map.of("group", YamlWriter.mapping("by", found(by, rows), "into", list)));
        Map<String, Object> first = new LinkedHashMap<>();
        List<String> others =
                header.stream().filter(other -> !by.contains(other)).toList();
        for (String name : found(others, rows)) {
            List<String> inFirstLine = QeasyPathResolver.concat(List.of(list, "0"), QeasyPathResolver.path(name));
            first.put(name, QeasyPathResolver.term(inFirstLine).setting());
        }
        if (!first.isEmpty()) {
            notes.warn("qeasy.merged-record-takes-first", String.join(", ", first.keySet()));
            steps.add(Map.of("set", first));
        }
        List<String> body = QeasyMetadata.names(operation.path("body"));
        return new GroupingTranslator(steps, columns(QeasyPathResolver.concat(by, header), list, body, rows));
    }

    static GroupingTranslator calculate(
            JsonNode rule, Set<String> mappedLists, QeasyPathResolver rows, ImportProblems notes) {
        Set<String> known =
                Set.of("headerGroup", "bodyGroup", "bodyName", "targetBodyName", "bodyMaxLine", "calculate");
        notes.refuseOtherKeys(Message.text("groupCalculate"), rule, known);
        String renamed = rule.path("targetBodyName").asText("");
        String list = mappedLists.contains(renamed)
                ? renamed
                : required(rule, "bodyName").get(0);
        List<String> header = required(rule, "headerGroup");
        List<String> line = QeasyPathResolver.concat(header, required(rule, "bodyGroup")).stream()
                .distinct()
                .toList();
        JsonNode calculate = rule.path("calculate");
        if (QeasyMetadata.given(calculate)
                && !(calculate.isObject()
                        && calculate.valueStream().allMatch(how -> how.asText().equals("$sum")))) {
            throw new UntranslatableException("qeasy.only-sum-counterpart");
        }
        List<String> sums = calculate.propertyStream().map(Map.Entry::getKey).toList();
        Map<String, Object> lines = YamlWriter.mapping("by", found(line, rows));
        if (!sums.isEmpty()) {
            lines.put("sum", found(sums, rows));
        }
        Map<String, Object> document = YamlWriter.mapping("by", found(header, rows), "into", list);
        if (QeasyMetadata.given(rule.path("bodyMaxLine"))) {
            document.put("max", QeasyMetadata.count(rule.path("bodyMaxLine").asText()));
            notes.refuse("qeasy.group-longer-bodymaxline-becomes");
        }
        return new GroupingTranslator(
                List.of(Map.of("group", lines), Map.of("group", document)),
                columns(header, list, QeasyPathResolver.concat(line, sums), rows));
    }

    /** A group keeps only some columns, and any other would be sent empty. An empty body keeps all. */
    private static QeasyPathResolver columns(
            List<String> header, String list, List<String> body, QeasyPathResolver rows) {
        return path -> {
            if (path.equals(List.of(list))) {
                return path;
            }
            boolean inLine = path.get(0).equals(list);
            List<String> column = inLine ? path.subList(1, path.size()) : path;
            if (!(inLine ? body.isEmpty() || body.contains(column.get(0)) : header.contains(column.get(0)))) {
                throw new UntranslatableException("qeasy.not-among-merged-fields", String.join(".", path));
            }
            return QeasyPathResolver.concat(inLine ? List.of(list) : List.of(), rows.find(column));
        };
    }

    private static List<String> found(List<String> names, QeasyPathResolver rows) {
        return names.stream()
                .map(name -> String.join(".", rows.find(QeasyPathResolver.path(name))))
                .toList();
    }

    private static List<String> required(JsonNode rule, String key) {
        List<String> names = QeasyMetadata.names(rule.path(key));
        if (names.isEmpty()) {
            throw new UntranslatableException("qeasy.is-missing", key);
        }
        return names;
    }
}
