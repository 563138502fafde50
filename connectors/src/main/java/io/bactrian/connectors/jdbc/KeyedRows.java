package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Chunks;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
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
record KeyedRows(Dialect dialect, Sql sql, Table table) {
    private static final int KEYS_IN_A_QUERY = 250;

    /**
     * With several key columns, rows that mix two keys come too.
     *
     * @param keys a value that its column could not hold matches nothing
     */
    List<Row> select(List<Column> keyColumns, List<List<String>> keys, List<Column> wanted) throws SQLException {
        List<List<String>> possible = keys.stream()
                .distinct()
                .filter(key -> IntStream.range(0, key.size())
                        .allMatch(part -> Fit.fits(
                                keyColumns.get(part), key.get(part), sql.site().zone())))
                .toList();
        Map<String, Row> rows = new LinkedHashMap<>();
        for (List<List<String>> some : Chunks.of(possible, KEYS_IN_A_QUERY)) {
            Map<String, Integer> copies = new HashMap<>();
            // Two queries may both find a row, and one may find two rows that are alike.
            query(keyColumns, some, wanted).forEach(row -> {
                String json = Json.keep(row.fields());
                rows.put(json + copies.merge(json, 1, Integer::sum), row);
            });
        }
        return List.copyOf(rows.values());
    }

    private List<Row> query(List<Column> keyColumns, List<List<String>> keys, List<Column> wanted) throws SQLException {
        List<Map.Entry<Column, Object>> parameters = new ArrayList<>();
        StringJoiner where = new StringJoiner(" and ", " where ", "");
        for (int part = 0; part < keyColumns.size(); part++) {
            Column column = keyColumns.get(part);
            StringJoiner marks = new StringJoiner(", ", dialect.quote(column.name()) + " in (", ")");
            for (List<String> key : keys) {
                Object cell = requireNonNull(
                        Fit.cell(column, key.get(part), sql.site().zone()));
                Optional<String> literal = dialect.inPlaceOfParameter(cell);
                marks.add(literal.orElse("?"));
                if (literal.isEmpty()) {
                    parameters.add(Map.entry(column, cell));
                }
            }
            where.add(marks.toString());
        }
        try (PreparedStatement statement =
                sql.prepare("select " + dialect.names(wanted) + " from " + dialect.quote(table.name()) + where)) {
            for (int index = 0; index < parameters.size(); index++) {
                dialect.bind(
                        statement,
                        index + 1,
                        parameters.get(index).getValue(),
                        parameters.get(index).getKey().jdbcType());
            }
            try (ResultSet result = statement.executeQuery()) {
                return read(result, wanted);
            }
        }
    }

    private List<Row> read(ResultSet result, List<Column> wanted) throws SQLException {
        List<Row> rows = new ArrayList<>();
        while (result.next()) {
            Row row = Row.of(Map.of());
            for (int index = 0; index < wanted.size(); index++) {
                row.fields()
                        .put(
                                wanted.get(index).name(),
                                ResultRows.value(
                                        result,
                                        index + 1,
                                        wanted.get(index),
                                        sql.site().zone()));
            }
            rows.add(row);
        }
        return rows;
    }
}
