package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.DatePattern;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values given to a function, converted as it asks for them. */
record FunctionArguments(List<@Nullable Object> values, AllowedNames allowedNames) {
    private static final int MAX_COUNT = 100_000;

    boolean has(int index) {
        return index < values.size();
    }

    @Nullable
    Object value(int index) {
        return ForcedTextValue.unwrap(values.get(index));
    }

    String text(int index) {
        return Values.text(value(index));
    }

    BigDecimal number(int index) {
        return Values.number(value(index));
    }

    long whole(int index) {
        BigDecimal number = number(index);
        if (number.stripTrailingZeros().scale() > 0) {
            throw new RecordException("expression.not-whole-number", Values.describe(number));
        }
        return number.longValueExact();
    }

    int count(int index) {
        long count = whole(index);
        if (count < 0 || count > MAX_COUNT) {
            throw new RecordException("expression.not-count", count, MAX_COUNT);
        }
        return (int) count;
    }

    ZoneId zone() {
        return allowedNames.zone();
    }

    ZonedDateTime time(int index) {
        if (allowedNames.mixesZones() && text(index).strip().matches("\\d{14}")) {
            throw new RecordException("expression.no-clear-zone-since", Values.describe(value(index)));
        }
        return Times.parse(value(index), zone());
    }

    /** The second argument, in the zone that the third names. */
    DatePattern datePattern() {
        DatePattern pattern = new DatePattern(text(1), has(2) ? zoneNamed(text(2)) : zone());
        if (allowedNames.mixesZones() && pattern.givesWallTime() && has(2) == pattern.isShiftedByConnections()) {
            throw new RecordException(
                    has(2)
                            ? Message.of("expression.connection-timezone-already-moves", text(1))
                            : Message.of("expression.connection-timezone-cannot-move", text(1)));
        }
        return pattern;
    }

    private static ZoneId zoneNamed(String name) {
        try {
            return ZoneId.of(name);
        } catch (DateTimeException e) {
            throw new RecordException("expression.not-known-zone-all", name);
        }
    }

    List<?> list(int index) {
        return Values.asList(value(index))
                .orElseThrow(() -> new RecordException("expression.not-list", Values.describe(value(index))));
    }
}
