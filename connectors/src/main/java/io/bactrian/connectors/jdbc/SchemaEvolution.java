package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Creates a missing table, and gives a table of our own the columns and types that the data asks for. */
final class SchemaEvolution {
    private static final Set<Column.Kind> WIDENABLE =
            Set.of(Column.Kind.BOOLEAN, Column.Kind.INTEGER, Column.Kind.DECIMAL);

    private final Dialect dialect;
    private final List<String> keyFields;
    /** Text columns that are known to hold something, so that each is searched once in a run. */
    private final Set<String> used = new HashSet<>();

    SchemaEvolution(Dialect dialect, List<String> keyFields) {
        this.dialect = dialect;
        this.keyFields = keyFields;
    }

    /** A table that would be too wide gets the columns of the narrowest record, and then grows as far as it can. */
    void create(SqlSession sql, TableName name, List<Row> rows) throws SQLException {
        Comparator<Row> width = Comparator.comparing(row -> row.fields().size());
        if (!hasRoom(() -> create(sql, name, values(rows)))
                && !hasRoom(() -> create(sql, name, values(List.of(Collections.min(rows, width)))))) {
            throw SqlErrorClassifier.of(Message.of("sql.records-more-fields-table"));
        }
    }

    private void create(SqlSession sql, TableName name, Map<String, List<Object>> fields) throws SQLException {
        Map<String, String> types = newTypes(fields, 0);
        List<String> key = keyFields.stream()
                .map(field -> types.keySet().stream()
                        .filter(field::equalsIgnoreCase)
                        .findFirst()
                        .orElse(field))
                .toList();
        dialect.create(sql, name, types, key, Table.newMark());
    }

    /** @return whether anything was altered. If the table has no room for a change, its records will not fit. */
    boolean grow(SqlSession sql, Table table, List<Row> rows) throws SQLException {
        Map<String, List<Object>> fields = values(rows);
        if (addColumns(sql, table, fields, rows)) {
            return true;
        }
        for (Map.Entry<String, List<Object>> field : fields.entrySet()) {
            Optional<Column> column = table.column(field.getKey());
            Optional<String> type =
                    column.isPresent() ? widerType(sql, table, column.get(), field.getValue()) : Optional.empty();
            if (type.isPresent() && hasRoom(() -> dialect.retype(sql, table, column.orElseThrow(), type.get()))) {
                return true;
            }
        }
        return false;
    }

    /** For all records, or else for one at a time, so that one that cannot fit takes no room from the others. */
    private boolean addColumns(SqlSession sql, Table table, Map<String, List<Object>> fields, List<Row> rows)
            throws SQLException {
        Map<String, List<Object>> missing = new LinkedHashMap<>(fields);
        missing.keySet().removeIf(field -> table.column(field).isPresent());
        if (missing.isEmpty()) {
            return false;
        }
        List<Set<String>> options = Stream.concat(
                        Stream.of(missing.keySet()),
                        rows.stream().map(row -> row.fields().keySet()))
                .distinct()
                .toList();
        for (Set<String> chosen : options) {
            Map<String, List<Object>> some = new LinkedHashMap<>(missing);
            some.keySet().retainAll(chosen);
            if (!some.isEmpty()
                    && hasRoom(() -> dialect.addColumns(
                            sql, table, newTypes(some, table.columns().size())))) {
                return true;
            }
        }
        return false;
    }

    private boolean hasRoom(SqlSession.Work change) throws SQLException {
        try {
            change.run();
            return true;
        } catch (SQLException e) {
            if (dialect.isTableFull(e)) {
                return false;
            }
            throw e;
        }
    }

    private Optional<String> widerType(SqlSession sql, Table table, Column column, List<Object> values)
            throws SQLException {
        return wider(sql, table, column, values)
                .map(need -> type(column.name(), need))
                .or(() -> isKey(column.name()) ? Optional.empty() : dialect.widerTextType(table, column, values));
    }

    private Optional<InferredColumnType> wider(SqlSession sql, Table table, Column column, List<Object> values)
            throws SQLException {
        if (values.isEmpty() || !dialect.canRetype(column)) {
            return Optional.empty();
        }
        if (column.kind() == Column.Kind.TEXT) {
            // It may have been made text only because its first values were all null.
            InferredColumnType need = need(values);
            String anyValue = "select 1 from " + dialect.quote(table.name()) + " where " + dialect.quote(column.name())
                    + " is not null limit 1";
            boolean unused = !dialect.type(need, 0).equals(dialect.type(InferredColumnType.TEXT, 0))
                    && used.add(column.name())
                    && sql.texts(anyValue, 1).isEmpty();
            return Optional.of(need).filter(any -> unused);
        }
        return values.stream()
                .filter(value -> WIDENABLE.contains(column.kind())
                        && !ValueConverter.fits(column, value, sql.context().zone()))
                .map(InferredColumnType::of)
                .reduce(InferredColumnType::and)
                .map(InferredColumnType.of(column)::and)
                // As text, a decimal keeps its padding, so the key 1 would become 1.0 and get a second row.
                .filter(need -> !(isKey(column.name())
                        && column.kind() == Column.Kind.DECIMAL
                        && need.kind() == Column.Kind.TEXT));
    }

    private static InferredColumnType need(List<Object> values) {
        return values.stream()
                .map(InferredColumnType::of)
                .reduce(InferredColumnType::and)
                .orElse(InferredColumnType.TEXT);
    }

    private String type(String field, InferredColumnType need) {
        return dialect.type(need, isKey(field) ? keyFields.size() : 0);
    }

    /** @param others how many columns the table has besides */
    private Map<String, String> newTypes(Map<String, List<Object>> fields, int others) {
        Map<String, String> types = new LinkedHashMap<>();
        fields.forEach((field, values) -> {
            InferredColumnType need = need(values);
            boolean isPlainText = need.kind() == Column.Kind.TEXT && !isKey(field);
            String type = isPlainText ? dialect.newTextType(others + fields.size(), values) : type(field, need);
            types.put(dialect.fold(field), type);
        });
        return types;
    }

    private boolean isKey(String field) {
        return keyFields.stream().anyMatch(field::equalsIgnoreCase);
    }

    /** Each field that can be a column, in order of first appearance, with its values that are not null. */
    private Map<String, List<Object>> values(List<Row> rows) {
        Map<String, List<Object>> values = new LinkedHashMap<>();
        Map<String, String> spellings = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        Map<String, List<Object>> bySpelling = new HashMap<>();
        rows.forEach(row -> row.fields().forEach((field, value) -> {
            List<Object> seen = bySpelling.computeIfAbsent(
                    field,
                    name -> values.computeIfAbsent(
                            spellings.computeIfAbsent(name, first -> first), first -> new ArrayList<>()));
            if (value != null) {
                seen.add(value);
            }
        }));
        values.keySet().removeIf(field -> !dialect.canName(field));
        return values;
    }
}
