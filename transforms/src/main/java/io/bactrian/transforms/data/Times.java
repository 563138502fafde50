package io.bactrian.transforms.data;

import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads times as APIs and people write them, and prints them one way. */
public final class Times {
    private static final DateTimeFormatter STANDARD = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
    private static final Pattern DIGITS = Pattern.compile("\\d+");
    private static final Pattern MICROSOFT = Pattern.compile("\\\\?/Date\\((-?\\d{1,15})([+-]\\d{4})?\\)\\\\?/");
    private static final Pattern WRITTEN_OUT = Pattern.compile("\\s*(\\d{4}([-/.年])\\d\\d?[-/.月]\\d|\\\\?/Date\\()");
    private static final Pattern ZULU = Pattern.compile("(UTC|GMT|\\+00(:?00)?)$");
    private static final DateTimeFormatter DAY = strict("uuuuMMdd");
    private static final DateTimeFormatter DAY_AND_TIME = strict("uuuuMMddHHmmss");

    /** 2026030109 or 2603010930. */
    private static final Pattern TEN_DIGIT_DATE =
            Pattern.compile("20\\d\\d(0[1-9]|1[0-2])[0-3]\\d[0-2]\\d|\\d\\d(0[1-9]|1[0-2])[0-3]\\d[0-2]\\d[0-5]\\d");

    /** 202603010930 or 260301093000. */
    private static final Pattern TWELVE_DIGIT_DATE =
            Pattern.compile("(19|20)\\d+|[0-4]\\d(0[1-9]|1[0-2])[0-3]\\d[0-2]\\d[0-5]\\d[0-5]\\d");

    /** A day, epoch seconds, a day and time, or microseconds. */
    private static final Pattern NOT_MILLISECONDS = Pattern.compile("\\d{8,10}|(19|20)\\d{12}|\\d{16,}");

    /** The year must come first: 01/02/2026 has two readings. */
    private static final DateTimeFormatter YEAR_FIRST = new DateTimeFormatterBuilder()
            .appendValue(ChronoField.YEAR, 4)
            .appendPattern("[-M-d][/M/d][.M.d][年M月d日][[ ]['T']H:mm[:ss")
            .appendFraction(ChronoField.NANO_OF_SECOND, 0, 9, true)
            .appendPattern("][ ][XXX][X]]")
            .toFormatter(Locale.ROOT)
            .withResolverStyle(ResolverStyle.STRICT);

    private Times() {}

    public static String print(ZonedDateTime time) {
        return STANDARD.format(time);
    }

    public static String print(Instant instant, ZoneId zone) {
        return print(instant.atZone(zone));
    }

    /** A quick test, which {@link #parse} may still refuse. Bare digits do not pass it. */
    public static boolean looksLikeOne(String text) {
        return WRITTEN_OUT.matcher(text).lookingAt();
    }

    public static ZonedDateTime parse(@Nullable Object value, ZoneId zone) {
        if (value instanceof ZonedDateTime time) {
            return time;
        }
        String text = Values.text(value).strip();
        Matcher microsoft = MICROSOFT.matcher(text);
        if (microsoft.matches()) {
            // Its offset only says where the time was written.
            return Instant.ofEpochMilli(Long.parseLong(microsoft.group(1))).atZone(zone);
        }
        try {
            if (text.indexOf(',') == 3) {
                return read(text, DateTimeFormatter.RFC_1123_DATE_TIME, zone);
            }
            return DIGITS.matcher(text).matches()
                    ? fromDigits(text, zone)
                    : read(ZULU.matcher(text).replaceFirst("Z"), YEAR_FIRST, zone);
        } catch (DateTimeException e) {
            throw notATime(text);
        }
    }

    /** Bare digits are told apart by their count: a day, epoch seconds, epoch milliseconds, or a day and time. */
    private static ZonedDateTime fromDigits(String digits, ZoneId zone) {
        return switch (digits.length()) {
            case 8 -> read(digits, DAY, zone);
            case 10 -> fromSeconds(digits, zone);
            case 12, 13 -> {
                if (digits.length() == 12 && TWELVE_DIGIT_DATE.matcher(digits).matches()) {
                    throw twoReadings(digits);
                }
                yield fromMilliseconds(Long.parseLong(digits), zone);
            }
            case 14 -> read(digits, DAY_AND_TIME, zone);
            default -> throw notATime(digits);
        };
    }

    /** 2026030109 is more likely a day and an hour than a second some years from now. */
    private static ZonedDateTime fromSeconds(String digits, ZoneId zone) {
        Instant time = Instant.ofEpochSecond(Long.parseLong(digits));
        if (TEN_DIGIT_DATE.matcher(digits).matches()
                && time.isAfter(Instant.now().plus(Duration.ofDays(366)))) {
            throw twoReadings(digits);
        }
        return time.atZone(zone);
    }

    public static ZonedDateTime fromMilliseconds(long number, ZoneId zone) {
        if (NOT_MILLISECONDS.matcher(Long.toString(number)).matches()) {
            throw new RecordException("value.not-time-milliseconds-date", number);
        }
        return Instant.ofEpochMilli(number).atZone(zone);
    }

    static ZonedDateTime read(String text, DateTimeFormatter format, ZoneId zone) {
        TemporalAccessor parsed = format.parse(text);
        LocalTime time = parsed.query(TemporalQueries.localTime());
        if (time == null
                && Stream.of(ChronoField.values())
                        .anyMatch(field -> field.isTimeBased() && parsed.isSupported(field))) {
            throw new DateTimeException("only a part of the time of day is given");
        }
        ZoneId stated = Objects.requireNonNullElse(parsed.query(TemporalQueries.zone()), zone);
        return LocalDate.from(parsed)
                .atTime(Objects.requireNonNullElse(time, LocalTime.MIDNIGHT))
                .atZone(stated)
                .withZoneSameInstant(zone);
    }

    private static DateTimeFormatter strict(String pattern) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).withResolverStyle(ResolverStyle.STRICT);
    }

    private static RecordException twoReadings(String digits) {
        return new RecordException("value.not-clear-date-read", Values.describe(digits));
    }

    private static RecordException notATime(String text) {
        return new RecordException("value.not-clear-date-expected", Values.describe(text));
    }
}
