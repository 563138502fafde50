package io.bactrian.transforms.data;

import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the times in a record from one zone to another, each in the form that it has. A time is a whole text with the
 * year first, a time of day and no offset. A date alone is the same day everywhere.
 *
 * @param marksRepeatedHour whether a time in the hour that autumn repeats gets its offset, for a reader that takes one
 */
public record TimeZoneConverter(ZoneId from, ZoneId to, boolean marksRepeatedHour) {
    private static final Pattern TIME = Pattern.compile(
            "(\\d{4})([-/.年])(\\d\\d?)([-/.月])(\\d\\d?)(日 ?|[ T])(\\d\\d?):(\\d\\d)(:\\d\\d(?:\\.\\d{1,9})?)?");

    /** Years such as 0001, 1900 and 9999 stand for "no time". */
    private static final Pattern REAL_YEAR = Pattern.compile("(?!1900)(19|20)\\d\\d");

    public static boolean isTime(String text) {
        return TIME.matcher(text).matches();
    }

    public boolean changesNothing() {
        return from.normalized().equals(to.normalized());
    }

    public Row apply(Row row) {
        if (changesNothing()) {
            return row;
        }
        Row shifted = Row.of(row.fields());
        shifted.fields().replaceAll((name, value) -> applyToValue(value));
        return shifted;
    }

    public @Nullable Object applyToValue(@Nullable Object value) {
        return changesNothing() ? value : Values.mapTexts(value, this::applyToText);
    }

    public String applyToText(String text) {
        Matcher time = TIME.matcher(text);
        if (!time.matches() || !REAL_YEAR.matcher(time.group(1)).matches()) {
            return text;
        }
        ZonedDateTime moved;
        try {
            moved = LocalDateTime.of(
                            number(time, 1), number(time, 3), number(time, 5), number(time, 7), number(time, 8))
                    .atZone(from)
                    .withZoneSameInstant(to);
        } catch (DateTimeException noSuchDay) {
            return text;
        }
        boolean repeated =
                to.getRules().getValidOffsets(moved.toLocalDateTime()).size() > 1;
        return String.format(
                Locale.ROOT,
                "%1$tY%2$s%1$tm%3$s%1$td%4$s%1$tH:%1$tM%5$s%6$s",
                moved,
                time.group(2),
                time.group(4),
                time.group(6),
                Objects.toString(time.group(9), ""),
                repeated && marksRepeatedHour ? moved.getOffset() : "");
    }

    private static int number(Matcher time, int group) {
        return Integer.parseInt(time.group(group));
    }
}
