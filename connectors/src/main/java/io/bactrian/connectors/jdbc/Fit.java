package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Turns a record's value into a column's cell, or says why it cannot be done without changing it. Databases would round,
 * cut or store NULL, some without a word. A cell is text, a BigDecimal, a Boolean, a java.time value or null.
 */
final class Fit {
    private static final int NANO_DIGITS = 9;

    private Fit() {}

    /** @throws RecordException naming the column, its type and the value */
    static @Nullable Object cell(Column column, @Nullable Object value, ZoneId zone) {
        if (value == null) {
            return null;
        }
        try {
            return switch (column.kind()) {
                case BOOLEAN -> flag(value);
                case INTEGER -> integer(column, number(value));
                case DECIMAL -> decimal(column, number(value));
                case FLOAT -> floating(column, number(value));
                case TEXT -> text(column.size(), Values.text(value));
                case JSON -> text(0, value instanceof String text && isDocument(text) ? text : Json.write(value));
                case DATE -> date(Times.parse(value, zone));
                case TIMESTAMP -> time(column, Times.parse(value, zone)).toLocalDateTime();
                case INSTANT -> time(column, Times.parse(value, zone)).toOffsetDateTime();
                case TIME -> timeOfDay(column, Values.text(value));
                case BINARY -> throw new RecordException("binary columns cannot be written");
                case OTHER -> text(0, Values.text(value));
            };
        } catch (RecordException e) {
            throw misfit(column, value, e.reason());
        }
    }

    static RecordException misfit(Column column, @Nullable Object value, String why) {
        return new RecordException(Values.describe(value) + " does not fit the column " + column.name() + " "
                + column.type() + ": " + why);
    }

    static boolean fits(Column column, Object value, ZoneId zone) {
        try {
            cell(column, value, zone);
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
            throw new RecordException("it has " + text.codePointCount(0, text.length()) + " characters");
        }
        return Values.wholeCharacters(text);
    }

    private static Boolean flag(Object value) {
        return switch (Values.text(value).toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> throw new RecordException("it is not true or false");
        };
    }

    private static BigDecimal number(Object value) {
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        return Values.asPlainNumber(value)
                .orElseThrow(() -> new RecordException(
                        Values.asNumber(value).isPresent()
                                ? "as a number it would be spelled differently; if it is one, map it with number()"
                                : "it is not a number"));
    }

    private static BigDecimal integer(Column column, BigDecimal number) {
        BigDecimal whole = withScale(number, 0);
        boolean unsigned = column.typeName().toLowerCase(Locale.ROOT).contains("unsigned");
        if (whole.unscaledValue().bitLength() > (unsigned ? column.size() : column.size() - 1)
                || (unsigned && whole.signum() < 0)) {
            throw new RecordException("it is out of range");
        }
        return whole;
    }

    private static BigDecimal decimal(Column column, BigDecimal number) {
        if (column.size() == 0) {
            return number;
        }
        BigDecimal scaled = withScale(number, column.scale());
        if (scaled.precision() > column.size()) {
            throw new RecordException("it is out of range");
        }
        return scaled;
    }

    private static BigDecimal withScale(BigDecimal number, int scale) {
        if (number.scale() > scale && number.stripTrailingZeros().scale() > scale && number.signum() != 0) {
            throw new RecordException("it would be rounded; if that is wanted, map it with round()");
        }
        return number.setScale(scale, RoundingMode.UNNECESSARY);
    }

    /** It fits if the nearest binary fraction gives the same digits back, and so does the number as SQL shows it. */
    private static BigDecimal floating(Column column, BigDecimal number) {
        String shown = column.size() == Float.SIZE
                ? Float.valueOf(number.toString()).toString()
                : Double.valueOf(number.toString()).toString();
        int safeDigits = column.size() == Float.SIZE ? 6 : 15;
        boolean finite = !shown.contains("Infinity");
        if (finite
                && (new BigDecimal(shown).compareTo(number) == 0
                        || new BigDecimal(shown)
                                        .round(new MathContext(safeDigits))
                                        .compareTo(number)
                                == 0)) {
            return number;
        }
        throw new RecordException("it has more digits than the type keeps");
    }

    private static boolean isDocument(String text) {
        try {
            Object value = Json.read(text);
            return value instanceof Map || value instanceof List;
        } catch (RecordException notJson) {
            return false;
        }
    }

    private static String timeOfDay(Column column, String text) {
        if (!text.matches("-?\\d{1,3}:\\d\\d(:\\d\\d(\\.\\d{0," + Math.max(0, column.scale()) + "}0*)?)?")) {
            throw new RecordException("it is not a time such as 09:30:00, with no more digits than the column keeps");
        }
        return text;
    }

    private static LocalDate date(ZonedDateTime time) {
        if (!time.equals(time.toLocalDate().atStartOfDay(time.getZone()))) {
            throw new RecordException(
                    "its time of day would be lost; if that is wanted, map it with date(…, 'yyyy-MM-dd')");
        }
        return time.toLocalDate();
    }

    private static ZonedDateTime time(Column column, ZonedDateTime time) {
        if (time.getNano() != 0
                && BigDecimal.valueOf(time.getNano(), NANO_DIGITS)
                                .stripTrailingZeros()
                                .scale()
                        > column.scale()) {
            throw new RecordException("its fraction of a second would be lost; if that is wanted, map it with date()");
        }
        return time;
    }
}
