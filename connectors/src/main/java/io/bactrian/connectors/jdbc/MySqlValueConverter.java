package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.io.NumberOutput;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What MySQL and MariaDB, or their driver, would change on the way in or out, even in strict mode. */
final class MySqlValueConverter {
    private static final String ZERO_IN_DAY = "(0000-\\d\\d-\\d\\d|\\d{4}-00-\\d\\d|\\d{4}-\\d\\d-00)";
    private static final Pattern ZERO_DATE = Pattern.compile(ZERO_IN_DAY);
    private static final Pattern ZERO_TIME = Pattern.compile(ZERO_IN_DAY + "( \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?)?");
    private static final Pattern UNDECODED_DATE = Pattern.compile("'([\\d-]{10})' cannot be decoded");
    private static final Pattern MEMBER = Pattern.compile("'((?:[^']|'')*+)'");
    private static final Pattern MORE_THAN_A_DOUBLE_KEEPS = Pattern.compile("\\d[\\d.]{15}|\\d[eE][+-]?\\d");
    private static final Map<String, Integer> TEXT_BYTES =
            Map.of("tinytext", 255, "text", 65_535, "mediumtext", 16_777_215);
    /** A float that was declared with no scale is reported with a larger one, or by MySQL's own driver with 0. */
    private static final int LARGEST_SCALE = 30;

    private MySqlValueConverter() {}

    /** MySQL's own driver tells a time's scale only by its width. */
    static Column corrected(Column column) {
        return switch (column.typeName().toLowerCase(Locale.ROOT)) {
            case "time" -> withScaleBeyond(column, "-838:59:59.");
            case "datetime" -> withScaleBeyond(column, "9999-12-31 23:59:59.");
            case "timestamp" -> withScaleBeyond(column, "2038-01-19 03:14:07.").withKind(Column.Kind.INSTANT);
            default -> column;
        };
    }

    private static Column withScaleBeyond(Column column, String wholeSeconds) {
        return column.scale() > 0 ? column : column.withScale(Math.max(0, column.size() - wholeSeconds.length()));
    }

    private static boolean isScaledFloat(Column column) {
        return column.kind() == Column.Kind.FLOAT && column.scale() > 0 && column.scale() <= LARGEST_SCALE;
    }

    static @Nullable Object read(SqlSession sql, ResultSet rows, int index, Column column) throws SQLException {
        if (column.kind() == Column.Kind.DATE) {
            return date(rows, index);
        }
        // From a prepared statement, the bundled driver garbles a year as an object, and a time's fraction as text.
        if (column.kind() == Column.Kind.TIME) {
            Duration time = rows.getObject(index, Duration.class);
            return time == null ? null : time(column, time);
        }
        if (column.typeName().equalsIgnoreCase("year")) {
            int year = rows.getInt(index);
            return rows.wasNull() ? null : BigDecimal.valueOf(year);
        }
        boolean hasTime = column.jdbcType() == Types.TIMESTAMP;
        ZoneId zone = sql.context().zone();
        Column asRead = hasTime ? column.withKind(Column.Kind.TIMESTAMP) : column;
        Object value = ResultSetReader.value(rows, index, asRead, zone);
        if (value instanceof BigDecimal number && isScaledFloat(column)) {
            BigDecimal shown = asShown(column, number);
            return shown.compareTo(number) == 0 ? number : shown;
        }
        return hasTime && value instanceof String text && isRealDay(text) ? timestamp(sql, rows, index, column) : value;
    }

    private static String timestamp(SqlSession sql, ResultSet rows, int index, Column column) throws SQLException {
        // The driver's text has passed through the host's zone, which may skip an hour.
        GregorianCalendar utc = GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC));
        LocalDateTime time =
                LocalDateTime.ofInstant(rows.getTimestamp(index, utc).toInstant(), ZoneOffset.UTC);
        return column.kind() == Column.Kind.INSTANT && sql.sessionZone() instanceof ZoneOffset offset
                ? ResultSetReader.instant(
                        time.atOffset(offset).atZoneSameInstant(sql.context().zone()))
                : ValueConverter.text(time);
    }

    /** The bundled driver gives a date such as 2026-03-00 only in its refusal of it. */
    private static @Nullable String date(ResultSet rows, int index) throws SQLException {
        try {
            return rows.getString(index);
        } catch (SQLException e) {
            return UNDECODED_DATE
                    .matcher(SqlErrorClassifier.words(e).toString())
                    .results()
                    .findFirst()
                    .orElseThrow(() -> e)
                    .group(1);
        }
    }

    private static String time(Column column, Duration time) {
        Duration length = time.abs();
        String whole = String.format(
                Locale.ROOT, "%02d:%02d:%02d", length.toHours(), length.toMinutesPart(), length.toSecondsPart());
        String nanos = String.format(Locale.ROOT, ".%09d", length.toNanosPart());
        String fraction = column.scale() == 0 ? "" : StringUtils.left(nanos, column.scale() + 1);
        return (time.isNegative() ? "-" : "") + whole + fraction;
    }

    private static boolean isRealDay(String time) {
        try {
            LocalDate.parse(StringUtils.substringBefore(time, ' '));
            return true;
        } catch (DateTimeException suchAsAZeroMonth) {
            return false;
        }
    }

    /** The server widens a float to a double, and shows that to the column's scale. */
    private static BigDecimal asShown(Column column, BigDecimal number) {
        BigDecimal held = column.size() == Float.SIZE
                ? new BigDecimal(NumberOutput.toString((double) Float.parseFloat(number.toString()), true))
                : number;
        return held.setScale(column.scale(), RoundingMode.HALF_EVEN);
    }

    static Object cell(Column column, Object value, ZoneId zone) {
        if (value instanceof String text
                && (column.kind() == Column.Kind.DATE
                        ? ZERO_DATE.matcher(text).matches()
                        : column.jdbcType() == Types.TIMESTAMP
                                && ZERO_TIME.matcher(text).matches())) {
            // The server's sql_mode says whether it takes them.
            ValueConverter.requireFraction(text, column.scale());
            return text;
        }
        if (column.size() == Float.SIZE && isScaledFloat(column)) {
            BigDecimal number = ValueConverter.withScale(ValueConverter.number(value), column.scale());
            if (!Float.isFinite(Float.parseFloat(number.toString()))
                    || asShown(column, number).compareTo(number) != 0) {
                throw ValueConverter.tooManyDigits();
            }
            return number;
        }
        if (column.typeName().equalsIgnoreCase("year")) {
            return year(Values.text(value));
        }
        Object cell = ValueConverter.convert(column, value, zone);
        return cell instanceof BigDecimal number && isScaledFloat(column)
                ? ValueConverter.withScale(number, column.scale())
                : cell;
    }

    /** The server would make 2026 of 26, and 2000 of a single zero. */
    private static String year(String text) {
        if (!text.matches("0|\\d{4}")) {
            throw new RecordException("sql.not-year-four-digits");
        }
        return StringUtils.leftPad(text, 4, '0');
    }

    static Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        if (cell == null) {
            // Some servers would store the present time.
            return Optional.of(Message.of("sql.may-not-null"))
                    .filter(any -> column.kind() == Column.Kind.INSTANT && !column.nullable());
        }
        String type = table.declared(column).type();
        if (cell instanceof BigDecimal number && column.kind() == Column.Kind.FLOAT && type.contains(",0)")) {
            return Optional.of(ValueConverter.ROUNDED)
                    .filter(any -> number.stripTrailingZeros().scale() > 0);
        }
        if (!(cell instanceof String text)) {
            return Optional.empty();
        }
        if (type.startsWith("enum(") || type.startsWith("set(")) {
            return Optional.of(Message.of("sql.not-among-values-column")).filter(any -> !isListed(type, text));
        }
        boolean losesSpaces = text.endsWith(" ")
                && (type.startsWith("char(")
                        || text.getBytes(UTF_8).length > TEXT_BYTES.getOrDefault(type, Integer.MAX_VALUE));
        return Optional.of(ValueConverter.LOSES_SPACES).filter(any -> losesSpaces);
    }

    /** The server would also take another letter case, and a number as a place in the list. */
    private static boolean isListed(String type, String text) {
        List<String> members = MEMBER.matcher(type)
                .results()
                .map(member -> member.group(1).replace("''", "'").translateEscapes())
                .toList();
        return type.startsWith("set(")
                ? text.isEmpty() || members.containsAll(List.of(text.split(",", -1)))
                : members.contains(text);
    }

    /** MySQL's JSON holds a number as a double unless it is a whole one of 64 bits. MariaDB's is declared as text. */
    static Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        if (column.kind() != Column.Kind.JSON || !table.declared(column).type().equals("json")) {
            return Optional.empty();
        }
        String json = ValueConverter.text(cell);
        return Optional.of(ServerValueCheck.ofNumbers("cast(? as json)", json))
                .filter(any -> MORE_THAN_A_DOUBLE_KEEPS.matcher(json).find());
    }
}
