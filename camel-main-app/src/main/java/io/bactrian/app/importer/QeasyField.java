package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/** An entry of {@code request}, {@code otherRequest} or {@code children}. */
record QeasyField(JsonNode json) {
    static final Set<String> KEYS = Set.of(
            "field",
            "type",
            "value",
            "children",
            "parser",
            "label",
            "describe",
            "is_required",
            "id",
            "parent",
            "parent_id");

    /** What is not a list becomes one entry, so that it is reported. */
    static List<QeasyField> all(JsonNode list) {
        return (list.isArray() ? list.valueStream() : Stream.of(list).filter(QeasyMetadata::given))
                .map(QeasyField::new)
                .toList();
    }

    String name() {
        return json.path("field").asText("");
    }

    boolean is(String... names) {
        return Stream.of(names).anyMatch(name()::equalsIgnoreCase);
    }

    String type() {
        return json.path("type").asText("").toLowerCase(Locale.ROOT);
    }

    boolean hasValue() {
        return json.hasNonNull("value");
    }

    String value() {
        JsonNode value = json.path("value");
        return value.isContainerNode() ? value.toString() : value.asText("");
    }

    List<QeasyField> children() {
        return all(json.path("children"));
    }

    /** For a message, which must let the user finish the work by hand. */
    String describe() {
        return name().isEmpty() ? json.toString() : name() + (value().isEmpty() ? "" : " = " + value());
    }
}
