package io.bactrian.connectors.jdbc;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Outcome;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Types;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes a batch as a few large statements, each of which commits by itself. */
record LakeWriter(LakeDialect dialect, SqlSession sql) implements Dialect.Writing {
    /** Under Trino's default limit of a million characters for a query. */
    private static final int LONGEST_VALUES = 800_000;

    @Override
    public Set<Integer> existing(RowBatch lines) throws SQLException {
        Set<Integer> existing = new HashSet<>();
        for (RowBatch part : statements(lines)) {
            existing.addAll(lookUp(part));
        }
        return existing;
    }

    private Set<Integer> lookUp(RowBatch lines) throws SQLException {
        List<Column> keys = lines.keys();
        Map<List<String>, Integer> places = new HashMap<>();
        lines.lines().forEach(line -> places.put(comparable(lines.cells(line, keys), keys), line.index()));
        String conditions = keys.stream()
                .map(key -> lines.lines().stream()
                        .map(line -> dialect.cast(
                                dialect.textOf(lines.cells(line, List.of(key)).get(0)), key))
                        .distinct()
                        .collect(Collectors.joining(", ", dialect.quote(key.name()) + " in (", ")")))
                .collect(Collectors.joining(" and "));
        String table = dialect.quote(lines.table().name());
        return sql.query("select " + dialect.names(keys) + " from " + table + " where " + conditions, rows -> {
            Set<Integer> found = new HashSet<>();
            ZoneId zone = sql.context().zone();
            while (rows.next()) {
                List<@Nullable Object> key = new ArrayList<>();
                for (Column column : keys) {
                    key.add(dialect.cell(column, dialect.read(sql, rows, key.size() + 1, column), zone));
                }
                Optional.ofNullable(places.get(comparable(key, keys))).ifPresent(found::add);
            }
            return found;
        });
    }

    /** A CHAR comes back padded, and a float with other zeros. */
    private static List<String> comparable(List<@Nullable Object> cells, List<Column> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(index -> {
                    Object cell = requireNonNull(cells.get(index));
                    String text =
                            ValueConverter.text(cell instanceof BigDecimal number ? number.stripTrailingZeros() : cell);
                    return keys.get(index).jdbcType() == Types.CHAR ? text.stripTrailing() : text;
                })
                .toList();
    }

    @Override
    public Map<Integer, Outcome> write(List<RowBatch> groups) throws SQLException {
        Map<Integer, Outcome> outcomes = new HashMap<>();
        Optional<Message> stopped = Optional.empty();
        for (RowBatch part :
                groups.stream().flatMap(group -> statements(group).stream()).toList()) {
            if (stopped.isPresent()) {
                settle(part, new Outcome.Unsent(stopped.get()), outcomes);
                continue;
            }
            try {
                send(part, outcomes);
            } catch (SQLException e) {
                if (outcomes.isEmpty() && dialect.neverRan(e)) {
                    throw e;
                }
                stopped = Optional.of(sql.context().say(SqlErrorClassifier.words(e)));
                // An engine can report a failure after its files are in place.
                Outcome unknown = new Outcome.Unknown(stopped.get(), Optional.empty());
                settle(part, dialect.neverRan(e) ? new Outcome.Unsent(stopped.get()) : unknown, outcomes);
            }
        }
        return outcomes;
    }

    private void send(RowBatch lines, Map<Integer, Outcome> outcomes) throws SQLException {
        Set<Integer> existing = lines.keys().isEmpty() ? Set.of() : lookUp(lines);
        RowBatch written = lines;
        if (existing.isEmpty() || !dialect.upsert(sql, lines)) {
            TableName table = lines.table().name();
            written = lines.with(line -> !existing.contains(line.index()));
            insert(written, table);
            Outcome refused = new Outcome.Rejected(Message.of("sql.row-key-kind-whose", table), false);
            existing.forEach(index -> outcomes.put(index, refused));
        }
        settle(written, new Outcome.Accepted(Message.of("sql.written"), null), outcomes);
    }

    private void insert(RowBatch lines, TableName into) throws SQLException {
        if (!lines.lines().isEmpty()) {
            sql.execute("insert into " + dialect.quote(into) + " (" + dialect.names(lines.columns()) + ") "
                    + dialect.select(lines));
        }
    }

    private static void settle(RowBatch lines, Outcome outcome, Map<Integer, Outcome> outcomes) {
        lines.lines().forEach(line -> outcomes.put(line.index(), outcome));
    }

    private List<RowBatch> statements(RowBatch lines) {
        List<RowBatch> parts = new ArrayList<>();
        int from = 0;
        long length = 0;
        for (int index = 0; index < lines.lines().size(); index++) {
            long line = lines.lines().get(index).cells().stream()
                    .mapToLong(cell -> dialect.textOf(cell).length() + 20L)
                    .sum();
            if (length + line > LONGEST_VALUES && index > from) {
                parts.add(lines.part(from, index));
                from = index;
                length = 0;
            }
            length += line;
        }
        parts.add(lines.part(from, lines.lines().size()));
        return parts;
    }

    @Override
    public void replace(Table table, Supplier<Optional<RowBatch>> groups) throws SQLException {
        TableName stage = table.name().sibling(LakeDialect.NEW);
        sql.execute("drop table if exists " + dialect.quote(stage));
        dialect.createStage(sql, table, stage);
        for (Optional<RowBatch> group = groups.get(); group.isPresent(); group = groups.get()) {
            for (RowBatch part : statements(group.get())) {
                insert(part, stage);
            }
        }
        dialect.swap(sql, table, stage);
        sql.execute("drop table if exists " + dialect.quote(stage));
    }
}
