package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** SQLite stores anything in any column and converts what it can, so the declared types are enforced here. */
final class SqliteDialect extends TransactionalDialect {
    private static final Pattern SIZES = Pattern.compile("\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9}))?");
    private static final int DOUBLE_DIGITS = 15;

    @Override
    Map<String, String> driverDefaults(Duration timeout) {
        return Map.of("busy_timeout", Long.toString(timeout.toMillis()), "foreign_keys", "true");
    }

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        return switch (error.getErrorCode()) {
            // Busy, locked, I/O, full.
            case 5, 6, 10, 13 -> SqlErrorClassifier.Blame.PASSING;
            // Too big, constraint, mismatch.
            case 18, 19, 20 -> SqlErrorClassifier.Blame.ROW;
            default -> super.blame(error);
        };
    }

    @Override
    String fold(String name) {
        return name;
    }

    @Override
    Optional<Table> describe(SqlSession sql, TableName name) throws SQLException {
        String query = "select name, type, \"notnull\" from pragma_table_info(" + literal(name.last()) + ")";
        List<Column> columns = sql.query(
                query, SqlSession.eachRow(row -> column(row.getString(1), row.getString(2), !row.getBoolean(3))));
        return columns.isEmpty()
                ? Optional.empty()
                : Optional.of(new Table(name, columns, definition(sql, name), Map.of()));
    }

    /** In the order of SQLite's own rules for a column's affinity. */
    private static Column column(String name, String declared, boolean nullable) {
        String type = declared.toUpperCase(Locale.ROOT);
        int jdbcType = Stream.of(
                        Map.entry("INT", Types.BIGINT),
                        Map.entry("CHAR|CLOB|TEXT|JSON", Types.VARCHAR),
                        Map.entry("BLOB|^$|^ANY$", Types.OTHER),
                        Map.entry("REAL|FLOA|DOUB", Types.DOUBLE),
                        Map.entry("BOOL", Types.BOOLEAN),
                        Map.entry("DATETIME|TIMESTAMP", Types.TIMESTAMP),
                        Map.entry("DATE", Types.DATE),
                        Map.entry("DEC|NUM", Types.DECIMAL))
                .filter(rule -> Pattern.compile(rule.getKey()).matcher(type).find())
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Types.JAVA_OBJECT);
        Optional<MatchResult> sizes = SIZES.matcher(type).results().findFirst();
        int scale = sizes.map(size -> size.group(2)).map(Integer::valueOf).orElse(jdbcType == Types.TIMESTAMP ? 9 : 0);
        int precision =
                sizes.map(size -> Integer.valueOf(size.group(1))).orElse(jdbcType == Types.DOUBLE ? DOUBLE_DIGITS : 0);
        return Column.of(name, declared, jdbcType, precision, scale, nullable);
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return String.valueOf(error.getMessage()).contains("no such table");
    }

    @Override
    String definition(SqlSession sql, TableName name) throws SQLException {
        return sql.firstText("select sql from sqlite_master where name = " + literal(name.last()) + " collate nocase");
    }

    /** A decimal is kept as text, since SQLite has only floating point. */
    @Override
    String type(InferredColumnType need, int keyColumns) {
        return switch (need.kind()) {
            case BOOLEAN -> "BOOLEAN";
            case INTEGER -> "BIGINT";
            default -> "TEXT";
        };
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        sql.execute("create table " + quote(name) + " (/* " + comment(mark) + " */ " + declarations(types, key) + ")");
    }

    /** SQLite cannot alter a column, so the table is made again, with its indexes and triggers. */
    @Override
    void retype(SqlSession sql, Table table, Column column, String type) throws SQLException {
        String name = quote(table.name());
        String declared = quote(column.name()) + " ";
        List<String> extras = sql.texts(
                "select sql from sqlite_master where type in ('index', 'trigger') and sql is not null and tbl_name = "
                        + literal(table.name().last()) + " collate nocase",
                1);
        // Dropping it would otherwise delete the rows that refer to it.
        sql.execute("pragma foreign_keys = off");
        sql.inTransaction(() -> {
            sql.execute("create temp table bactrian_rows as select * from " + name);
            sql.execute("drop table " + name);
            sql.execute(table.definition().replace(declared + column.typeName(), declared + type));
            sql.execute("insert into " + name + " select * from bactrian_rows");
            sql.execute("drop table bactrian_rows");
            for (String extra : extras) {
                sql.execute(extra);
            }
        });
        sql.execute("pragma foreign_keys = on");
    }

    /** Unless a column's affinity is text or none, whatever looks like a number is stored as an integer or a float. */
    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        if (cell instanceof BigDecimal number
                && column.kind() == Column.Kind.DECIMAL
                && !isLong(number)
                && number.stripTrailingZeros().precision() > DOUBLE_DIGITS) {
            return Optional.of(Message.of("sql.sqlite-would-round-digits", DOUBLE_DIGITS));
        }
        boolean converts = column.jdbcType() == Types.JAVA_OBJECT || column.kind() == Column.Kind.JSON;
        return converts
                        && cell instanceof String text
                        && text.matches("\\s*[+-]?[\\d.]+([eE][+-]?\\d+)?\\s*")
                        && !text.matches("0|-?[1-9]\\d{0,17}")
                ? Optional.of(Message.of("sql.sqlite-would-turn-into"))
                : Optional.empty();
    }

    private static boolean isLong(BigDecimal number) {
        return number.stripTrailingZeros().scale() <= 0 && number.toBigInteger().bitLength() < Long.SIZE;
    }

    @Override
    void bind(SqlSession sql, PreparedStatement statement, int index, @Nullable Object cell, int jdbcType)
            throws SQLException {
        if (cell instanceof BigDecimal number && isLong(number)) {
            statement.setLong(index, number.longValue());
        } else {
            Object sent = cell == null || cell instanceof Boolean ? cell : ValueConverter.text(cell);
            super.bind(sql, statement, index, sent, jdbcType);
        }
    }

    @Override
    String equalsParameter(Table table, Column column) {
        String plain = super.equalsParameter(table, column);
        return column.kind() == Column.Kind.TEXT ? plain + " and " + plain + " collate binary" : plain;
    }

    /** A table's own ON CONFLICT REPLACE would delete another key's row, and IGNORE would drop this one. */
    @Override
    String verbSuffix() {
        return " or abort";
    }

    /** SQLite runs in this process, so no write outlives its call. */
    @Override
    boolean awaitWriters(SqlSession sql, Table table) {
        return true;
    }
}
