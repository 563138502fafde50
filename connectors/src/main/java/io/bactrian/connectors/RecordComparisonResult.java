package io.bactrian.connectors;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a target's copy of a record compares with what it should be.
 *
 * @param source the record's amounts by field, its lines' added up
 * @param target the same of the copy
 */
public record RecordComparisonResult(
        boolean present, List<Difference> differences, Map<String, BigDecimal> source, Map<String, BigDecimal> target) {
    private static final Pattern NO_AMOUNT = Pattern.compile(
            "(?i).*(price|rate|ratio|status|type|code|time|date|year|month|day|version|part|_id|_no|价格|单价|率)|id|(?-i:.*(Id|ID|No))");

    public record Difference(
            @JsonSerialize(converter = Message.AsStored.class)
            Message field,

            @JsonSerialize(converter = Message.AsStored.class)
            Message source,

            @JsonSerialize(converter = Message.AsStored.class)
            Message target) {
        /** Each is a message, or else a value. */
        public static Difference of(Object field, Object source, Object target) {
            return new Difference(Message.text(field), Message.text(source), Message.text(target));
        }

        public Message describe() {
            return Message.of("connector.target-source", field, orEmpty(target), orEmpty(source));
        }

        private static Message orEmpty(Message value) {
            return value.isEmpty() ? Message.of("connector.empty") : value;
        }
    }

    /** Adds a number to its field's total, unless the name says that such a total would mean nothing. */
    public static void add(Map<String, BigDecimal> totals, String field, @Nullable Object value) {
        if (!NO_AMOUNT.matcher(field).matches()) {
            Values.asNumber(value).ifPresent(number -> totals.merge(field, number, BigDecimal::add));
        }
    }
}
