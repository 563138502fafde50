package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.Outcome;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** Writes a batch in one transaction. A row that the database refuses is found by halving, and costs only itself. */
record TransactionalWriting(TransactionalDialect dialect, Sql sql) implements Dialect.Writing {
    private static final Outcome WRITTEN = new Outcome.Accepted("written", null);

    @Override
    public Set<Integer> existing(Lines lines) {
        return lines.lines().stream().map(Lines.Line::index).collect(Collectors.toSet());
    }

    /** What is done to some lines, all or nothing. */
    interface Change {
        void apply(Lines lines) throws SQLException;
    }

    @Override
    public Map<Integer, Outcome> write(List<Lines> groups) throws SQLException {
        return write(groups, this::send);
    }

    Map<Integer, Outcome> write(List<Lines> groups, Change change) throws SQLException {
        Map<Integer, Outcome> outcomes = new HashMap<>();
        sql.connection().setAutoCommit(false);
        for (Lines lines : groups) {
            dialect.beginTransaction(sql, lines.table());
            attempt(lines, change, outcomes);
        }
        try {
            sql.connection().commit();
            sql.connection().setAutoCommit(true);
        } catch (SQLException e) {
            if (dialect.blame(e) != Errors.Blame.PASSING) {
                throw e;
            }
            outcomes.replaceAll((index, outcome) -> outcome.equals(WRITTEN)
                    ? new Outcome.Unknown(sql.site().say(Errors.words(e)), Optional.empty())
                    : outcome);
        }
        return outcomes;
    }

    private void attempt(Lines lines, Change change, Map<Integer, Outcome> outcomes) throws SQLException {
        Savepoint before = sql.connection().setSavepoint();
        int count = lines.lines().size();
        try {
            change.apply(lines);
            lines.lines().forEach(line -> outcomes.put(line.index(), WRITTEN));
        } catch (SQLException e) {
            if (dialect.blame(e) != Errors.Blame.ROW) {
                throw e;
            }
            sql.connection().rollback(before);
            if (count == 1) {
                outcomes.put(lines.lines().get(0).index(), new Outcome.Rejected(Errors.words(e), false));
            } else {
                attempt(lines.part(0, count / 2), change, outcomes);
                attempt(lines.part(count / 2, count), change, outcomes);
            }
        }
    }

    /** False, with nothing written, if the database has no bulk path or refuses any of the rows on it. */
    boolean tryLoad(Lines lines) throws SQLException {
        Savepoint before = sql.connection().setSavepoint();
        try {
            return dialect.load(sql, lines);
        } catch (SQLException toBeMetAgain) {
            sql.connection().rollback(before);
            return false;
        }
    }

    void send(Lines lines) throws SQLException {
        Optional<String> upsert = lines.keys().isEmpty() ? Optional.of("") : dialect.upsertClause(lines);
        run(
                insert(lines) + upsert.orElse(""),
                lines,
                lines.columns(),
                upsert.isPresent() ? lines.lines() : updateExisting(lines));
    }

    private String insert(Lines lines) {
        return dialect.insertInto() + dialect.quote(lines.table().name()) + " (" + dialect.names(lines.columns())
                + ") values ("
                + String.join(", ", Collections.nCopies(lines.columns().size(), "?")) + ")";
    }

    /** @return the lines whose keys the table does not have */
    private List<Lines.Line> updateExisting(Lines lines) throws SQLException {
        List<Column> set = lines.others().isEmpty() ? lines.keys() : lines.others();
        List<Column> parameters = new ArrayList<>(set);
        String where = where(lines, parameters);
        int[] counts = run(
                dialect.update() + dialect.quote(lines.table().name()) + " set "
                        + set.stream()
                                .map(column -> dialect.quote(column.name()) + " = ?")
                                .collect(Collectors.joining(", "))
                        + where,
                lines,
                parameters,
                lines.lines());
        if (IntStream.of(counts).anyMatch(count -> count < 0)) {
            throw new SQLException(
                    "the driver does not say which rows an update found; take any batch or bulk option off its url");
        }
        if (IntStream.of(counts).anyMatch(count -> count > 1)) {
            throw new SQLException("the table has several rows with this key; delete the extra ones", "21000");
        }
        return IntStream.range(0, counts.length)
                .filter(index -> counts[index] == 0)
                .mapToObj(lines.lines()::get)
                .toList();
    }

    /** Deletes every row that has one of the lines' keys. */
    void delete(Lines lines) throws SQLException {
        List<Column> parameters = new ArrayList<>();
        run(
                "delete from " + dialect.quote(lines.table().name()) + where(lines, parameters),
                lines,
                parameters,
                lines.lines());
    }

    /** @param parameters gains the condition's */
    private String where(Lines lines, List<Column> parameters) {
        List<String> conditions = new ArrayList<>();
        for (Column key : lines.keys()) {
            String condition = dialect.equalsParameter(key);
            conditions.add(condition);
            parameters.addAll(Collections.nCopies(
                    StringUtils.countMatches(condition.replace(dialect.quote(key.name()), ""), '?'), key));
        }
        return " where " + String.join(" and ", conditions);
    }

    private int[] run(String text, Lines lines, List<Column> parameters, List<Lines.Line> chosen) throws SQLException {
        if (chosen.isEmpty()) {
            return new int[0];
        }
        int[] places = parameters.stream().mapToInt(lines.columns()::indexOf).toArray();
        try (PreparedStatement statement = sql.prepare(text)) {
            for (Lines.Line line : chosen) {
                for (int index = 0; index < places.length; index++) {
                    dialect.bind(
                            statement,
                            index + 1,
                            line.cells().get(places[index]),
                            parameters.get(index).jdbcType());
                }
                statement.addBatch();
            }
            return statement.executeBatch();
        }
    }

    @Override
    public void replace(Table table, Supplier<Optional<Lines>> groups) throws SQLException {
        sql.inTransaction(() -> {
            dialect.beginTransaction(sql, table);
            sql.execute("delete from " + dialect.quote(table.name()));
            for (Optional<Lines> lines = groups.get(); lines.isPresent(); lines = groups.get()) {
                send(lines.get());
            }
        });
    }
}
