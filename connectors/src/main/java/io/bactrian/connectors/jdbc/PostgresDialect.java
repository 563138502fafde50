package io.bactrian.connectors.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.copy.CopyIn;

final class PostgresDialect extends TransactionalDialect {
    @Override
    Map<String, String> driverDefaults(Duration timeout) {
        // Past the statements' own time-out, for a server that has gone silent.
        return Map.of(
                "reWriteBatchedInserts",
                "true",
                "socketTimeout",
                Long.toString(timeout.toSeconds() + 10),
                "ApplicationName",
                "Bactrian",
                "binaryTransfer",
                "false");
    }

    @Override
    void begin(Sql sql) throws SQLException {
        ZoneId zone = sql.site().zone().normalized();
        // As a plain name, an offset would be read with its sign turned round.
        sql.execute("set time zone "
                + (zone instanceof ZoneOffset offset
                        ? "interval '" + offset.getTotalSeconds() + " seconds'"
                        : literal(zone.getId())));
    }

    /** A trigger's exception and a key too long for its index are about the row too. */
    @Override
    Errors.Blame blame(SQLException error) {
        return Set.of("P0001", "54000").contains(Errors.state(error)) ? Errors.Blame.ROW : super.blame(error);
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return Errors.state(error).equals("42P01");
    }

    /** Its comment, and then a line for each column of its primary key. */
    @Override
    String definition(Sql sql, TableName name) throws SQLException {
        String table = literal(quote(name)) + "::regclass";
        return sql.texts(
                        "select concat(obj_description(" + table
                                + ", 'pg_class'), (select string_agg(chr(10) || attname, '' order by array_position(conkey, attnum))"
                                + " from pg_constraint join pg_attribute on attrelid = conrelid and attnum = any(conkey) where conrelid = "
                                + table + " and contype = 'p'))",
                        1)
                .get(0);
    }

    @Override
    String type(Need need, int keyColumns) {
        return switch (need.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            case DECIMAL -> "numeric";
            case JSON -> "jsonb";
            default -> "text";
        };
    }

    @Override
    void create(Sql sql, TableName name, Map<String, String> types, List<String> key, String mark) throws SQLException {
        sql.inTransaction(() -> {
            sql.execute("create table " + quote(name) + " (" + declarations(types, key) + ")");
            sql.execute("comment on table " + quote(name) + " is " + comment(mark));
        });
    }

    @Override
    void retype(Sql sql, Table table, Column column, String type) throws SQLException {
        String name = quote(column.name());
        sql.execute("alter table " + quote(table.name()) + " alter column " + name + " type " + type + " using " + name
                + "::text::" + type);
    }

    @Override
    Optional<String> objection(Table table, Column column, @Nullable Object cell) {
        return cell instanceof String text && text.indexOf(0) >= 0
                ? Optional.of("PostgreSQL cannot store the NUL character")
                : Optional.empty();
    }

    @Override
    Optional<String> clock() {
        return Optional.of("select floor(extract(epoch from now()))");
    }

    /** With no type, so that the server reads it as the column's: a uuid, an enum, jsonb. */
    @Override
    void bind(PreparedStatement statement, int index, @Nullable Object cell, int jdbcType) throws SQLException {
        statement.setObject(index, cell == null ? null : Fit.text(cell), Types.OTHER);
    }

    /** Only in our own tables: in another's, a column that we do not map might refuse the insert half. */
    @Override
    Optional<String> upsertClause(Lines lines) {
        List<String> primaryKey = lines.table().definition().lines().skip(1).toList();
        if (lines.table().mark().isEmpty()
                || !primaryKey.equals(lines.keys().stream().map(Column::name).toList())) {
            return Optional.empty();
        }
        String updates = lines.others().stream()
                .map(column -> quote(column.name()) + " = excluded." + quote(column.name()))
                .collect(Collectors.joining(", "));
        return Optional.of(" on conflict (" + names(lines.keys()) + ") do "
                + (updates.isEmpty() ? "nothing" : "update set " + updates));
    }

    @Override
    boolean load(Sql sql, Lines lines) throws SQLException {
        StringBuilder csv = new StringBuilder();
        for (Lines.Line line : lines.lines()) {
            for (Object cell : line.cells()) {
                // Only an unquoted nothing is null.
                if (cell != null) {
                    csv.append('"').append(Fit.text(cell).replace("\"", "\"\"")).append('"');
                }
                csv.append(',');
            }
            csv.setCharAt(csv.length() - 1, '\n');
        }
        byte[] bytes = csv.toString().getBytes(UTF_8);
        CopyIn copy = sql.connection()
                .unwrap(PGConnection.class)
                .getCopyAPI()
                .copyIn("copy " + quote(lines.table().name()) + " (" + names(lines.columns())
                        + ") from stdin (format csv)");
        copy.writeToCopy(bytes, 0, bytes.length);
        copy.endCopy();
        return true;
    }

    /** A deferred constraint would otherwise fail the commit, and with it the whole batch. */
    @Override
    void beginTransaction(Sql sql, Table table) throws SQLException {
        sql.execute("set constraints all immediate");
    }
}
