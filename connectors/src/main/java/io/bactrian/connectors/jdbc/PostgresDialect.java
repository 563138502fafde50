package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.io.FileNotFoundException;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

final class PostgresDialect extends TransactionalDialect {
    @Override
    Map<String, String> driverDefaults(Duration timeout) {
        // Past the statements' own time-out, for a server that has gone silent.
        return Map.of(
                "reWriteBatchedInserts", "true",
                "socketTimeout", Long.toString(timeout.toSeconds() + 10),
                "ApplicationName", "Bactrian",
                "binaryTransfer", "false");
    }

    /** The driver translates its messages, but not the names in them. */
    @Override
    Optional<Message> connectionCure(SQLException error) {
        if (SqlErrorClassifier.state(error).startsWith("28") && SqlErrorClassifier.says(error, "pg_hba.conf")) {
            return Optional.of(Message.of("sql.allow-machine-ip-address-pg"));
        }
        if (SqlErrorClassifier.state(error).equals("08004") && SqlErrorClassifier.says(error, "SSL")) {
            return Optional.of(SqlErrorClassifier.NO_TLS);
        }
        if (SqlErrorClassifier.says(error, "PgjdbcHostnameVerifier")) {
            return Optional.of(Message.of("sql.server-certificate-another-host"));
        }
        return Optional.of(Message.of("sql.server-certificate-not-trusted-add"))
                .filter(any -> SqlErrorClassifier.isUntrustedCertificate(error)
                        || SqlErrorClassifier.isCausedBy(error, FileNotFoundException.class));
    }

    @Override
    Optional<Boolean> isEncrypted(SqlSession sql) throws SQLException {
        return Optional.of(sql.texts("select ssl from pg_stat_ssl where pid = pg_backend_pid()", 1)
                .contains("t"));
    }

    @Override
    void begin(SqlSession sql) throws SQLException {
        ZoneId zone = sql.context().zone().normalized();
        // As a plain name, an offset would be read with its sign turned round.
        sql.execute("set time zone "
                + (zone instanceof ZoneOffset offset
                        ? "interval '" + offset.getTotalSeconds() + " seconds'"
                        : literal(zone.getId())));
    }

    /** A trigger's exception and a key too long for its index are about the row too. */
    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        return Set.of("P0001", "54000").contains(SqlErrorClassifier.state(error))
                ? SqlErrorClassifier.Blame.ROW
                : super.blame(error);
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return SqlErrorClassifier.state(error).equals("42P01");
    }

    @Override
    Column corrected(SqlSession sql, Column column) throws SQLException {
        return PostgresValueConverter.corrected(sql, column);
    }

    @Override
    Map<String, CatalogColumnType> declaredTypes(SqlSession sql, TableName name) throws SQLException {
        String query =
                "select attname, format_type(atttypid, atttypmod) from pg_attribute where attnum > 0 and attrelid = ?::text::regclass";
        // Prepared, since every batch asks it.
        return sql.query(
                query,
                statement -> statement.setString(1, quote(name)),
                CatalogColumnType.byColumn(row -> new CatalogColumnType(row.getString(2), "")));
    }

    /** The declared types say all that decides what fits, and take one query. */
    @Override
    boolean stillHasColumnsOf(SqlSession sql, Table table) throws SQLException {
        return declaredTypes(sql, table.name())
                .entrySet()
                .containsAll(table.declaredTypes().entrySet());
    }

    /** Its comment, and then a line for each column of its primary key. */
    @Override
    String definition(SqlSession sql, TableName name) throws SQLException {
        String table = literal(quote(name)) + "::regclass";
        return sql.firstText("select concat(obj_description(" + table
                + ", 'pg_class'), (select string_agg(chr(10) || attname, '' order by array_position(conkey, attnum))"
                + " from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any(conkey) where conrelid = "
                + table + " and contype = 'p'))");
    }

    @Override
    String type(InferredColumnType need, int keyColumns) {
        return switch (need.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case JSON -> "jsonb";
            default -> "text";
        };
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        sql.inTransaction(() -> {
            sql.execute("create table " + quote(name) + " (" + declarations(types, key) + ")");
            sql.execute("comment on table " + quote(name) + " is " + comment(mark));
        });
    }

    @Override
    void retype(SqlSession sql, Table table, Column column, String type) throws SQLException {
        String name = quote(column.name());
        sql.execute("alter table " + quote(table.name()) + " alter column " + name + " type " + type + " using " + name
                + "::text::" + type);
    }

    @Override
    @Nullable
    Object read(SqlSession sql, ResultSet rows, int index, Column column) throws SQLException {
        return PostgresValueConverter.read(rows, index, column, sql.context().zone());
    }

    @Override
    Object convert(Column column, Object value, ZoneId zone) {
        return PostgresValueConverter.cell(column, value, zone);
    }

    @Override
    Optional<ServerValueCheck> serverCheck(Table table, Column column, Object cell) {
        return PostgresValueConverter.serverCheck(table, column, cell);
    }

    /** Text that is no uuid, or that the database's encoding lacks. */
    @Override
    boolean isIncomparableKey(SQLException error) {
        return Set.of("22P02", "22P05", "22021").contains(SqlErrorClassifier.state(error));
    }

    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        return cell instanceof String text && text.indexOf(0) >= 0
                ? Optional.of(Message.of("sql.postgresql-cannot-store-nul"))
                : Optional.empty();
    }

    @Override
    Optional<String> clock() {
        return Optional.of("select floor(extract(epoch from now()))");
    }

    /** With no type, so that the server reads it as the column's: a uuid, an enum, jsonb. */
    @Override
    void bind(SqlSession sql, PreparedStatement statement, int index, @Nullable Object cell, int jdbcType)
            throws SQLException {
        statement.setObject(index, cell == null ? null : ValueConverter.text(cell), Types.OTHER);
    }

    /** The first half uses the index.  */
    @Override
    String equalsParameter(Table table, Column column) {
        String plain = super.equalsParameter(table, column);
        return mayIgnoreCase(column) ? plain + " and " + quote(column.name()) + "::text collate \"C\" = ?" : plain;
    }

    /** Whether its own equality may take a for A. */
    boolean mayIgnoreCase(Column column) {
        return (column.kind() == Column.Kind.TEXT && !column.isPadded())
                || column.typeName().contains("citext");
    }

    /** Only in our own tables: in another's, a column that we do not map might refuse the insert half. */
    @Override
    Optional<String> upsertClause(RowBatch lines) {
        List<String> primaryKey = lines.table().definition().lines().skip(1).toList();
        if (lines.table().mark().isEmpty()
                || !primaryKey.equals(lines.keys().stream().map(Column::name).toList())) {
            return Optional.empty();
        }
        String updates =
                commaList(lines.others(), column -> quote(column.name()) + " = excluded." + quote(column.name()));
        return Optional.of(" on conflict (" + names(lines.keys()) + ") do "
                + (updates.isEmpty() ? "nothing" : "update set " + updates));
    }

    @Override
    boolean hasBulkPath() {
        return true;
    }

    @Override
    void load(SqlSession sql, RowBatch lines, boolean allNew) throws SQLException {
        new PostgresBulkWriter(this, sql, lines).write(allNew);
    }

    /** A deferred constraint would otherwise fail the commit, and with it the whole batch. */
    @Override
    void beginTransaction(SqlSession sql, Table table) throws SQLException {
        sql.execute("set constraints all immediate");
    }

    @Override
    boolean awaitWriters(SqlSession sql, Table table) throws SQLException {
        sql.connection().setAutoCommit(false);
        boolean ended = sql.succeeds("set local lock_timeout = '" + SECONDS_FOR_WRITERS + "s'")
                && sql.succeeds("lock table " + quote(table.name()) + " in share mode");
        sql.rollBack();
        sql.connection().setAutoCommit(true);
        return ended;
    }
}
