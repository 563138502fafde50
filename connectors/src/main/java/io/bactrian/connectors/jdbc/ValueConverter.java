package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Turns a record's value into a column's cell, or says why it cannot be done without changing it. Databases would round,
 * cut or store NULL, some without a word. A cell is text, a BigDecimal, a Boolean, a java.time value or null.
 */
final class ValueConverter {
    static final Message ROUNDED = Message.of("sql.would-rounded-if-wanted");
    static final Message LOSES_SPACES = Message.of("sql.trailing-spaces-would-lost");

    private static final int NANO_DIGITS = 9;
    private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");
    private static final Duration DAY = Duration.ofDays(1);

    private ValueConverter() {}

    /** @throws RecordException saying only why it does not fit */
    static Object convert(Column column, Object value, ZoneId zone) {
        return switch (column.kind()) {
            case BOOLEAN -> flag(value);
            case INTEGER -> integer(column, number(value));
            case DECIMAL -> decimal(column, number(value));
            case FLOAT -> floating(column, number(value));
            case TEXT -> text(column.size(), Values.text(value));
            case JSON -> text(0, JsonColumnConverter.write(value));
            case DATE -> date(Times.parse(value, zone));
            case TIMESTAMP -> wallTime(column, value, zone);
            case INSTANT -> instant(column, value, zone);
            case TIME -> timeOfDay(column, Values.text(value));
            case BINARY -> throw new RecordException("sql.binary-columns-cannot-written");
            case OTHER -> text(0, Values.text(value));
        };
    }

    static RecordException misfit(Column column, @Nullable Object value, Message why) {
        return new RecordException(
                "sql.does-not-fit-column", Values.describe(value), column.name(), column.type(), why);
    }

    static boolean fits(Column column, Object value, ZoneId zone) {
        try {
            convert(column, value, zone);
            return true;
        } catch (RecordException e) {
            return false;
        }
    }

    /** A cell in the form that SQL reads. */
    static String text(Object cell) {
        if (cell instanceof LocalDateTime time) {
            return DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time).replace('T', ' ');
        }
        return cell instanceof OffsetDateTime time
                ? text(time.toLocalDateTime()) + (time.getOffset().equals(ZoneOffset.UTC) ? "+00:00" : time.getOffset())
                : Values.text(cell);
    }

    private static String text(int most, String text) {
        if (most > 0 && text.length() > most && text.codePointCount(0, text.length()) > most) {
            throw new RecordException("sql.it-has-characters", text.codePointCount(0, text.length()));
        }
        return Values.wholeCharacters(text);
    }

    private static Boolean flag(Object value) {
        return value instanceof Boolean flag
                ? flag
                : switch (Values.text(value).toLowerCase(Locale.ROOT)) {
                    case "true", "1" -> true;
                    case "false", "0" -> false;
                    default -> throw new RecordException("sql.not-true-false");
                };
    }

    static BigDecimal number(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return Values.asPlainNumber(value)
                .orElseThrow(() -> new RecordException(
                        Values.asNumber(value).isPresent()
                                ? Message.of("sql.number-would-spelled-differently")
                                : Message.of("qeasy.not-number")));
    }

    private static BigDecimal integer(Column column, BigDecimal number) {
        BigDecimal whole = withScale(number, 0);
        boolean unsigned = column.unsigned();
        int bits = unsigned ? column.size() : column.size() - 1;
        // A digit takes under four bits, and counting bits is slow.
        if ((4 * whole.precision() > bits && whole.unscaledValue().bitLength() > bits)
                || (unsigned && whole.signum() < 0)) {
            throw new RecordException("sql.out-range");
        }
        return whole;
    }

    private static BigDecimal decimal(Column column, BigDecimal number) {
        if (column.size() == 0) {
            return number;
        }
        BigDecimal scaled = withScale(number, column.scale());
        if (scaled.precision() > column.size()) {
            throw new RecordException("sql.out-range");
        }
        return scaled;
    }

    static BigDecimal withScale(BigDecimal number, int scale) {
        if (number.scale() > scale && number.stripTrailingZeros().scale() > scale && number.signum() != 0) {
            throw new RecordException(ROUNDED);
        }
        return number.setScale(scale, RoundingMode.UNNECESSARY);
    }

    /** It fits if the nearest binary fraction gives the same digits back. */
    private static BigDecimal floating(Column column, BigDecimal number) {
        String shown = column.size() == Float.SIZE
                ? ResultSetReader.shortest(Float.valueOf(number.toString()))
                : ResultSetReader.shortest(Double.valueOf(number.toString()));
        MathContext digits = new MathContext(number.stripTrailingZeros().precision());
        if (shown.endsWith("Infinity") || new BigDecimal(shown).round(digits).compareTo(number) != 0) {
            throw tooManyDigits();
        }
        return number;
    }

    static RecordException tooManyDigits() {
        return new RecordException("sql.more-digits-type-keeps");
    }

    static RecordException losesTimeOfDay() {
        return new RecordException("sql.time-day-would-lost");
    }

    private static RecordException losesFraction() {
        return new RecordException("sql.fraction-second-would-lost");
    }

    /** For a time that only the database can read. */
    static void requireFraction(String text, int mostDigits) {
        if (FRACTION.matcher(text)
                .results()
                .anyMatch(fraction -> fraction.group(1).length() > mostDigits)) {
            throw losesFraction();
        }
    }

    private static String timeOfDay(Column column, String text) {
        if (!text.matches("-?\\d{1,3}:[0-5]\\d(:[0-5]\\d(\\.\\d{0," + Math.max(0, column.scale()) + "}0*)?)?")) {
            throw new RecordException("sql.not-time-such-no");
        }
        return text;
    }

    private static LocalDate date(ZonedDateTime time) {
        if (!time.equals(time.toLocalDate().atStartOfDay(time.getZone()))) {
            throw losesTimeOfDay();
        }
        return time.toLocalDate();
    }

    /** A column with no zone can hold the hour that spring skips. */
    private static LocalDateTime wallTime(Column column, Object value, ZoneId zone) {
        ZonedDateTime time = time(column, Times.parse(value, zone));
        return unclearWallTime(value, time).orElseGet(time::toLocalDateTime);
    }

    private static OffsetDateTime instant(Column column, Object value, ZoneId zone) {
        ZonedDateTime time = time(column, Times.parse(value, zone));
        if (unclearWallTime(value, time).isPresent()) {
            throw new RecordException("sql.clocks-change-day-skip");
        }
        return time.toOffsetDateTime();
    }

    /** The time as it is written, if it has no offset, and the zone's clocks skip it or show it twice. */
    private static Optional<LocalDateTime> unclearWallTime(Object value, ZonedDateTime parsed) {
        ZoneRules rules = parsed.getZone().getRules();
        Instant instant = parsed.toInstant();
        if (value instanceof ZonedDateTime
                || rules.getOffset(instant.minus(DAY)).equals(rules.getOffset(instant.plus(DAY)))) {
            return Optional.empty();
        }
        LocalDateTime written = Times.parse(value, ZoneOffset.UTC).toLocalDateTime();
        boolean zoneless = written.equals(Times.parse(value, ZoneOffset.MAX).toLocalDateTime());
        return Optional.of(written).filter(any -> zoneless && rules.getTransition(written) != null);
    }

    private static ZonedDateTime time(Column column, ZonedDateTime time) {
        BigDecimal fraction = BigDecimal.valueOf(time.getNano(), NANO_DIGITS);
        if (time.getNano() != 0 && fraction.stripTrailingZeros().scale() > column.scale()) {
            throw losesFraction();
        }
        return time;
    }
}
