package io.bactrian.transforms.data;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.regex.Pattern;

/** A user's date pattern. It refuses the letters that look right and give a wrong time. */
public final class DatePattern {
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");
    private static final Pattern MISPLACED_MINUTE = Pattern.compile("[^HhK]m|^m(?!s)|[HhK]M");
    private static final Pattern MISPLACED_SECOND = Pattern.compile("[^m]s|[^s]S");
    private static final Pattern SHARED_ZONE_NAME = Pattern.compile("\\b[BCI]ST\\b");

    /** Most programs read a higher two-digit year as 19xx, and Java as 20xx. */
    private static final int LAST_SHORT_YEAR = 2068;

    private final String pattern;
    private final String letters;
    private final ZoneId zone;
    private final DateTimeFormatter formatter;

    public DatePattern(String pattern, ZoneId zone) {
        this.pattern = pattern;
        this.letters = QUOTED.matcher(pattern).replaceAll("");
        this.zone = zone;
        refuseSlips(letters.replaceAll("[^a-zA-Z]", "").replaceAll("(.)\\1+", "$1"));
        try {
            this.formatter = new DateTimeFormatterBuilder()
                    .appendPattern(pattern)
                    .parseDefaulting(ChronoField.ERA, 1)
                    .toFormatter(Locale.ROOT)
                    .withResolverStyle(ResolverStyle.STRICT);
        } catch (IllegalArgumentException e) {
            throw new RecordException("value.not-date-pattern-write", pattern);
        }
    }

    /** @param fields one letter for each field, in order */
    private void refuseSlips(String fields) {
        if (fields.matches(".*[YD].*") || (fields.matches(".*[hK].*") && !fields.matches(".*[aB].*"))) {
            throw new RecordException("value.date-pattern-y-week", pattern);
        }
        if (fields.contains("k")) {
            throw new RecordException("value.date-pattern-k-counts", pattern);
        }
        if (MISPLACED_MINUTE.matcher(fields).find()) {
            throw new RecordException("value.date-pattern-mm-month", pattern);
        }
        if (MISPLACED_SECOND.matcher(fields).find() || letters.matches(".*s\\Ws.*")) {
            throw new RecordException("value.date-pattern-ss-second", pattern);
        }
        if (pattern.endsWith("Z'") && fields.contains("H") && !zone.normalized().equals(ZoneOffset.UTC)) {
            throw new RecordException("value.date-pattern-quoted-z", pattern);
        }
    }

    public String format(ZonedDateTime time) {
        return formatter.format(time.withZoneSameInstant(zone));
    }

    /** Whether it has a time of day, and no zone. */
    public boolean givesWallTime() {
        return letters.matches(".*[HhK].*") && !letters.matches(".*[VvzOXxZ].*");
    }

    public boolean isShiftedByConnections() {
        return TimeZoneConverter.isTime(format(Instant.EPOCH.atZone(zone)));
    }

    public ZonedDateTime parse(String text) {
        if (letters.contains("z") && SHARED_ZONE_NAME.matcher(text).find()) {
            throw new RecordException("value.zone-name-several-countries", Values.describe(text));
        }
        try {
            ZonedDateTime time = Times.read(text, formatter, zone);
            if (!letters.matches(".*(yyyy|uuuu).*") && (time.getYear() < 1000 || time.getYear() > LAST_SHORT_YEAR)) {
                throw new RecordException("value.no-clear-century-add", Values.describe(text));
            }
            return time;
        } catch (DateTimeException e) {
            throw new RecordException("value.not-date-pattern", Values.describe(text), pattern);
        }
    }
}
