package io.bactrian.transforms.data;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.deser.std.UntypedObjectDeserializer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads JSON as maps, lists and exact values. Jackson alone would keep only the last value of a repeated name. */
final class JsonValueDeserializer extends JsonDeserializer<Object> {
    private static final UntypedObjectDeserializer SCALARS = new UntypedObjectDeserializer(null, null);

    /** The usual room for 16 fields would be half of what a small object takes. */
    private static final int SMALL_OBJECT = 4;

    @Override
    public @Nullable Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        return read(parser, context, SMALL_OBJECT);
    }

    /** @param room for an object's fields */
    private static @Nullable Object read(JsonParser parser, DeserializationContext context, int room)
            throws IOException {
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            List<@Nullable Object> items = new ArrayList<>();
            int roomOfLast = SMALL_OBJECT;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                Object item = read(parser, context, roomOfLast);
                items.add(item);
                roomOfLast = item instanceof LinkedHashMap<?, ?> fields ? fields.size() * 4 / 3 + 1 : SMALL_OBJECT;
            }
            return items;
        }
        if (parser.hasToken(JsonToken.START_OBJECT)) {
            Map<String, @Nullable Object> fields = new LinkedHashMap<>(room);
            for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
                parser.nextToken();
                DuplicateJsonName.put(fields, name, read(parser, context, SMALL_OBJECT));
            }
            return fields;
        }
        try {
            return SCALARS.deserialize(parser, context);
        } catch (NumberFormatException e) {
            throw outOfRange(parser);
        }
    }

    static JsonParseException outOfRange(JsonParser parser) {
        return new JsonParseException(parser, "a number is out of range");
    }

    @Override
    public boolean isCachable() {
        return true;
    }
}
