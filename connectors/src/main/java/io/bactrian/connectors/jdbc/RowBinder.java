package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Fits a batch to a table: the rows that can be written, grouped by the columns that they fill, and the rest. */
final class RowBinder {
    /** @param places of the fields among the columns */
    private record Layout(
            List<String> fields,
            List<Column> columns,
            List<Integer> places,
            List<Integer> keyPlaces,
            List<RowBatch.Line> lines) {
        boolean isOf(Set<String> names) {
            int place = 0;
            for (String name : names) {
                if (place == fields.size() || !fields.get(place++).equals(name)) {
                    return false;
                }
            }
            return place == fields.size();
        }
    }

    private record CheckedCell(int index, Column column, Object value, ServerValueCheck check) {}

    private final Table table;
    private final List<Column> keys;
    private final List<Column> emptied;
    private final Dialect dialect;
    private final ZoneId zone;
    private final Map<List<Column>, List<RowBatch.Line>> groups = new LinkedHashMap<>();
    private final Set<List<@Nullable Object>> keysSeen = new HashSet<>();
    private final List<CheckedCell> toCheck = new ArrayList<>();
    private final Map<Integer, Message> misfits = new TreeMap<>();
    private boolean suitsTypes = true;

    /** @param emptied columns that a record clears by lacking the field */
    RowBinder(Table table, List<Column> keys, List<Column> emptied, Dialect dialect, ZoneId zone) {
        this.table = table;
        this.keys = keys;
        this.emptied = emptied;
        this.dialect = dialect;
        this.zone = zone;
    }

    /** Every field must have a column. */
    RowBinder add(List<Row> rows) {
        Map<List<String>, Layout> layouts = new HashMap<>();
        Layout layout = null;
        for (int index = 0; index < rows.size(); index++) {
            Map<String, @Nullable Object> fields = rows.get(index).fields();
            try {
                if (layout == null || !layout.isOf(fields.keySet())) {
                    layout = layouts.computeIfAbsent(List.copyOf(fields.keySet()), this::layOut);
                }
                add(index, fields.values(), layout);
            } catch (RecordException e) {
                misfits.put(index, e.reason());
            }
        }
        return this;
    }

    /** Also leaves out the rows that the server says it would change. The session must be in no transaction. */
    RowBinder checkedBy(SqlSession sql) throws SQLException {
        List<Optional<Message>> objections = ServerValueCheck.objections(
                dialect, sql, toCheck.stream().map(CheckedCell::check).toList());
        for (int place = 0; place < toCheck.size(); place++) {
            CheckedCell cell = toCheck.get(place);
            Optional<RecordException> misfit =
                    objections.get(place).map(why -> ValueConverter.misfit(cell.column, cell.value, why));
            misfit.ifPresent(found -> misfits.putIfAbsent(cell.index, found.reason()));
        }
        if (!toCheck.isEmpty()) {
            groups.values().forEach(lines -> lines.removeIf(line -> misfits.containsKey(line.index())));
        }
        return this;
    }

    private Layout layOut(List<String> fields) {
        if (fields.isEmpty()) {
            throw new RecordException("sql.record-no-fields");
        }
        List<Column> filled = new ArrayList<>();
        for (String field : fields) {
            Column column = table.column(field)
                    .orElseThrow(() -> new RecordException(
                            dialect.canName(field)
                                    ? Message.of("sql.table-no-room-field", field)
                                    : Message.of("sql.field-cannot-column-name", field)));
            if (filled.contains(column)) {
                throw new RecordException("sql.two-fields-differ-only", column.name());
            }
            filled.add(column);
        }
        List<Column> columns = table.columns().stream()
                .filter(column -> filled.contains(column) || emptied.contains(column))
                .toList();
        return new Layout(
                fields,
                columns,
                filled.stream().map(columns::indexOf).toList(),
                keys.stream().map(columns::indexOf).toList(),
                groups.computeIfAbsent(columns, any -> new ArrayList<>()));
    }

    private void add(int index, Collection<@Nullable Object> values, Layout layout) {
        List<@Nullable Object> cells = Arrays.asList(new Object[layout.columns.size()]);
        int field = 0;
        for (Object value : values) {
            int place = layout.places.get(field++);
            Column column = layout.columns.get(place);
            Object cell = dialect.cell(column, value, zone);
            Optional<Message> objection = dialect.objection(table, column, cell);
            if (objection.isPresent()) {
                throw ValueConverter.misfit(column, value, objection.get());
            }
            if (value instanceof String text
                    && cell instanceof Number
                    && keys.contains(column)
                    && !text.equals(RecordKeys.text(cell))) {
                throw ValueConverter.misfit(column, value, Message.of("sql.number-may-another-record"));
            }
            cells.set(place, cell);
            suitsTypes &= column.kind() != Column.Kind.TEXT || value == null || value instanceof String;
            if (value != null && cell != null) {
                noteServerCheck(index, column, value, cell);
            }
        }
        List<@Nullable Object> key = new ArrayList<>(keys.size());
        layout.keyPlaces.forEach(
                place -> key.add(place < 0 ? null : keyPart(layout.columns.get(place), cells.get(place))));
        if (!key.isEmpty() && !keysSeen.add(key)) {
            throw new RecordException("sql.another-record-same-key");
        }
        layout.lines.add(new RowBatch.Line(index, cells));
    }

    /** Without a lambda, which would be made anew for every cell. */
    private void noteServerCheck(int index, Column column, Object value, Object cell) {
        Optional<ServerValueCheck> check = dialect.serverCheck(table, column, cell);
        if (check.isPresent()) {
            toCheck.add(new CheckedCell(index, column, value, check.get()));
        }
    }

    /** A CHAR takes "a " for "a". Spaces that fill it exactly are the padding of a CHAR that the key was read from. */
    private static @Nullable Object keyPart(Column column, @Nullable Object cell) {
        if (cell instanceof String id && Strings.CI.equalsAny(column.typeName(), "uuid", "uniqueidentifier")) {
            return id.toLowerCase(Locale.ROOT);
        }
        if (!column.isPadded() || !(cell instanceof String text) || !text.endsWith(" ")) {
            return cell;
        }
        if (text.codePointCount(0, text.length()) != column.size()) {
            throw ValueConverter.misfit(column, cell, ValueConverter.LOSES_SPACES);
        }
        return StringUtils.stripEnd(text, " ");
    }

    /** Whether every row fits, and no text column got another kind of value. */
    boolean suitsTable() {
        return suitsTypes && misfits.isEmpty();
    }

    List<RowBatch> groups() {
        return groups.entrySet().stream()
                .filter(group -> !group.getValue().isEmpty())
                .map(group -> new RowBatch(table, group.getKey(), keys, group.getValue()))
                .toList();
    }

    /** The reasons, by place in the batch. */
    Map<Integer, Message> misfits() {
        return misfits;
    }
}
