package io.bactrian.transforms.data;

import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The text by which a record is known. */
public final class RecordKeys {
    private static final int MAX_LENGTH = 500;

    private RecordKeys() {}

    /** 7, "7" and 7.0 are one key, since APIs send ids in any of these ways; "07" is another. */
    public static String part(String name, @Nullable Object value) {
        String text = text(value);
        if (text.isBlank()) {
            throw new RecordException("value.key-empty", name);
        }
        boolean isOne =
                value instanceof String || value instanceof Number || !(value instanceof Map || value instanceof List);
        if (!isOne || text.length() > MAX_LENGTH) {
            throw new RecordException("value.key-must-one-value", name, MAX_LENGTH);
        }
        if (text.indexOf('\0') >= 0) {
            throw new RecordException("value.key-holds-nul-character", name);
        }
        return Values.wholeCharacters(text);
    }

    /** As {@link #part}, for a value that may be empty. */
    public static String text(@Nullable Object value) {
        return value instanceof Integer || value instanceof Long
                ? value.toString()
                : Values.text(value instanceof Number ? Values.number(value).stripTrailingZeros() : value);
    }

    /** With no bare bar in it, so that more can be joined on. */
    public static String escape(String part) {
        return part.replace("\\", "\\\\").replace("|", "\\|");
    }

    /** Undoes {@link #join}. */
    public static List<String> split(String key, int parts) {
        return parts == 1
                ? List.of(key)
                : Pattern.compile("(?:[^\\\\|]|\\\\.)++", Pattern.DOTALL)
                        .matcher(key)
                        .results()
                        .map(part -> part.group().replaceAll("\\\\(.)", "$1"))
                        .toList();
    }

    public static String join(List<String> parts) {
        return parts.size() == 1
                ? parts.get(0)
                : parts.stream().map(RecordKeys::escape).collect(Collectors.joining("|"));
    }
}
