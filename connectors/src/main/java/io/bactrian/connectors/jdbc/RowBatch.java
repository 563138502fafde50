package io.bactrian.connectors.jdbc;

import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Rows that fill the same columns, ready to be written.
 *
 * @param keys the columns by which a row is updated; none to add rows
 */
record RowBatch(Table table, List<Column> columns, List<Column> keys, List<Line> lines) {
    /** @param index its place in the batch */
    record Line(int index, List<@Nullable Object> cells) {}

    RowBatch part(int from, int to) {
        return new RowBatch(table, columns, keys, lines.subList(from, to));
    }

    RowBatch with(Predicate<Line> chosen) {
        return new RowBatch(table, columns, keys, lines.stream().filter(chosen).toList());
    }

    /** Those that belong to the same records as the others. */
    RowBatch beside(RowBatch others) {
        Set<Integer> records = others.lines.stream().map(Line::index).collect(Collectors.toSet());
        return with(line -> records.contains(line.index()));
    }

    List<Column> others() {
        return columns.stream().filter(column -> !keys.contains(column)).toList();
    }

    List<@Nullable Object> cells(Line line, List<Column> wanted) {
        return wanted.stream()
                .map(column -> line.cells().get(columns.indexOf(column)))
                .toList();
    }
}
