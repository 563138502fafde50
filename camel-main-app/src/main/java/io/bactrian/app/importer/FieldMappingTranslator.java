package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.app.importer.TranslatedValue.Constant;
import io.bactrian.transforms.message.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Turns a list of fields into the lines of a map step or of a request.
 *
 * @param exactText whether a string field must arrive as text even if its value is a number
 */
record FieldMappingTranslator(QeasyFieldScope scope, Message place, boolean exactText) {
    /** @param label the code of the words that stand before a field's name in a note */
    FieldMappingTranslator(QeasyFieldScope scope, String label, boolean exactText) {
        this(scope, Message.text(Message.of(label), " "), exactText);
    }

    Map<String, Object> of(List<QeasyField> fields) {
        Map<String, Object> lines = new LinkedHashMap<>();
        for (QeasyField field : fields) {
            scope.notes().attempt(Message.text(place, field.describe()), () -> add(field, lines));
        }
        return lines;
    }

    private void add(QeasyField field, Map<String, Object> lines) {
        if (field.name().isEmpty() || field.name().contains(".") || lines.containsKey(field.name())) {
            throw new UntranslatableException("qeasy.name-missing-repeated-holds");
        }
        if (QeasyMetadata.given(field.json().path("mapping"))) {
            throw new UntranslatableException(
                    "qeasy.value-table-kept-outside", field.json().path("mapping"));
        }
        scope.notes().refuseOtherKeys(Message.text(place, field.name()), field.json(), QeasyField.KEYS);
        if (!field.children().isEmpty()) {
            lines.put(field.name(), nested(field));
        } else if (!field.hasValue()
                || (field.value().isEmpty() && !field.type().equals("string"))) {
            scope.notes().warn("qeasy.no-value-left-out", place, field.name());
        } else {
            lines.put(field.name(), parsed(field));
        }
    }

    private Object nested(QeasyField field) {
        if (QeasyMetadata.given(field.json().path("parser")) || !field.type().matches("object|array")) {
            throw new UntranslatableException("qeasy.children-need-type-object");
        }
        Message inner = Message.text(place, field.name(), ".");
        if (field.type().equals("object") && !field.value().isEmpty()) {
            scope.notes().warn("qeasy.object-made-children-not", place, field.describe());
        }
        if (field.type().equals("object") || field.value().isEmpty()) {
            Map<String, Object> object = new FieldMappingTranslator(scope, inner, exactText).of(field.children());
            return field.type().equals("object") ? object : List.of(object);
        }
        QeasyFieldScope line = scope.inside(listName(field));
        return scope.rewrite(
                        field.value(), line, new FieldMappingTranslator(line, inner, exactText).of(field.children()))
                .setting();
    }

    private static String listName(QeasyField field) {
        if (!field.value().matches("[^{}\\s]+")) {
            throw new UntranslatableException("qeasy.array-value-must-name");
        }
        return field.value();
    }

    private Object parsed(QeasyField field) {
        if (field.json().path("value").isContainerNode()) {
            throw new UntranslatableException("qeasy.value-must-text-number");
        }
        JsonNode parser = field.json().path("parser");
        boolean plain = !QeasyMetadata.given(parser);
        if (plain && field.type().equals("array") && !field.value().contains("{")) {
            return scope.read(listName(field)).setting();
        }
        TranslatedValue term = FormatTranslator.type(new ValueTranslator(scope).read(field.value()), field.type());
        if (plain) {
            return typed(term, field).setting();
        }
        String params = parser.path("params").asText("");
        return switch (params.isEmpty() ? "" : parser.path("name").asText("")) {
            case "ConvertObjectParser" -> Map.of(params, typed(term, field).setting());
            case "StringToArray" ->
                TranslatedValue.call("split", term, new Constant(params)).setting();
            case "ArrayToString" ->
                TranslatedValue.call("join", term, new Constant(params)).setting();
            default -> throw new UntranslatableException("qeasy.what-parser-does-not", parser);
        };
    }

    private TranslatedValue typed(TranslatedValue term, QeasyField field) {
        if (!field.type().equals("string") || term instanceof TranslatedValue.Joined) {
            return term;
        }
        if (term instanceof Constant constant) {
            return new Constant(constant.text());
        }
        return exactText ? TranslatedValue.call("text", term) : term;
    }
}
