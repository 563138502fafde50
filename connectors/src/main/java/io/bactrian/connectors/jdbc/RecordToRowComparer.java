package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.RecordComparisonResult.Difference;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Compares records with their rows, and their lines with those in the tables of children. */
record RecordToRowComparer(
        SqlSessionOpener database, TableSession session, ChildTablesWriter children, List<String> keyFields) {
    private static final Set<Column.Kind> NUMBERS = Set.of(Column.Kind.INTEGER, Column.Kind.DECIMAL, Column.Kind.FLOAT);

    List<RecordComparisonResult> compare(List<Row> records) {
        return session.call(sql -> {
            List<List<Row>> rows = held(sql, session.table(), keyFields, records);
            List<RecordComparisonResult> comparisons = new ArrayList<>();
            for (int index = 0; index < records.size(); index++) {
                List<Row> theirs = rows.get(index);
                RecordComparisonResult comparison =
                        new RecordComparisonResult(theirs.size(), new ArrayList<>(), new TreeMap<>(), new TreeMap<>());
                note(comparison, session.table(), "", List.of(children.head(records.get(index))), theirs);
                comparisons.add(comparison);
            }
            children.describe(sql);
            for (ChildTablesWriter.Child child : children.all()) {
                Optional<Table> table = child.session().table();
                List<List<Row>> lines = held(sql, table, children.parentFields(), children.parentKeys(records));
                for (int index = 0; index < records.size(); index++) {
                    noteLines(comparisons.get(index), child, records.get(index), lines.get(index));
                }
            }
            return comparisons;
        });
    }

    /** The row of each key, with its lines. */
    List<Optional<Row>> fetch(List<Row> keys) {
        return session.call(sql -> {
            List<Optional<Row>> found = held(sql, session.table(), keyFields, keys).stream()
                    .map(rows -> rows.stream().findFirst().map(this::asSent))
                    .toList();
            children.describe(sql);
            for (ChildTablesWriter.Child child : children.all()) {
                Iterator<List<Row>> lines = held(
                                sql, child.session().table(), children.parentFields(), children.parentKeys(keys))
                        .iterator();
                for (Optional<Row> head : found) {
                    List<Row> own = lines.next();
                    head.ifPresent(row -> row.put(child.list(), Row.asMaps(own)));
                }
            }
            return found;
        });
    }

    private Row asSent(Row held) {
        Row row = Row.of(held.fields());
        session.table()
                .orElseThrow()
                .columns()
                .forEach(
                        column -> row.fields().computeIfPresent(column.name(), (name, value) -> asSent(column, value)));
        return row;
    }

    private static Object asSent(Column column, Object value) {
        if (column.kind() == Column.Kind.BOOLEAN && value instanceof Number flag) {
            return flag.intValue() != 0;
        }
        return column.isPadded() && value instanceof String text ? StringUtils.stripEnd(text, " ") : value;
    }

    /** The rows of each record, lines in order. */
    private List<List<Row>> held(SqlSession sql, Optional<Table> table, List<String> fields, List<Row> records)
            throws SQLException {
        List<Column> keys = table.map(found -> found.columnsFor(fields)).orElse(List.of());
        if (keys.size() < fields.size()) {
            return Collections.nCopies(records.size(), List.of());
        }
        Function<Row, List<String>> key = row -> keys.stream()
                .map(column -> text(column, row.valueOf(column.name()).orElse(null)))
                .toList();
        KeyedRowReader reader = new KeyedRowReader(database.dialect(), sql, table.orElseThrow());
        List<List<String>> wanted = records.stream().map(key).toList();
        List<Row> rows = reader.select(keys, wanted, reader.table().columns());
        Map<List<String>, List<Row>> found = rows.stream()
                .sorted(Comparator.comparing(row -> Values.asNumber(
                                row.valueOf(ChildTablesWriter.LINE_NUMBER).orElse(0))
                        .orElse(BigDecimal.ZERO)))
                .collect(Collectors.groupingBy(key));
        return wanted.stream().map(own -> found.getOrDefault(own, List.of())).toList();
    }

    private void noteLines(RecordComparisonResult into, ChildTablesWriter.Child child, Row record, List<Row> theirs) {
        try {
            note(into, child.session().table(), child.list(), children.lines(child, record), theirs);
        } catch (RecordException e) {
            note(into, child.session().table(), child.list(), List.of(), theirs);
            into.differences().add(Difference.of(child.list(), e.reason(), ""));
        }
    }

    private void note(
            RecordComparisonResult into, Optional<Table> table, String list, List<Row> ours, List<Row> theirs) {
        String prefix = list.isEmpty() ? "" : list + ".";
        for (Column column : table.map(Table::columns).orElse(List.of())) {
            String name = column.name();
            if (holdsAmounts(column, ours) && keyFields.stream().noneMatch(name::equalsIgnoreCase)) {
                ours.forEach(row -> RecordComparisonResult.add(
                        into.source(), prefix + name, row.valueOf(name).orElse(null)));
                theirs.forEach(row -> RecordComparisonResult.add(
                        into.target(), prefix + name, row.fields().get(name)));
            }
        }
        if (into.present() && ours.size() != theirs.size()) {
            Message what = list.isEmpty() ? Message.of("sql.rows-key") : Message.of("sql.lines-of", list);
            into.differences().add(Difference.of(what, Integer.toString(ours.size()), Integer.toString(theirs.size())));
        }
        for (int line = 0; line < Math.min(ours.size(), theirs.size()); line++) {
            for (Map.Entry<String, @Nullable Object> field :
                    ours.get(line).fields().entrySet()) {
                Optional<Column> column = table.orElseThrow().column(field.getKey());
                Object held = theirs.get(line).valueOf(field.getKey()).orElse(null);
                if (!column.map(found -> same(found, field.getValue(), held)).orElse(field.getValue() == null)) {
                    String path = (list.isEmpty() ? "" : list + "[" + (line + 1) + "].") + field.getKey();
                    into.differences()
                            .add(Difference.of(path, RecordKeys.text(field.getValue()), RecordKeys.text(held)));
                }
            }
        }
    }

    /** SQLite keeps decimals as text, and many APIs send them so. */
    private static boolean holdsAmounts(Column column, List<Row> ours) {
        return NUMBERS.contains(column.kind())
                || RecordComparisonResult.isNamedAsAmount(column.name())
                || ours.stream().anyMatch(row -> row.valueOf(column.name()).orElse(null) instanceof Number);
    }

    private boolean same(Column column, @Nullable Object ours, @Nullable Object theirs) {
        if (ours instanceof Number
                && theirs != null
                && Values.asPlainNumber(theirs).isPresent()) {
            return Values.same(ours, theirs);
        }
        return (column.kind() == Column.Kind.JSON && ours != null && theirs != null)
                ? JsonColumnConverter.same(text(column, ours), text(column, theirs))
                : text(column, ours).equals(text(column, theirs));
    }

    /** The same for any two values that the column would hold alike. */
    private String text(Column column, @Nullable Object value) {
        try {
            Object cell =
                    database.dialect().cell(column, value, database.context().zone());
            if (column.isPadded() && cell instanceof String padded) {
                return StringUtils.stripEnd(padded, " ");
            }
            return cell == null || cell instanceof Number ? RecordKeys.text(cell) : ValueConverter.text(cell);
        } catch (RecordException misfit) {
            return Json.keep(value);
        }
    }
}
