package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Values;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Array;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads PostgreSQL's own types and special values from their text, and writes them back as such. */
final class PostgresValueConverter {
    private static final String DAY = "\\d{4,7}-\\d\\d-\\d\\d";
    private static final String TIME = " \\d\\d:\\d\\d:\\d\\d(\\.\\d+)?";
    /** Infinite, before the year 1, or after 9999. */
    private static final String FAR = "-?infinity|(?=\\d{5}|.* BC)";

    private static final Pattern NOT_FINITE = Pattern.compile("NaN|-?Infinity");
    private static final Map<Column.Kind, Pattern> SPECIAL_VALUES = Map.of(
            Column.Kind.DECIMAL, NOT_FINITE,
            Column.Kind.FLOAT, NOT_FINITE,
            Column.Kind.DATE, Pattern.compile(FAR + DAY + "( BC)?"),
            Column.Kind.TIMESTAMP, Pattern.compile(FAR + DAY + TIME + "( BC)?"),
            Column.Kind.INSTANT, Pattern.compile(FAR + DAY + TIME + "[+-][\\d:]+( BC)?"));

    /** An array's type is named as its elements', after an underscore. */
    private static final Map<String, Integer> ELEMENT_TYPES = Map.of(
            "int2", Types.SMALLINT,
            "int4", Types.INTEGER,
            "int8", Types.BIGINT,
            "numeric", Types.NUMERIC,
            "float4", Types.REAL,
            "float8", Types.DOUBLE,
            "bytea", Types.BINARY,
            "date", Types.DATE,
            "time", Types.TIME,
            "timestamp", Types.TIMESTAMP);

    private static final Pattern ROUNDED_AS_DECLARED =
            Pattern.compile("_?(interval|timetz)|_(numeric|varchar|bpchar|time|timestamp|timestamptz)");
    /** They round the numbers inside them, or refuse a value with an error that is also a statement's. */
    private static final Pattern PARSED = Pattern.compile(
            "point|line|lseg|box|path|polygon|circle|tsvector|tsquery|jsonpath|hstore|ltree|aclitem|reg[a-z]+");

    private static final Pattern HOLDS_TIMES = Pattern.compile("_?(interval|timetz|ts(tz)?(multi)?range)|_time.*");
    private static final Pattern HOLDS_DAYS = Pattern.compile("_date|_?date(multi)?range");
    private static final Pattern NOT_MIDNIGHT = Pattern.compile("[ T][\\d:.]*[1-9][\\d.]*:|:[\\d:.]*[1-9]");
    private static final int MICRO_DIGITS = 6;
    private static final int NAME_BYTES = 63;
    /** The driver reads a negative scale as its 11 bits. */
    private static final int SCALES = 2048;

    private PostgresValueConverter() {}

    static Column corrected(SqlSession sql, Column column) throws SQLException {
        return switch (column.typeName()) {
            // The server's locale says how many decimals money has.
            case "money", "_money" ->
                column.withScale(Integer.parseInt(sql.firstText("select scale(0::money::numeric)")));
            case "oid", "xid", "cid" -> column.withKind(Column.Kind.INTEGER).asUnsigned(Integer.SIZE);
            case "bit" -> column.size() == 1 ? column : column.withKind(Column.Kind.OTHER);
            case "numeric", "_numeric" ->
                column.scale() > SCALES / 2 ? column.withScale(column.scale() - SCALES) : column;
            default -> column;
        };
    }

    private static Column element(Column array) {
        String type = array.typeName().replaceFirst("^_", "");
        Column element = Column.of(
                array.name(), type, ELEMENT_TYPES.getOrDefault(type, Types.OTHER), array.size(), array.scale(), true);
        return switch (type) {
            case "bool" -> element.withKind(Column.Kind.BOOLEAN);
            case "text", "varchar", "bpchar" -> element.withKind(Column.Kind.TEXT);
            case "money" -> element.withScale(array.scale());
            default -> element;
        };
    }

    static @Nullable Object read(ResultSet rows, int index, Column column, ZoneId zone) throws SQLException {
        boolean money = column.typeName().equals("money");
        if (!money && column.kind() != Column.Kind.INSTANT && column.kind() != Column.Kind.OTHER) {
            return ResultSetReader.value(rows, index, column, zone);
        }
        String text = rows.getString(index);
        if (text == null) {
            return null;
        }
        if (money) {
            BigDecimal amount = new BigDecimal(new BigInteger(StringUtils.getDigits(text)), column.scale());
            return StringUtils.containsAny(text, '-', '(') ? amount.negate() : amount;
        }
        if (column.kind() == Column.Kind.INSTANT) {
            return isSpecial(column, text)
                    ? text
                    : ResultSetReader.instant(
                            OffsetDateTime.parse(text.replace(' ', 'T')).atZoneSameInstant(zone));
        }
        if (column.jdbcType() != Types.ARRAY) {
            return column.typeName().equals("hstore") ? ResultSetReader.value(rows, index, column, zone) : text;
        }
        // A list cannot tell where an array starts counting, nor a row of JSON values from a JSON list.
        Column element = element(column);
        return !text.startsWith("{") || (element.kind() == Column.Kind.JSON && text.startsWith("{{"))
                ? text
                : items(rows.getArray(index), element, zone);
    }

    private static List<@Nullable Object> items(Array array, Column element, ZoneId zone) throws SQLException {
        List<@Nullable Object> items = new ArrayList<>();
        try (ResultSet rows = array.getResultSet()) {
            while (rows.next()) {
                boolean nested = rows.getMetaData().getColumnType(2) == Types.ARRAY;
                items.add(nested ? items(rows.getArray(2), element, zone) : read(rows, 2, element, zone));
            }
        }
        return items;
    }

    private static boolean isSpecial(Column column, String text) {
        Pattern special = SPECIAL_VALUES.get(column.kind());
        return special != null && special.matcher(text).matches();
    }

    static Object cell(Column column, Object value, ZoneId zone) {
        if (value instanceof String text && isSpecial(column, text)) {
            ValueConverter.requireFraction(text, column.scale());
            return text;
        }
        if (column.jdbcType() == Types.ARRAY && value instanceof List<?> items) {
            return arrayLiteral(element(column), items, zone);
        }
        if (column.typeName().equals("hstore") && value instanceof Map<?, ?> pairs) {
            return pairs.entrySet().stream()
                    .map(pair -> quoted(pair.getKey()) + "=>" + quoted(pair.getValue()))
                    .collect(Collectors.joining(","));
        }
        Object cell = ValueConverter.convert(column, value, zone);
        if (column.typeName().equals("jsonb")) {
            JsonColumnConverter.requireDistinctNames(value);
        } else if (cell instanceof String text) {
            requireUncut(column, text);
        }
        return cell instanceof Boolean flag && column.typeName().equals("bit") ? (flag ? "1" : "0") : cell;
    }

    private static void requireUncut(Column column, String text) {
        String type = column.typeName();
        if ((type.equals("name") && text.getBytes(UTF_8).length > NAME_BYTES)
                || (type.equals("char") && text.getBytes(UTF_8).length > 1)) {
            throw new RecordException("sql.it-has-bytes", text.getBytes(UTF_8).length);
        }
        if (column.kind() == Column.Kind.OTHER && HOLDS_TIMES.matcher(type).matches()) {
            ValueConverter.requireFraction(text, MICRO_DIGITS);
        }
        if (column.kind() == Column.Kind.OTHER
                && HOLDS_DAYS.matcher(type).matches()
                && NOT_MIDNIGHT.matcher(text).find()) {
            throw ValueConverter.losesTimeOfDay();
        }
    }

    private static String arrayLiteral(Column element, List<?> items, ZoneId zone) {
        return items.stream()
                .map(item -> item instanceof List<?> row && element.kind() != Column.Kind.JSON
                        ? arrayLiteral(element, row, zone)
                        : quoted(item == null ? null : cell(element, item, zone)))
                .collect(Collectors.joining(element.typeName().equals("box") ? ";" : ",", "{", "}"));
    }

    private static String quoted(@Nullable Object cell) {
        if (cell == null) {
            return "NULL";
        }
        String text = Values.wholeCharacters(ValueConverter.text(cell));
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        String type = column.typeName();
        if (type.equals("money")) {
            // In some locales a point sets off the thousands.
            return Optional.of(ServerValueCheck.that("?::money::numeric = ?::numeric", ValueConverter.text(cell)));
        }
        if (column.kind() != Column.Kind.OTHER) {
            return Optional.empty();
        }
        String declared = "?::" + table.declared(column).type();
        if (ROUNDED_AS_DECLARED.matcher(type).matches()) {
            return Optional.of(ServerValueCheck.that(declared + " = ?::" + type, ValueConverter.text(cell)));
        }
        boolean parsed = column.jdbcType() == Types.STRUCT
                || (column.jdbcType() == Types.ARRAY && element(column).kind() == Column.Kind.OTHER)
                || PARSED.matcher(type).matches();
        return parsed
                ? Optional.of(ServerValueCheck.ofNumbers(declared + "::text", ValueConverter.text(cell)))
                : Optional.empty();
    }
}
