package io.bactrian.sandbox.treasuredata;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.msgpack.value.Value;

/** An entry of a schema. Records hold the key; the alias is its name in SQL. */
record Column(String key, String type, String alias) {
    static final Set<String> RESERVED = Set.of(Row.TIME, "v");

    private static final Set<String> TYPES = Set.of("int", "long", "float", "double", "string");

    Column {
        if (key.isEmpty() || RESERVED.contains(key)) {
            throw new Refusal(422, "A column cannot be called '" + key + "'");
        }
        if (!TYPES.contains(type)) {
            throw new Refusal(422, "Column '" + key + "' has the unknown type '" + type + "'");
        }
    }

    Column(String key, String type) {
        this(key, type, key);
    }

    static Column guess(String key, Value value) {
        String type = switch (value.getValueType()) {
            case INTEGER -> "long";
            case FLOAT -> "double";
            default -> "string";
        };
        return new Column(key, type);
    }

    /** The columns in a call's body, each a key, a type and, where the width allows, an alias. */
    static List<Column> listedIn(ReceivedRequest call, int maxWidth) {
        JsonNode schema = Json.parse(call.body()).path("schema");
        if (!call.mediaType().equals("application/json") || !schema.isArray()) {
            throw new Refusal(422, "Expected application/json with a list under 'schema'");
        }
        List<Column> columns = new ArrayList<>();
        for (JsonNode entry : schema) {
            if (!entry.path(0).isTextual() || entry.size() > maxWidth) {
                throw new Refusal(422, "Not a column: " + entry);
            }
            String key = entry.path(0).asText();
            if (columns.stream().anyMatch(column -> column.key.equals(key))) {
                throw new Refusal(422, "Column '" + key + "' is listed twice");
            }
            columns.add(new Column(key, entry.path(1).asText(), entry.path(2).asText(key)));
        }
        return columns;
    }

    /** Nothing is coerced: a value of another type reads as null. A floating-point number reads as its text. */
    @Nullable
    Object read(Row row) {
        Value value = row.get(key);
        if (value.isIntegerValue()) {
            boolean fits = type.equals("int")
                    ? value.asIntegerValue().isInIntRange()
                    : type.equals("long") && value.asIntegerValue().isInLongRange();
            return fits ? value.asIntegerValue().asLong() : null;
        }
        boolean fits = type.equals("string")
                ? value.isStringValue()
                : value.isFloatValue() && (type.equals("float") || type.equals("double"));
        return fits ? value.toString() : null;
    }
}
