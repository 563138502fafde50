package io.bactrian.app.qeasy;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns a list of fields into the lines of a map step or of a request. */
final class Mapping {
    private final Reach reach;
    private final Message place;
    private final boolean exactText;

    /** @param exactText whether a string field must arrive as text even if its value is a number */
    Mapping(Reach reach, Message place, boolean exactText) {
        this.reach = reach;
        this.place = place;
        this.exactText = exactText;
    }

    Map<String, Object> of(List<Field> fields) {
        Map<String, Object> lines = new LinkedHashMap<>();
        for (Field field : fields) {
            reach.notes().attempt(Message.text(place, field.describe()), () -> add(field, lines));
        }
        return lines;
    }

    private void add(Field field, Map<String, Object> lines) {
        if (field.name().isEmpty() || field.name().contains(".") || lines.containsKey(field.name())) {
            throw new Untranslatable(Message.of("qeasy.name-missing-repeated-holds"));
        }
        if (Metadata.given(field.json().path("mapping"))) {
            throw new Untranslatable(
                    Message.of("qeasy.value-table-kept-outside", field.json().path("mapping")));
        }
        reach.notes().refuseOtherKeys(Message.text(place, field.name()), field.json(), Field.KEYS);
        if (!field.children().isEmpty()) {
            lines.put(field.name(), nested(field));
        } else if (!field.hasValue()
                || (field.value().isEmpty() && !field.type().equals("string"))) {
            reach.notes().warn(Message.of("qeasy.no-value-left-out", place, field.name()));
        } else {
            lines.put(field.name(), parsed(field));
        }
    }

    private Object nested(Field field) {
        if (Metadata.given(field.json().path("parser")) || !field.type().matches("object|array")) {
            throw new Untranslatable(Message.of("qeasy.children-need-type-object"));
        }
        Message inner = Message.text(place, field.name(), ".");
        if (field.type().equals("object") && !field.value().isEmpty()) {
            reach.notes().warn(Message.of("qeasy.object-made-children-not", place, field.describe()));
        }
        if (field.type().equals("object") || field.value().isEmpty()) {
            Map<String, Object> object = new Mapping(reach, inner, exactText).of(field.children());
            return field.type().equals("object") ? object : List.of(object);
        }
        Reach line = reach.inside(listName(field));
        return reach.rewrite(field.value(), line, new Mapping(line, inner, exactText).of(field.children()))
                .setting();
    }

    private static String listName(Field field) {
        if (!field.value().matches("[^{}\\s]+")) {
            throw new Untranslatable(Message.of("qeasy.array-value-must-name"));
        }
        return field.value();
    }

    private Object parsed(Field field) {
        if (field.json().path("value").isContainerNode()) {
            throw new Untranslatable(Message.of("qeasy.value-must-text-number"));
        }
        JsonNode parser = field.json().path("parser");
        boolean plain = !Metadata.given(parser);
        if (plain && field.type().equals("array") && !field.value().contains("{")) {
            return reach.read(listName(field)).setting();
        }
        Term term = Formats.type(new ValueText(reach).read(field.value()), field.type());
        if (plain) {
            return typed(term, field).setting();
        }
        String params = parser.path("params").asText("");
        return switch (params.isEmpty() ? "" : parser.path("name").asText("")) {
            case "ConvertObjectParser" -> Map.of(params, typed(term, field).setting());
            case "StringToArray" ->
                Term.call("split", term, new Term.Constant(params)).setting();
            case "ArrayToString" ->
                Term.call("join", term, new Term.Constant(params)).setting();
            default -> throw new Untranslatable(Message.of("qeasy.what-parser-does-not", parser));
        };
    }

    private Term typed(Term term, Field field) {
        if (!field.type().equals("string") || term instanceof Term.Joined) {
            return term;
        }
        if (term instanceof Term.Constant constant) {
            return new Term.Constant(constant.text());
        }
        return exactText ? Term.call("text", term) : term;
    }
}
