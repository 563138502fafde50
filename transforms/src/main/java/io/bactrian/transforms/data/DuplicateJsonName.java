package io.bactrian.transforms.data;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import io.bactrian.transforms.message.Message;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A name that a JSON object has twice, with different values. The object keeps both in a list, and gets a mark. The mark
 * is a field, so that it stays with the record in the inbox and in a dead letter.
 */
public final class DuplicateJsonName {
    public static final String MARK = "bactrianRepeatedName";

    /** Where there is no record to mark. */
    public static final class Refused extends JsonParseException {

        private final String name;

        Refused(JsonParser parser, String name) {
            super(parser, reason(name).toString());
            this.name = name;
        }

        public String name() {
            return name;
        }
    }

    private DuplicateJsonName() {}

    public static void put(Map<String, @Nullable Object> object, String name, @Nullable Object value) {
        int size = object.size();
        Object earlier = object.put(name, value);
        if (object.size() == size && !Objects.equals(earlier, value)) {
            // Pairs within pairs would nest without limit.
            object.put(name, object.containsKey(MARK) ? earlier : Arrays.asList(earlier, value));
            object.putIfAbsent(MARK, name);
        }
    }

    /** The first such name, at any depth. */
    public static Optional<String> in(@Nullable Object value) {
        if (value instanceof Map<?, ?> fields) {
            return fields.containsKey(MARK) ? Optional.of(String.valueOf(fields.get(MARK))) : among(fields.values());
        }
        return value instanceof List<?> items ? among(items) : Optional.empty();
    }

    private static Optional<String> among(Collection<?> values) {
        for (Object value : values) {
            // Asked first, since a test for a class is far quicker than one for an interface.
            Optional<String> name = value instanceof String || value instanceof Number ? Optional.empty() : in(value);
            if (name.isPresent()) {
                return name;
            }
        }
        return Optional.empty();
    }

    /** @throws RecordException if the value has one */
    public static void refuse(@Nullable Object value) {
        in(value).ifPresent(name -> {
            throw new RecordException(reason(name));
        });
    }

    public static Message reason(String name) {
        return Message.of("value.json-object-name-twice", name);
    }
}
