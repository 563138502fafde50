package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A query engine over files: no transactions, no batches, and drivers that paste parameters into the SQL, not always
 * rightly. Values are written as literals here, and each statement stands or falls alone.
 */
abstract class LakeDialect extends Dialect {
    static final String NEW = "_bactrian_new";

    @Override
    final Writing writing(SqlSession sql) {
        return new LakeWriter(this, sql);
    }

    @Override
    final String type(InferredColumnType need, int keyColumns) {
        if (need.isDecimalWithin(28, 10)) {
            return "decimal(38, 10)";
        }
        return switch (need.kind()) {
            case BOOLEAN -> "boolean";
            case INTEGER -> "bigint";
            default -> textType();
        };
    }

    abstract String textType();

    abstract String textLiteral(String text);

    @Override
    final Optional<String> inPlaceOfParameter(@Nullable Object cell) {
        if (cell instanceof LocalDateTime) {
            return Optional.of("timestamp " + literal(ValueConverter.text(cell)));
        }
        return Optional.of(
                cell instanceof String text
                        ? textLiteral(text)
                        : "(" + (cell == null ? "null" : ValueConverter.text(cell)) + ")");
    }

    @Override
    String definition(SqlSession sql, TableName name) throws SQLException {
        return String.join("\n", sql.texts("show create table " + quote(name), 1));
    }

    @Override
    Optional<Message> objection(Table table, Column column, @Nullable Object cell) {
        if (cell == null) {
            return Optional.of(Message.of("sql.may-not-null")).filter(any -> !column.nullable());
        }
        return Optional.of(Message.of("sql.columns-type-cannot-written"))
                .filter(any ->
                        column.kind() == Column.Kind.OTHER && !column.typeName().equalsIgnoreCase("uuid"));
    }

    /** Turns an expression of text into the column's type. */
    String cast(String text, Column column) {
        return "cast(" + text + " as " + column.type() + ")";
    }

    /** A relation whose columns c0, c1 and so on hold these text literals. */
    abstract String relation(List<List<String>> literals, List<String> names);

    final String textOf(@Nullable Object cell) {
        return cell == null ? "cast(null as " + textType() + ")" : textLiteral(ValueConverter.text(cell));
    }

    /** A query that gives the lines, under their columns' names and in their types. */
    final String select(RowBatch lines) {
        List<String> names = new ArrayList<>();
        List<String> items = new ArrayList<>();
        for (Column column : lines.columns()) {
            String name = "c" + names.size();
            names.add(name);
            items.add(cast(name, column) + " as " + quote(column.name()));
        }
        List<List<String>> literals = lines.lines().stream()
                .map(line -> line.cells().stream().map(this::textOf).toList())
                .toList();
        return "select " + String.join(", ", items) + " from " + relation(literals, names);
    }

    final String sameKey(RowBatch lines) {
        return lines.keys().stream()
                .map(key -> "t." + quote(key.name()) + " = v." + quote(key.name()))
                .collect(Collectors.joining(" and "));
    }

    final String merge(RowBatch lines, String insert) {
        String updates = commaList(lines.others(), column -> quote(column.name()) + " = v." + quote(column.name()));
        return "merge into " + quote(lines.table().name()) + " as t using (" + select(lines) + ") as v on "
                + sameKey(lines)
                + (updates.isEmpty() ? "" : " when matched then update set " + updates)
                + " when not matched then " + insert;
    }

    /** The whole table as it would be after an upsert of the lines, for engines that can only write it anew. */
    final String upserted(RowBatch lines) {
        String isNew = "v." + quote(lines.keys().get(0).name()) + " is not null";
        String columns = commaList(lines.table().columns(), column -> {
            String name = quote(column.name());
            return lines.columns().contains(column)
                    ? "case when " + isNew + " then v." + name + " else t." + name + " end"
                    : "t." + name;
        });
        return "select " + columns + " from " + quote(lines.table().name()) + " t full outer join (" + select(lines)
                + ") v on " + sameKey(lines);
    }

    /** @return false, having changed nothing, if this table's rows cannot be updated */
    abstract boolean upsert(SqlSession sql, RowBatch lines) throws SQLException;

    /** An empty table of these columns, to be filled and then swapped in. */
    abstract void createStage(SqlSession sql, Table table, TableName stage) throws SQLException;

    /** Puts the stage's rows in place of the table's, in one step. */
    abstract void swap(SqlSession sql, Table table, TableName stage) throws SQLException;

    /** Whether the statement was refused before any of it ran. */
    abstract boolean neverRan(SQLException error);
}
