package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.Window;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What differs between databases. The methods here are standard SQL; each dialect overrides what it must. */
abstract class Dialect {
    static Dialect of(String scheme) {
        return switch (scheme) {
            case "postgresql" -> new PostgresDialect();
            case "mysql", "mariadb" -> new MySqlDialect();
            case "sqlite" -> new SqliteDialect();
            case "hive2" -> new HiveDialect();
            case "trino", "presto" -> new TrinoDialect();
            case "sqlserver" -> new SqlServerDialect();
            case "oracle" -> new OracleDialect();
            default -> new GenericDialect();
        };
    }

    /** Driver properties that the user's own override. */
    Map<String, String> driverDefaults(Duration timeout) {
        return Map.of();
    }

    Connection connect(DriverLoader.Choice driver, Properties properties) throws SQLException {
        return driver.connect(properties);
    }

    /** What to change, if the error is a refusal to connect that no retry will mend. */
    Optional<Message> connectionCure(SQLException error) {
        return Optional.of(Message.of("sql.server-certificate-not-trusted-name"))
                .filter(any -> SqlErrorClassifier.isUntrustedCertificate(error));
    }

    /** Nothing if an ordinary user cannot ask. */
    Optional<Boolean> isEncrypted(SqlSession sql) throws SQLException {
        return Optional.empty();
    }

    /** Sets a new session to the project's zone, and to refusing what does not fit. */
    void begin(SqlSession sql) throws SQLException {}

    /** Readies a session for a source's query. */
    void beginQuery(SqlSession sql) throws SQLException {}

    /** Readies a session for a query over this window, and gives the bounds that are sure to select all of it. */
    Window boundsFor(SqlSession sql, Window window, String query) throws SQLException {
        return window;
    }

    /** Whether a source's query is prepared even if it has no parameters. */
    boolean preparesEveryQuery() {
        return false;
    }

    SqlErrorClassifier.Blame blame(SQLException error) {
        return SqlErrorClassifier.blame(error);
    }

    /** The name that unquoted SQL would look for. */
    String fold(String name) {
        return name.toLowerCase(Locale.ROOT);
    }

    /** The shortest limit among the databases is PostgreSQL's, which cuts a longer name without a word. */
    boolean canName(String column) {
        return !column.isBlank()
                && column.equals(column.strip())
                && column.getBytes(UTF_8).length < 64
                && column.codePoints().noneMatch(Character::isISOControl);
    }

    String quote(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    final String quote(TableName name) {
        return name.map(this::quote).toString();
    }

    final String names(List<Column> columns) {
        return commaList(columns, column -> quote(column.name()));
    }

    static <T> String commaList(Collection<T> items, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(", "));
    }

    static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    /** Nothing if there is no such table. */
    Optional<Table> describe(SqlSession sql, TableName name) throws SQLException {
        List<Column> columns;
        try {
            columns = sql.columns("select " + allColumns(sql, name) + " from " + quote(name) + " where 1 = 0");
        } catch (SQLException e) {
            if (isMissingTable(e)) {
                return Optional.empty();
            }
            throw e;
        }
        return Optional.of(new Table(name, corrected(sql, columns), definition(sql, name), declaredTypes(sql, name)));
    }

    String allColumns(SqlSession sql, TableName name) throws SQLException {
        return "*";
    }

    /** How a column is named in a select list. */
    String selectItem(String column, CatalogColumnType declared) {
        return quote(column);
    }

    /** What to do, if the driver broke on a query's result. */
    Optional<Message> queryCure(RuntimeException failure) {
        return Optional.empty();
    }

    final List<Column> corrected(SqlSession sql, List<Column> columns) throws SQLException {
        List<Column> all = new ArrayList<>();
        for (Column column : columns) {
            all.add(corrected(sql, column));
        }
        return all;
    }

    /** The column as it is, where the driver reports it otherwise. */
    Column corrected(SqlSession sql, Column column) throws SQLException {
        return column;
    }

    Map<String, CatalogColumnType> declaredTypes(SqlSession sql, TableName name) throws SQLException {
        return Map.of();
    }

    abstract boolean isMissingTable(SQLException error);

    /** A text in which the mark of a table of our own can be found. */
    abstract String definition(SqlSession sql, TableName name) throws SQLException;

    /** @param keyColumns how many columns the key has, if this is one of them; else 0 */
    abstract String type(InferredColumnType need, int keyColumns);

    /** The type of a new text column that is no key, in a table of so many columns. */
    String newTextType(int columns, List<Object> values) {
        return type(InferredColumnType.TEXT, 0);
    }

    /** Present if {@link #newTextType} made the column too narrow for these values. */
    Optional<String> widerTextType(Table table, Column column, List<Object> values) {
        return Optional.empty();
    }

    /** Whether {@link #widerTextType} must see every batch. */
    boolean hasNarrowText(Table table) {
        return false;
    }

    /** Whether a table was not created or altered because its rows would be too wide. */
    boolean isTableFull(SQLException error) {
        return false;
    }

    /** @param types by column name, in order */
    abstract void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException;

    final String declarations(Map<String, String> types, List<String> key) {
        String columns = commaList(types.entrySet(), column -> quote(column.getKey()) + " " + column.getValue());
        return key.isEmpty() ? columns : columns + ", " + primaryKey(key);
    }

    final String primaryKey(List<String> key) {
        return key.stream().map(this::quote).collect(Collectors.joining(", ", "primary key (", ")"));
    }

    static String comment(String mark) {
        return literal("Created by Bactrian, which adds columns and widens types while this mark stays: " + mark);
    }

    void addColumns(SqlSession sql, Table table, Map<String, String> types) throws SQLException {
        for (Map.Entry<String, String> column : types.entrySet()) {
            addColumn(sql, table, column.getKey(), column.getValue());
        }
    }

    void addColumn(SqlSession sql, Table table, String column, String type) throws SQLException {
        sql.execute("alter table " + quote(table.name()) + " add column " + quote(column) + " " + type);
    }

    boolean canRetype(Column column) {
        return true;
    }

    abstract void retype(SqlSession sql, Table table, Column column, String type) throws SQLException;

    @Nullable
    Object read(SqlSession sql, ResultSet rows, int index, Column column) throws SQLException {
        return ResultSetReader.value(rows, index, column, sql.context().zone());
    }

    final Row readRow(SqlSession sql, ResultSet rows, List<Column> columns) throws SQLException {
        Row row = Row.of(Map.of());
        for (int index = 0; index < columns.size(); index++) {
            row.fields().put(columns.get(index).name(), read(sql, rows, index + 1, columns.get(index)));
        }
        return row;
    }

    /** @throws RecordException naming the column, its type and the value */
    final @Nullable Object cell(Column column, @Nullable Object value, ZoneId zone) {
        try {
            return value == null ? null : convert(column, value, zone);
        } catch (RecordException e) {
            throw ValueConverter.misfit(column, value, e.reason());
        }
    }

    /** @throws RecordException saying only why it does not fit */
    Object convert(Column column, Object value, ZoneId zone) {
        return ValueConverter.convert(column, value, zone);
    }

    /** Present if only the server can tell whether it would change the cell. */
    Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        return Optional.empty();
    }

    String selectValues(String expressions) {
        return "select " + expressions;
    }

    /** What stands for a parameter that the column is searched for. */
    String keyParameter(Table table, Column column) {
        return "?";
    }

    /** Whether a search failed because the column could not hold one of the keys. */
    boolean isIncomparableKey(SQLException error) {
        return false;
    }

    /** Why this database would change or refuse a cell that suits its column's type. */
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        return Optional.empty();
    }

    /** A query for the database's clock, in epoch seconds. */
    Optional<String> clock() {
        return Optional.empty();
    }

    /** Nothing if the value can be a bound parameter; else the literal that stands in for one. */
    Optional<String> inPlaceOfParameter(@Nullable Object cell) {
        return Optional.empty();
    }

    void bind(SqlSession sql, PreparedStatement statement, int index, @Nullable Object cell, int jdbcType)
            throws SQLException {
        if (cell == null) {
            statement.setNull(index, jdbcType);
        } else if (cell instanceof BigDecimal && (jdbcType == Types.REAL || jdbcType == Types.DOUBLE)) {
            // As a decimal, a very large or small one would be cut to the digits that a decimal has.
            String number = cell.toString();
            statement.setObject(
                    index, jdbcType == Types.REAL ? (Object) Float.valueOf(number) : Double.valueOf(number));
        } else {
            statement.setObject(index, cell);
        }
    }

    /** @param cells gives the cell for each place among the parameters */
    final SqlSession.Binder binder(SqlSession sql, List<Column> parameters, IntFunction<@Nullable Object> cells) {
        return statement -> {
            for (int index = 0; index < parameters.size(); index++) {
                int jdbcType = parameters.get(index).jdbcType();
                bind(sql, statement, index + 1, cells.apply(index), jdbcType);
            }
        };
    }

    abstract Writing writing(SqlSession sql);

    /** The way that rows get into a table. */
    interface Writing {
        /** The places in the batch of the rows that are there already, or that writing cannot double. */
        Set<Integer> existing(RowBatch lines) throws SQLException;

        /**
         * An outcome for each line, by its place in the batch.
         *
         * @throws SQLException only if nothing was written
         */
        Map<Integer, Outcome> write(List<RowBatch> groups) throws SQLException;

        /** All or nothing. The groups come one at a time, until there is none. */
        void replace(Table table, Supplier<Optional<RowBatch>> groups) throws SQLException;
    }
}
