package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Trino and Presto. What a table can do depends on its catalog, so MERGE is tried and a refusal is heeded. */
final class TrinoDialect extends LakeDialect {
    private static final String OLD = "_bactrian_old";
    /** Codes below this are the user's errors; the rest are the cluster's. */
    private static final int FIRST_SERVER_ERROR = 0x1_0000;

    private static final Set<Integer> SYNTAX_OR_NOT_SUPPORTED = Set.of(1, 13);

    @Override
    void begin(SqlSession sql) throws SQLException {
        // The driver connects only when it is first used.
        sql.texts("select 1", 1);
    }

    @Override
    SqlErrorClassifier.Blame blame(SQLException error) {
        if (String.valueOf(error.getMessage()).contains("Authentication failed")) {
            return SqlErrorClassifier.Blame.LOGIN;
        }
        return error.getErrorCode() >= FIRST_SERVER_ERROR ? SqlErrorClassifier.Blame.PASSING : super.blame(error);
    }

    @Override
    boolean isMissingTable(SQLException error) {
        return String.valueOf(error.getMessage()).matches("(?s).*Table .* does not exist.*");
    }

    /** A crash in the middle of a swap leaves the table under its other name. */
    @Override
    Optional<Table> describe(SqlSession sql, TableName name) throws SQLException {
        Optional<Table> table = super.describe(sql, name);
        if (table.isEmpty() && super.describe(sql, name.sibling(OLD)).isPresent()) {
            rename(sql, name.sibling(OLD), name);
            return super.describe(sql, name);
        }
        return table;
    }

    @Override
    String textType() {
        return "varchar";
    }

    @Override
    String textLiteral(String text) {
        return literal(text);
    }

    @Override
    String cast(String text, Column column) {
        return column.kind() == Column.Kind.JSON ? "json_parse(" + text + ")" : super.cast(text, column);
    }

    @Override
    String relation(List<List<String>> literals, List<String> names) {
        String rows = commaList(literals, row -> "row(" + String.join(", ", row) + ")");
        return "(values " + rows + ") as r (" + String.join(", ", names) + ")";
    }

    @Override
    void create(SqlSession sql, TableName name, Map<String, String> types, List<String> key, String mark)
            throws SQLException {
        sql.execute(
                "create table " + quote(name) + " (" + declarations(types, List.of()) + ") comment " + comment(mark));
    }

    /** Retyping copies the table, which is too dear for a column that is merely empty. */
    @Override
    boolean canRetype(Column column) {
        return column.kind() != Column.Kind.TEXT;
    }

    @Override
    void retype(SqlSession sql, Table table, Column column, String type) throws SQLException {
        String cast = "cast(" + quote(column.name()) + " as " + type + ")";
        String columns = commaList(table.columns(), each -> each.equals(column) ? cast : quote(each.name()));
        rebuild(sql, table, "select " + columns + " from " + quote(table.name()));
    }

    @Override
    boolean upsert(SqlSession sql, RowBatch lines) throws SQLException {
        if (merged(sql, merge(lines, insertFromV(lines.columns())))) {
            return true;
        }
        if (lines.table().mark().isPresent()) {
            rebuild(sql, lines.table(), upserted(lines));
        }
        return lines.table().mark().isPresent();
    }

    private String insertFromV(List<Column> columns) {
        return "insert (" + names(columns) + ") values (" + commaList(columns, column -> "v." + quote(column.name()))
                + ")";
    }

    private static boolean merged(SqlSession sql, String merge) throws SQLException {
        try {
            sql.execute(merge);
            return true;
        } catch (SQLException e) {
            if (SYNTAX_OR_NOT_SUPPORTED.contains(e.getErrorCode())) {
                return false;
            }
            throw e;
        }
    }

    private void rebuild(SqlSession sql, Table table, String rows) throws SQLException {
        TableName stage = table.name().sibling(NEW);
        sql.execute("drop table if exists " + quote(stage));
        createAs(sql, table, stage, rows);
        swapNames(sql, table.name(), stage);
    }

    private void createAs(SqlSession sql, Table table, TableName name, String rows) throws SQLException {
        sql.execute("create table " + quote(name) + " (" + names(table.columns()) + ")"
                + table.mark().map(mark -> " comment " + comment(mark)).orElse("") + " as " + rows);
    }

    @Override
    void createStage(SqlSession sql, Table table, TableName stage) throws SQLException {
        createAs(sql, table, stage, "select * from " + quote(table.name()) + " with no data");
    }

    /** One MERGE: a single extra row matches, and so deletes, every old row, and the stage's rows match none. */
    @Override
    void swap(SqlSession sql, Table table, TableName stage) throws SQLException {
        String rows = "select false as bactrian_wipe, * from " + quote(stage) + " union all select true"
                + ", null".repeat(table.columns().size());
        String merge = "merge into " + quote(table.name()) + " as t using (" + rows
                + ") as v on v.bactrian_wipe when matched then delete"
                + " when not matched and not v.bactrian_wipe then " + insertFromV(table.columns());
        if (merged(sql, merge)) {
            return;
        }
        if (table.mark().isEmpty()) {
            sql.execute("drop table " + quote(stage));
            throw SqlErrorClassifier.of(Message.of("sql.catalog-cannot-replace-rows", table.name()));
        }
        swapNames(sql, table.name(), stage);
    }

    private void swapNames(SqlSession sql, TableName name, TableName stage) throws SQLException {
        TableName old = name.sibling(OLD);
        sql.execute("drop table if exists " + quote(old));
        rename(sql, name, old);
        rename(sql, stage, name);
        sql.execute("drop table " + quote(old));
    }

    private void rename(SqlSession sql, TableName from, TableName to) throws SQLException {
        sql.execute("alter table " + quote(from) + " rename to " + quote(to));
    }

    @Override
    boolean neverRan(SQLException error) {
        return error.getErrorCode() > 0 && error.getErrorCode() < FIRST_SERVER_ERROR;
    }
}
