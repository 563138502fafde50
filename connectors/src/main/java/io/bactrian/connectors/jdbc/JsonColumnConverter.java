package io.bactrian.connectors.jdbc;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Between a JSON column's text and a record's value. What a record cannot hold as it is stays JSON text, and is written
 * back as such: JSON's null, which is not SQL's; a document past a record's limits; a string that looks like one of these.
 */
final class JsonColumnConverter {
    private static final int LONGEST_NUMBER = StreamReadConstraints.DEFAULT_MAX_NUM_LEN;
    private static final Pattern MAY_BE_JSON_TEXT =
            Pattern.compile("(?s)\\s*[\\[{].*|null|\".*\"|[-\\d.]{" + LONGEST_NUMBER + ",}");

    private static final ObjectReader WITHIN_LIMITS =
            Json.MAPPER.readerFor(Object[].class).with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);
    private static final JsonFactory UNLIMITED = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Integer.MAX_VALUE)
                    .maxNumberLength(Integer.MAX_VALUE)
                    .build())
            .build();

    private JsonColumnConverter() {}

    static Object read(String json) {
        return recordValue(json).orElseGet(json::strip);
    }

    static String write(Object value) {
        return value instanceof String text && isJsonText(text) ? text : Json.write(value);
    }

    private static Optional<Object> recordValue(String json) {
        try {
            // In a list, since a record is one level too.
            Object value = WITHIN_LIMITS.<Object[]>readValue("[" + json + "]")[0];
            if (value instanceof Map || value instanceof List) {
                Json.write(value);
            }
            return Optional.ofNullable(value).filter(any -> !(any instanceof String text && isJsonText(text)));
        } catch (IOException | RecordException pastALimit) {
            return Optional.empty();
        }
    }

    private static boolean isJsonText(String text) {
        return MAY_BE_JSON_TEXT.matcher(text).matches()
                && parses(text, false)
                && (StringUtils.containsAny(text.strip().substring(0, 1), '[', '{')
                        || recordValue(text).isEmpty());
    }

    private static boolean parses(String text, boolean withDistinctNames) {
        try (JsonParser parser = UNLIMITED.createParser(text)) {
            parser.configure(JsonParser.Feature.STRICT_DUPLICATE_DETECTION, withDistinctNames)
                    .nextToken();
            return parser.skipChildren().nextToken() == null;
        } catch (IOException notJson) {
            return false;
        }
    }

    /** For a type that keeps one value for each name. */
    static void requireDistinctNames(Object value) {
        if (value instanceof String text && isJsonText(text) && !parses(text, true)) {
            throw new RecordException("sql.name-twice-only-one");
        }
    }

    /** A database may keep an object's fields in an order of its own, and spell a number in its own way. */
    static boolean same(String left, String right) {
        JsonNode tree = Json.MAPPER.valueToTree(read(left));
        return tree.equals(
                (one, other) -> one.isNumber() && other.isNumber()
                        ? one.decimalValue().compareTo(other.decimalValue())
                        : Boolean.compare(true, one.equals(other)),
                Json.MAPPER.valueToTree(read(right)));
    }
}
