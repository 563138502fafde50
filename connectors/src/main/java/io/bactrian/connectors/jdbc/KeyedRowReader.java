package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/** Reads the rows of a table that have some keys. */
record KeyedRowReader(Dialect dialect, SqlSession sql, Table table) {
    private static final int KEYS_IN_A_QUERY = 250;

    /**
     * With several key columns, rows that mix two keys come too.
     *
     * @param keys a value that its column could not hold matches nothing
     */
    List<Row> select(List<Column> keyColumns, List<List<String>> keys, List<Column> wanted) throws SQLException {
        List<List<String>> possible = keys.stream()
                .distinct()
                .filter(key ->
                        IntStream.range(0, key.size()).allMatch(part -> fits(keyColumns.get(part), key.get(part))))
                .toList();
        Map<String, Row> rows = new LinkedHashMap<>();
        for (List<List<String>> some : Batches.of(possible, KEYS_IN_A_QUERY)) {
            Map<String, Integer> copies = new HashMap<>();
            // Two queries may both find a row, and one may find two rows that are alike.
            find(keyColumns, some, wanted).forEach(row -> {
                String json = Json.keep(row.fields());
                rows.put(json + copies.merge(json, 1, Integer::sum), row);
            });
        }
        return List.copyOf(rows.values());
    }

    private boolean fits(Column column, String key) {
        try {
            dialect.cell(column, key, sql.context().zone());
            return true;
        } catch (RecordException misfit) {
            return false;
        }
    }

    /** A key that the database cannot even compare, such as an emoji with a GBK column, is found by halving. */
    private List<Row> find(List<Column> keyColumns, List<List<String>> keys, List<Column> wanted) throws SQLException {
        try {
            return query(keyColumns, keys, wanted);
        } catch (SQLException e) {
            if (!dialect.isIncomparableKey(e)) {
                throw e;
            }
            if (keys.size() == 1) {
                return List.of();
            }
            List<Row> rows = new ArrayList<>(find(keyColumns, keys.subList(0, keys.size() / 2), wanted));
            List<Row> more = new ArrayList<>(find(keyColumns, keys.subList(keys.size() / 2, keys.size()), wanted));
            more.removeAll(rows);
            rows.addAll(more);
            return rows;
        }
    }

    private List<Row> query(List<Column> keyColumns, List<List<String>> keys, List<Column> wanted) throws SQLException {
        List<Column> parameters = new ArrayList<>();
        List<Object> cells = new ArrayList<>();
        StringJoiner where = new StringJoiner(" and ", " where ", "");
        for (int part = 0; part < keyColumns.size(); part++) {
            Column column = keyColumns.get(part);
            StringJoiner marks = new StringJoiner(", ", dialect.quote(column.name()) + " in (", ")");
            for (List<String> key : keys) {
                Object cell = requireNonNull(
                        dialect.cell(column, key.get(part), sql.context().zone()));
                Optional<String> literal = dialect.inPlaceOfParameter(cell);
                marks.add(literal.orElseGet(() -> dialect.keyParameter(table, column)));
                if (literal.isEmpty()) {
                    parameters.add(column);
                    cells.add(cell);
                }
            }
            where.add(marks.toString());
        }
        String items = Dialect.commaList(wanted, column -> dialect.selectItem(column.name(), table.declared(column)));
        return sql.query(
                "select " + items + " from " + dialect.quote(table.name()) + where,
                dialect.binder(sql, parameters, cells::get),
                SqlSession.eachRow(row -> dialect.readRow(sql, row, wanted)));
    }
}
