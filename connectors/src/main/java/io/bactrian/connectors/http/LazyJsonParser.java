package io.bactrian.connectors.http;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.ObjectReader;
import io.bactrian.transforms.data.DuplicateJsonName;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.LazyList;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A long reply in UTF-8. As maps it could take thirty times its length, so its lists stay as bytes, and an item is parsed
 * when it is asked for. All of it is checked at once.
 */
final class LazyJsonParser {
    /** How many times 128 MB the heap has. Delivery holds several copies of several records. */
    private static final long ROOM = Math.max(1, Math.round(Runtime.getRuntime().maxMemory() / (double) (128 << 20)));

    static final long MOST_RECORD_BYTES = (3 * ROOM) << 20;
    static final long MOST_RECORD_VALUES = 100_000 * ROOM;

    static final ObjectReader VALUES =
            Json.MAPPER.readerFor(Object.class).without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    /** More is outside the lists than memory can hold. */
    static final class TooLarge extends IOException {}

    /** An object that may hold records, and is too long to be one. */
    static final class LongObject extends AbstractMap<String, @Nullable Object> {
        private final Map<String, @Nullable Object> fields;

        private LongObject(Map<String, @Nullable Object> fields) {
            this.fields = fields;
        }

        @Override
        public Set<Map.Entry<String, @Nullable Object>> entrySet() {
            return fields.entrySet();
        }
    }

    private final byte[] bytes;
    private long fieldsLeft = MOST_RECORD_VALUES;
    private long values;

    private LazyJsonParser(byte[] bytes) {
        this.bytes = bytes;
    }

    static @Nullable Object read(byte[] bytes) throws IOException {
        try (JsonParser parser = Json.MAPPER.createParser(bytes)) {
            if (parser.nextToken() == null) {
                throw new JsonParseException(parser, "no value");
            }
            Object value = new LazyJsonParser(bytes).value(parser, 0);
            if (parser.nextToken() != null) {
                throw new JsonParseException(parser, "a second value");
            }
            return value;
        }
    }

    /** @param base where in the bytes the parser began */
    private @Nullable Object value(JsonParser parser, int base) throws IOException {
        if (parser.hasToken(JsonToken.START_ARRAY)) {
            return list(parser, base);
        }
        if (!parser.hasToken(JsonToken.START_OBJECT)) {
            return VALUES.readValue(parser);
        }
        int start = offset(parser);
        long valuesBefore = values;
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (String name = parser.nextFieldName(); name != null; name = parser.nextFieldName()) {
            if (--fieldsLeft < 0) {
                throw new TooLarge();
            }
            values++;
            parser.nextToken();
            DuplicateJsonName.put(fields, name, value(parser, base));
        }
        return isLong(offset(parser) - start, valuesBefore) ? new LongObject(fields) : fields;
    }

    private List<@Nullable Object> list(JsonParser parser, int base) throws IOException {
        IntStream.Builder found = IntStream.builder();
        Map<Integer, @Nullable Object> longItems = new HashMap<>();
        for (int index = 0; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            int start = base + offset(parser);
            long valuesBefore = values;
            found.add(start);
            if (check(parser) && isLong(base + offset(parser) - start, valuesBefore)) {
                try (JsonParser item = parserAt(start)) {
                    longItems.put(index, value(item, start));
                }
            }
        }
        int[] bounds = found.add(base + offset(parser)).build().toArray();
        return new LazyList<@Nullable Object>(
                bounds.length - 1,
                index -> longItems.containsKey(index) ? longItems.get(index) : item(bounds[index], bounds[index + 1]));
    }

    private boolean isLong(int length, long valuesBefore) {
        return length > MOST_RECORD_BYTES || values - valuesBefore > MOST_RECORD_VALUES;
    }

    /** Reads to the end of the current value, and keeps nothing. True if it is a list or an object. */
    private boolean check(JsonParser parser) throws IOException {
        int depth = 0;
        for (JsonToken token = parser.currentToken(); ; token = parser.nextToken()) {
            values += token.isScalarValue() || token.isStructStart() ? 1 : 0;
            depth += token.isStructStart() ? 1 : 0;
            depth -= token.isStructEnd() ? 1 : 0;
            if (token == JsonToken.VALUE_STRING) {
                parser.streamReadConstraints().validateStringLength(parser.getTextLength());
            } else if (token == JsonToken.VALUE_NUMBER_FLOAT) {
                parser.getDecimalValue();
            }
            if (depth == 0) {
                return token.isStructEnd();
            }
        }
    }

    private @Nullable Object item(int start, int next) {
        int end = next;
        while (bytes[end - 1] == ',' || Character.isWhitespace(bytes[end - 1])) {
            end--;
        }
        try {
            return VALUES.readValue(bytes, start, end - start);
        } catch (IOException checkedBefore) {
            throw new UncheckedIOException(checkedBefore);
        }
    }

    private JsonParser parserAt(int start) throws IOException {
        JsonParser parser = Json.MAPPER.createParser(bytes, start, bytes.length - start);
        parser.nextToken();
        return parser;
    }

    private static int offset(JsonParser parser) {
        return (int) parser.currentTokenLocation().getByteOffset();
    }
}
