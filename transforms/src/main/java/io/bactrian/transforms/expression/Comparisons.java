package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The one rule by which expressions compare values. APIs send numbers and times as text, so text is read as what it holds. */
record Comparisons(ZoneId zone) {
    private static final Pattern CODE = Pattern.compile("0\\d+");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,9}");
    private static final Pattern CALENDAR = Pattern.compile("\\d{4}[-/年]\\d\\d?(\\D{1,2}\\d\\d?){0,4}[月日]?");
    private static final Pattern CLOCK = Pattern.compile("\\d\\d?(:\\d\\d){1,2}");

    /** Digits and marks with no word among them, such as 1,234.50 or 01/02/2026. The order of their letters means nothing. */
    private static final Pattern FIGURE = Pattern.compile("(?i)(?=.*\\p{Nd})[\\P{L}年月日时分秒元万]+([AP]M|E[+-]?\\d+)?");

    boolean same(@Nullable Object first, @Nullable Object second) {
        Object left = ForcedTextValue.unwrap(first);
        Object right = ForcedTextValue.unwrap(second);
        if (isMarkedAsText(first, second) || !(isFigure(left) && isFigure(right)) || Objects.equals(left, right)) {
            return Values.same(left, right);
        }
        if (areTimes(left, right)) {
            return orderOfTimes(left, right) == 0;
        }
        boolean texts = left instanceof String && right instanceof String;
        if (texts && (isCode(left) || isCode(right))) {
            return false;
        }
        if (!texts && areNumbers(left, right)) {
            return Values.same(left, right);
        }
        if (!Collections.disjoint(readings(left), readings(right))) {
            throw new RecordException(
                    "expression.one-number-written-two", Values.describe(left), Values.describe(right));
        }
        return false;
    }

    /** @param wanted tests the sign of their order */
    boolean holds(@Nullable Object first, @Nullable Object second, IntPredicate wanted) {
        Object left = ForcedTextValue.unwrap(first);
        Object right = ForcedTextValue.unwrap(second);
        if (isMarkedAsText(first, second)) {
            return wanted.test(Values.text(left).compareTo(Values.text(right)));
        }
        // APIs send "" for a time that has not come yet. That is never the later one, and need not be the earlier.
        if (("".equals(left) && isWrittenTime(right) && !wanted.test(-1))
                || ("".equals(right) && isWrittenTime(left) && !wanted.test(1))) {
            return false;
        }
        return wanted.test(order(left, right));
    }

    private int order(@Nullable Object left, @Nullable Object right) {
        if (left instanceof ZonedDateTime || right instanceof ZonedDateTime || areTimes(left, right)) {
            return orderOfTimes(left, right);
        }
        if (!(left instanceof String first && right instanceof String second)) {
            return Values.number(left).compareTo(Values.number(right));
        }
        if (areNumbers(first, second)) {
            return orderOfNumbers(first, second);
        }
        if (Stream.of(CALENDAR, CLOCK)
                .anyMatch(form ->
                        form.matcher(first).matches() && form.matcher(second).matches())) {
            return Arrays.compare(parts(first), parts(second));
        }
        if (!first.equals(second) && (isFigure(first) || isFigure(second))) {
            throw noOrder(first, second);
        }
        return first.compareTo(second);
    }

    /** 20260106 is the smaller number, and a later time than 20260105093000. */
    private int orderOfNumbers(String first, String second) {
        int order = Values.number(first).compareTo(Values.number(second));
        if (first.length() != second.length()
                && isTime(first)
                && isTime(second)
                && Integer.signum(orderOfTimes(first, second)) != order) {
            throw noOrder(first, second);
        }
        return order;
    }

    private int orderOfTimes(@Nullable Object left, @Nullable Object right) {
        return Times.parse(left, zone)
                .toInstant()
                .compareTo(Times.parse(right, zone).toInstant());
    }

    private static RecordException noOrder(String first, String second) {
        return new RecordException("expression.no-clear-order-put", Values.describe(first), Values.describe(second));
    }

    private static boolean isMarkedAsText(@Nullable Object left, @Nullable Object right) {
        return (left instanceof ForcedTextValue && (right instanceof ForcedTextValue || right instanceof String))
                || (left instanceof String && right instanceof ForcedTextValue);
    }

    private static boolean isFigure(@Nullable Object value) {
        return value instanceof Number
                || (value instanceof String text
                        && text.length() < 500
                        && (FIGURE.matcher(text).matches() || Times.looksLikeOne(text)));
    }

    private static boolean isCode(@Nullable Object value) {
        return CODE.matcher(Values.text(value)).matches();
    }

    private static boolean areNumbers(@Nullable Object left, @Nullable Object right) {
        return Values.asNumber(left).isPresent() && Values.asNumber(right).isPresent();
    }

    /** Bare digits are a time only beside a time that is written out. */
    private boolean areTimes(@Nullable Object left, @Nullable Object right) {
        return (isWrittenTime(left) && isTime(right)) || (isWrittenTime(right) && isTime(left));
    }

    private boolean isWrittenTime(@Nullable Object value) {
        return value instanceof String text && Times.looksLikeOne(text) && isTime(text);
    }

    private boolean isTime(@Nullable Object value) {
        try {
            Times.parse(value, zone);
            return true;
        } catch (RecordException e) {
            return false;
        }
    }

    private static int[] parts(String text) {
        return DIGITS.matcher(text)
                .results()
                .mapToInt(part -> Integer.parseInt(part.group()))
                .toArray();
    }

    /** The numbers that a person could take it for: with a currency, and with a comma for thousands or for the point. */
    private static List<BigDecimal> readings(@Nullable Object value) {
        String text = Normalizer.normalize(Values.text(value), Normalizer.Form.NFKC)
                .replaceAll("[\\p{Sc}\\s元%]", "")
                .replace('−', '-');
        return Stream.of(
                        text.replaceAll(",(?=\\d{3})", ""),
                        text.contains(",") ? text.replace(".", "").replace(',', '.') : text)
                .flatMap(reading -> Values.asWrittenNumber(reading).stream())
                .map(BigDecimal::stripTrailingZeros)
                .toList();
    }
}
