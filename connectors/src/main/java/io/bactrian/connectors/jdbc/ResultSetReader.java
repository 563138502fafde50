package io.bactrian.connectors.jdbc;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.bactrian.transforms.data.Row;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.RegExUtils;
import org.jspecify.annotations.Nullable;

/** Reads a result's values exactly, and in no zone but the project's. */
final class ResultSetReader {
    /** A record cannot hold a longer number. */
    private static final int MOST_DIGITS = 990;

    private ResultSetReader() {}

    static @Nullable Object value(ResultSet rows, int index, Column column, ZoneId zone) throws SQLException {
        return switch (column.kind()) {
            // As text, since a java.sql time would pass through the host's zone.
            case TEXT, DATE, TIME -> rows.getString(index);
            case TIMESTAMP ->
                RegExUtils.replaceFirst(rows.getString(index), "(:\\d\\d)\\.0*$|(:\\d\\d\\.\\d*?)0+$", "$1$2");
            case INSTANT ->
                Optional.ofNullable(rows.getTimestamp(index))
                        .map(time -> instant(time.toInstant().atZone(zone)))
                        .orElse(null);
            case JSON ->
                Optional.ofNullable(rows.getString(index))
                        .map(JsonColumnConverter::read)
                        .orElse(null);
            case BINARY -> plain(rows.getBytes(index));
            default -> other(rows, index);
        };
    }

    /** With its offset only in the hour that autumn repeats. */
    static String instant(ZonedDateTime time) {
        boolean repeated = !time.withEarlierOffsetAtOverlap().equals(time.withLaterOffsetAtOverlap());
        return ValueConverter.text(repeated ? time.toOffsetDateTime() : time.toLocalDateTime());
    }

    private static @Nullable Object other(ResultSet rows, int index) throws SQLException {
        Object value = rows.getObject(index);
        if (value instanceof Array array) {
            return plain(Arrays.asList((Object[]) array.getArray()));
        }
        boolean plain = value == null
                || value instanceof Number
                || value instanceof Boolean
                || value instanceof byte[]
                || value instanceof Map;
        return plain ? plain(value) : rows.getString(index);
    }

    /** NaN and the infinities are no JSON numbers, and come as text. */
    private static Object number(Number number) {
        String text = shortest(number);
        if (text.endsWith("NaN") || text.endsWith("Infinity")) {
            return text;
        }
        BigDecimal exact = new BigDecimal(text);
        return Math.max(exact.precision(), exact.scale()) > MOST_DIGITS ? exact.toPlainString() : exact;
    }

    /** The fewest digits that give the same binary fraction. Before Java 19, toString gave 2e23 as 1.99…98e23. */
    static String shortest(Number number) {
        if (number instanceof Float single) {
            return NumberOutput.toString(single, true);
        }
        return number instanceof Double wide ? NumberOutput.toString(wide, true) : number.toString();
    }

    private static @Nullable Object plain(@Nullable Object value) {
        if (value instanceof Number number) {
            return number(number);
        }
        if (value instanceof byte[] bytes) {
            return Base64.getEncoder().encodeToString(bytes);
        }
        if (value instanceof List<?> || value instanceof Object[]) {
            return (value instanceof Object[] items ? Arrays.asList(items) : (List<?>) value)
                    .stream().map(ResultSetReader::plain).toList();
        }
        if (value instanceof Map<?, ?> map) {
            Map<String, @Nullable Object> fields = Row.of(map).fields();
            fields.replaceAll((name, inner) -> plain(inner));
            return fields;
        }
        return value == null || value instanceof Boolean ? value : value.toString();
    }
}
