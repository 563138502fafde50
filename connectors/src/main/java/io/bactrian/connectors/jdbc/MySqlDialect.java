package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.Window;
import io.bactrian.transforms.message.Message;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** MySQL and MariaDB.  */
final class MySqlDialect extends TransactionalDialect {
    private static final int NO_SUCH_TABLE = 1146;
    /** A key with a character that its column's character set lacks. */
    private static final Set<Integer> INCOMPARABLE = Set.of(1267, 1270, 1271, 3854, 3988);
    /** Too wide, truncated, no default, bad value, no partition, failed check: errors of a row that have no SQLSTATE to say so. */
    private static final Set<Integer> ROW_ERRORS = Set.of(1118, 1265, 1300, 1364, 1366, 1526, 3819);
    /** Too many columns, and too wide a row. */
    private static final Set<Integer> TABLE_FULL = Set.of(1117, 1118);

    private static final int LOCK_WAIT = 1205;
    private static final int INDEX_CHARACTERS = 760;
    /** A little under the number of long texts that fit in a row. MariaDB counts each as half the bytes. */
    private static final int MOST_LONG_TEXTS = 180;
    /** MariaDB's and MySQL 8's that mind trailing spaces. Older servers have neither. */
    private static final List<String> EXACT_COLLATIONS = List.of("utf8mb4_nopad_bin", "utf8mb4_0900_bin");

    /** So many rows of this length stay well within the limits of a packet and of a statement's parameters. */
    private static final int ROWS_IN_AN_INSERT = 100;

    private static final int SHORT_ROW = 5000;
    private static final int FEW_COLUMNS = 300;

    private final MySqlTlsNegotiator tls = new MySqlTlsNegotiator();
    private volatile boolean mariaDb;

    @Override
    Map<String, String> driverDefaults(Duration timeout) {
        // Otherwise a 2 in a TINYINT(1) would be read as true, a YEAR as a date, and a FLOAT to six digits.
        return Map.of(
                "tinyInt1isBit", "false",
                "yearIsDateType", "false",
                "useServerPrepStmts", "true",
                "useCursorFetch", "true",
                "socketTimeout", Long.toString(timeout.plusSeconds(10).toMillis()));
    }

    @Override
    Connection connect(DriverLoader.Choice driver, Properties properties) throws SQLException {
        return tls.connect(driver, properties);
    }

    @Override
    Optional<Message> connectionCure(SQLException error) {
        return MySqlLoginCure.of(error);
    }

    @Override
    Optional<Boolean> isEncrypted(SqlSession sql) throws SQLException {
        return sql.texts("show session status like 'Ssl_cipher'", 2).stream()
                .findFirst()
                .map(cipher -> !cipher.isEmpty());
    }

    /** The zone is the project's present offset, in which each instant has one spelling. */
    @Override
    void begin(SqlSession sql) throws SQLException {
        mariaDb = sql.connection().getMetaData().getDatabaseProductVersion().contains("MariaDB");
        ZoneOffset offset = sql.context().zone().getRules().getOffset(Instant.now());
        sql.execute(
                "set sql_mode = concat_ws(',', nullif(@@sql_mode, ''), 'STRICT_ALL_TABLES', 'NO_AUTO_VALUE_ON_ZERO'),"
                        + " time_zone = " + literal(offset.getId().replace("Z", "+00:00")));
        sql.noteSessionZone(offset);
    }

    /** A query may compare times of any season. A server has names for zones only if someone has loaded them. */
    @Override
    void beginQuery(SqlSession sql) throws SQLException {
        String name = literal(sql.context().zone().getId());
        if (!sql.texts("select convert_tz(now(), '+00:00', " + name + ")", 1).contains("")) {
            sql.execute("set time_zone = " + name);
            sql.noteSessionZone(sql.context().zone());
        }
        super.beginQuery(sql);
    }

    /**
     * With no named zones the server reads both bounds at one offset when it compares a TIMESTAMP. That is the end's,
     * and where the clocks went back in the window, the start is moved so that no row is missed.
     */
    @Override
    Window boundsFor(SqlSession sql, Window window, String query) throws SQLException {
        ZoneRules rules = sql.context().zone().getRules();
        if (rules.isFixedOffset() || !(sql.sessionZone() instanceof ZoneOffset)) {
            return window;
        }
        ZoneOffset offset = rules.getOffset(window.end());
        sql.execute("set time_zone = " + literal(offset.getId().replace("Z", "+00:00")));
        sql.noteSessionZone(offset);
        int late = rules.getOffset(window.start()).getTotalSeconds() - offset.getTotalSeconds();
        String timestamps = "select column_name from information_schema.columns where data_type = 'timestamp'";
        boolean matters = late > 0
                && sql.texts(timestamps, 1).stream()
                        .map(column -> Pattern.compile("(?i)\\b" + Pattern.quote(column) + "\\b"))
                        .anyMatch(name -> name.matcher(query).find());
        return matters ? new Window(window.start().minusSeconds(late), window.end()) : window;
    }

    @Override
    boolean awaitWriters(SqlSession sql, Table table) throws SQLException {
        boolean ended = sql.succeeds("set lock_wait_timeout = " + SECONDS_FOR_WRITERS)
                && sql.succeeds("lock tables " + quote(table.name()) + " read");
        if (ended) {
            sql.execute("unlock tables");
        }
        sql.succeeds("set lock_wait_timeout = default");
        return ended;
    }

    /** Only a prepared statement's floats come whole. */
    @Override
    boolean preparesEveryQuery() {
        return true;
    }

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        int code = SqlErrorClassifier.code(error);
        if (code == LOCK_WAIT) {
            return SqlErrorClassifier.Blame.PASSING;
        }
        return ROW_ERRORS.contains(code) || INCOMPARABLE.contains(code)
                ? SqlErrorClassifier.Blame.ROW
                : super.blame(error);
    }

    @Override
    boolean isIncomparableKey(SQLException error) {
        return INCOMPARABLE.contains(SqlErrorClassifier.code(error));
    }

    @Override
    boolean isTableFull(SQLException error) {
        return TABLE_FULL.contains(SqlErrorClassifier.code(error));
    }

    /** Columns are found in any letter case, and tables as they are written. */
    @Override
    String fold(String name) {
        return name;
    }

    @Override
    boolean canName(String column) {
        return super.canName(column) && column.codePoints().allMatch(Character::isBmpCodePoint);
    }

    @Override
    String quote(String name) {
        return '`' + name.replace("`", "``") + '`';
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return error.getErrorCode() == NO_SUCH_TABLE;
    }

    @Override
    String definition(SqlSession sql, TableName name) throws SQLException {
        return sql.texts("show create table " + quote(name), 2).get(0);
    }

    @Override
    Column corrected(SqlSession sql, Column column) {
        return MySqlValueConverter.corrected(column);
    }

    @Override
    Map<String, CatalogColumnType> declaredTypes(SqlSession sql, TableName name) throws SQLException {
        return CatalogColumnType.byColumn(
                sql,
                "show full columns from " + quote(name),
                row -> new CatalogColumnType(row.getString(2), Objects.requireNonNullElse(row.getString(3), "")));
    }

    @Override
    String allColumns(SqlSession sql, TableName name) throws SQLException {
        return commaList(declaredTypes(sql, name).entrySet(), column -> selectItem(column.getKey(), column.getValue()));
    }

    /** The bundled driver breaks on a result that has one of MySQL's vectors. */
    @Override
    String selectItem(String column, CatalogColumnType declared) {
        return (declared.type().startsWith("vector") ? "cast(" + quote(column) + " as binary) as " : "")
                + quote(column);
    }

    @Override
    Optional<Message> queryCure(RuntimeException failure) {
        return Optional.of(Message.of("sql.driver-cannot-read-type"))
                .filter(any -> String.valueOf(failure.getMessage()).contains("org.mariadb.jdbc.client.DataType"));
    }

    /** JSON is kept as text, since MySQL's own type rounds its numbers. */
    @Override
    String type(InferredColumnType need, int keyColumns) {
        if (need.isDecimalWithin(35, 30)) {
            return "decimal(65, " + need.scale() + ")";
        }
        return switch (need.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            default -> keyColumns == 0 ? "longtext" : "varchar(" + Math.min(500, INDEX_CHARACTERS / keyColumns) + ")";
        };
    }

    @Override
    String newTextType(int columns, List<Object> values) {
        return columns > MOST_LONG_TEXTS * (mariaDb ? 2 : 1)
                ? MySqlWideRowColumn.SHORTEST.widenedFor(values).type()
                : super.newTextType(columns, values);
    }

    @Override
    Optional<String> widerTextType(Table table, Column column, List<Object> values) {
        return MySqlWideRowColumn.of(table.declared(column))
                .flatMap(now -> Optional.of(now.widenedFor(values)).filter(wider -> !wider.equals(now)))
                .map(MySqlWideRowColumn::type);
    }

    @Override
    boolean hasNarrowText(Table table) {
        return table.declaredTypes().values().stream()
                .anyMatch(type -> MySqlWideRowColumn.of(type).isPresent());
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        List<String> known = sql.texts("show collation like 'utf8mb4%bin'", 1);
        String collation =
                EXACT_COLLATIONS.stream().filter(known::contains).findFirst().orElse("utf8mb4_bin");
        sql.execute("create table " + quote(name) + " (" + declarations(types, key)
                + ") engine = InnoDB character set utf8mb4 collate " + collation + " comment " + comment(mark));
    }

    /** All or none. */
    @Override
    void addColumns(SqlSession sql, Table table, Map<String, String> types) throws SQLException {
        sql.execute("alter table " + quote(table.name()) + " add column (" + declarations(types, List.of()) + ")");
    }

    @Override
    void retype(SqlSession sql, Table table, Column column, String type) throws SQLException {
        sql.execute("alter table " + quote(table.name()) + " modify column " + quote(column.name()) + " " + type);
    }

    @Override
    Optional<String> clock() {
        return Optional.of("select unix_timestamp()");
    }

    @Override
    @Nullable
    Object read(SqlSession sql, ResultSet rows, int index, Column column) throws SQLException {
        return MySqlValueConverter.read(sql, rows, index, column);
    }

    @Override
    Object convert(Column column, Object value, ZoneId zone) {
        if (column.kind() == Column.Kind.JSON && !mariaDb) {
            JsonColumnConverter.requireDistinctNames(value);
        }
        return MySqlValueConverter.cell(column, value, zone);
    }

    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        return MySqlValueConverter.objection(table, column, cell);
    }

    @Override
    Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        return MySqlValueConverter.serverCheck(table, column, cell);
    }

    /** Times go as text, or the driver might move them from the JVM's zone to the session's. */
    @Override
    void bind(SqlSession sql, PreparedStatement statement, int index, @Nullable Object cell, int jdbcType)
            throws SQLException {
        Object local = cell instanceof OffsetDateTime time
                ? time.atZoneSameInstant(sql.sessionZone()).toLocalDateTime()
                : cell;
        Object sent = local instanceof LocalDateTime || local instanceof LocalDate ? ValueConverter.text(local) : local;
        super.bind(sql, statement, index, sent, jdbcType);
    }

    /** The first half uses the index. Under the usual collations it would take a for A as well. */
    @Override
    String equalsParameter(Table table, Column column) {
        String plain = super.equalsParameter(table, column);
        return column.kind() == Column.Kind.TEXT
                ? plain + " and cast(convert(" + quote(column.name()) + " using utf8mb4) as binary) = cast(? as binary)"
                : plain;
    }

    @Override
    void beginTransaction(SqlSession sql, Table table) throws SQLException {
        if (Pattern.compile("\\) ENGINE=(MyISAM|Aria|MEMORY|CSV|ARCHIVE)\\b")
                .matcher(table.definition())
                .find()) {
            throw SqlErrorClassifier.of(Message.of("sql.engine-no-transactions-failed", table.name()));
        }
    }

    /** The upsert fires on any unique index, and could overwrite another key's row. So the key must be the only one, and exact. */
    @Override
    Optional<String> upsertClause(RowBatch lines) {
        Table table = lines.table();
        String primaryKey = lines.keys().stream()
                .map(key -> quote(key.name()))
                .collect(Collectors.joining(",", "PRIMARY KEY (", ")"));
        boolean exact = lines.keys().stream()
                .allMatch(key -> key.kind() != Column.Kind.TEXT
                        || EXACT_COLLATIONS.contains(table.declared(key).collation()));
        if (table.mark().isEmpty()
                || !exact
                || !table.definition().contains(primaryKey)
                || table.definition().contains("UNIQUE KEY")) {
            return Optional.empty();
        }
        List<Column> set = lines.others().isEmpty() ? lines.keys() : lines.others();
        return Optional.of(" on duplicate key update "
                + commaList(set, column -> quote(column.name()) + " = values(" + quote(column.name()) + ")"));
    }

    @Override
    int rowsInAnInsert(RowBatch lines) {
        boolean small = lines.columns().size() <= FEW_COLUMNS
                && lines.lines().stream()
                        .allMatch(line -> line.cells().stream()
                                        .mapToInt(cell -> cell instanceof String text ? text.length() : 0)
                                        .sum()
                                <= SHORT_ROW);
        return small ? ROWS_IN_AN_INSERT : 1;
    }
}
