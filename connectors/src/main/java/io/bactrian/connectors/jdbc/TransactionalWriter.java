package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.LazyList;
import io.bactrian.transforms.message.Message;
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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes a batch in one transaction. A row that the database refuses is found by halving, and costs only itself. */
record TransactionalWriter(TransactionalDialect dialect, SqlSession sql) implements Dialect.Writing {
    private static final Outcome WRITTEN = new Outcome.Accepted(Message.of("sql.written"), null);

    @Override
    public Set<Integer> existing(RowBatch lines) {
        return lines.lines().stream().map(RowBatch.Line::index).collect(Collectors.toSet());
    }

    /** What is done to some lines, all or nothing. */
    interface Change {
        void apply(RowBatch lines) throws SQLException;
    }

    @Override
    public Map<Integer, Outcome> write(List<RowBatch> groups) throws SQLException {
        return write(groups, List.of(), () -> {}, this::send);
    }

    /** @param beside what the change writes to other tables */
    Map<Integer, Outcome> write(List<RowBatch> groups, List<RowBatch> beside, Runnable beforeCommit, Change change)
            throws SQLException {
        Map<Integer, Outcome> outcomes = new HashMap<>();
        List<RowBatch> written = new ArrayList<>();
        sql.connection().setAutoCommit(false);
        for (RowBatch lines : groups) {
            dialect.beginTransaction(sql, lines.table());
            attempt(lines, change, written, outcomes);
        }
        for (Table table : Stream.concat(groups.stream(), beside.stream())
                .map(RowBatch::table)
                .distinct()
                .toList()) {
            requireUnaltered(table);
        }
        beforeCommit.run();
        try {
            sql.commit();
        } catch (SQLException e) {
            if (dialect.blame(e) != SqlErrorClassifier.Blame.PASSING) {
                throw e;
            }
            outcomes.replaceAll((index, outcome) -> outcome.equals(WRITTEN)
                    ? new Outcome.Unknown(sql.context().say(SqlErrorClassifier.words(e)), Optional.empty())
                    : outcome);
        }
        return outcomes;
    }

    /**
     * The values were fitted to the columns as they were last described, and a narrower column rounds without a word.
     * After a write, the transaction's locks keep the columns as they are.
     */
    private void requireUnaltered(Table table) throws SQLException {
        if (!dialect.stillHasColumnsOf(sql, table)) {
            throw new TransientFailure(sql.context().say("sql.columns-changed-during-run", table.name()));
        }
    }

    private void attempt(RowBatch lines, Change change, List<RowBatch> written, Map<Integer, Outcome> outcomes)
            throws SQLException {
        Optional<Savepoint> before = savepoint(written.isEmpty());
        int count = lines.lines().size();
        try {
            change.apply(lines);
            written.add(lines);
            lines.lines().forEach(line -> outcomes.put(line.index(), WRITTEN));
        } catch (SQLException e) {
            if (dialect.blame(e) != SqlErrorClassifier.Blame.ROW) {
                throw e;
            }
            undo(before, lines.table(), change, written);
            if (count == 1) {
                outcomes.put(lines.lines().get(0).index(), new Outcome.Rejected(SqlErrorClassifier.words(e), false));
            } else {
                attempt(lines.part(0, count / 2), change, written, outcomes);
                attempt(lines.part(count / 2, count), change, written, outcomes);
            }
        }
    }

    /** None while the transaction has written nothing, which spares the server a call. */
    private Optional<Savepoint> savepoint(boolean isFirst) throws SQLException {
        return isFirst ? Optional.empty() : Optional.of(sql.connection().setSavepoint());
    }

    private void rollBackTo(Optional<Savepoint> before, Table table) throws SQLException {
        if (before.isPresent()) {
            sql.rollBackTo(before.get());
        } else {
            sql.rollBack();
            dialect.beginTransaction(sql, table);
        }
    }

    /** SQL Server ends the whole transaction on some errors, such as a failed conversion. The good rows are then written again. */
    private void undo(Optional<Savepoint> before, Table table, Change change, List<RowBatch> written)
            throws SQLException {
        try {
            rollBackTo(before, table);
        } catch (SQLException savepointIsGone) {
            sql.rollBack();
            for (RowBatch lines : written) {
                change.apply(lines);
            }
        }
    }

    /**
     * False, with nothing written, if the database refuses its bulk path, or any of the rows on it.
     *
     * @param isFirst whether the transaction has written nothing yet
     */
    boolean tryLoad(RowBatch lines, boolean allNew, boolean isFirst) throws SQLException {
        Optional<Savepoint> before = savepoint(isFirst);
        try {
            dialect.load(sql, lines, allNew);
            return true;
        } catch (SQLException e) {
            if (dialect.blame(e) == SqlErrorClassifier.Blame.PASSING) {
                throw e;
            }
            rollBackTo(before, lines.table());
            return false;
        }
    }

    void send(RowBatch lines) throws SQLException {
        Optional<String> upsert = lines.keys().isEmpty() ? Optional.of("") : dialect.upsertClause(lines);
        List<RowBatch.Line> absent = upsert.isPresent() ? lines.lines() : updateExisting(lines);
        int size = dialect.rowsInAnInsert(lines);
        int together = size == 1 ? 0 : absent.size() - absent.size() % size;
        if (together > 0) {
            sql.oneByOne(
                    insert(lines, size) + upsert.orElse(""),
                    Batches.of(absent.subList(0, together), size).stream()
                            .map(some -> binder(lines.columns(), some))
                            .toList());
        }
        run(
                insert(lines, 1) + upsert.orElse(""),
                binders(lines, lines.columns(), absent.subList(together, absent.size())));
    }

    /** For all their cells, one line after another. */
    private SqlSession.Binder binder(List<Column> columns, List<RowBatch.Line> lines) {
        int width = columns.size();
        List<Column> parameters = new LazyList<>(width * lines.size(), index -> columns.get(index % width));
        return dialect.binder(
                sql, parameters, index -> lines.get(index / width).cells().get(index % width));
    }

    private String insert(RowBatch lines, int rows) {
        String row = "(" + Dialect.commaList(lines.columns(), column -> "?") + ")";
        return "insert" + dialect.verbSuffix() + " into "
                + dialect.quote(lines.table().name()) + " (" + dialect.names(lines.columns()) + ") values "
                + StringUtils.repeat(row, ", ", rows);
    }

    /** @return the lines whose keys the table does not have */
    private List<RowBatch.Line> updateExisting(RowBatch lines) throws SQLException {
        List<Column> set = lines.others().isEmpty() ? lines.keys() : lines.others();
        List<Column> parameters = new ArrayList<>(set);
        String where = where(lines, parameters);
        String assignments = Dialect.commaList(set, column -> dialect.quote(column.name()) + " = ?");
        String update = "update" + dialect.verbSuffix() + " "
                + dialect.quote(lines.table().name()) + " set " + assignments + where;
        List<SqlSession.Binder> rows = binders(lines, parameters, lines.lines());
        int[] counts = dialect.countsBatchedUpdates(sql) ? run(update, rows) : sql.oneByOne(update, rows);
        if (IntStream.of(counts).anyMatch(count -> count < 0)) {
            throw SqlErrorClassifier.of(Message.of("sql.driver-does-not-say"));
        }
        if (IntStream.of(counts).anyMatch(count -> count > 1)) {
            throw SqlErrorClassifier.of(Message.of("sql.table-several-rows-key"), "21000");
        }
        return IntStream.range(0, counts.length)
                .filter(index -> counts[index] == 0)
                .mapToObj(lines.lines()::get)
                .toList();
    }

    /** Deletes every row that has one of the lines' keys. */
    void delete(RowBatch lines) throws SQLException {
        List<Column> parameters = new ArrayList<>();
        String where = where(lines, parameters);
        run("delete from " + dialect.quote(lines.table().name()) + where, binders(lines, parameters, lines.lines()));
    }

    /** @param parameters gains the condition's */
    private String where(RowBatch lines, List<Column> parameters) {
        List<String> conditions = new ArrayList<>();
        for (Column key : lines.keys()) {
            String condition = dialect.equalsParameter(lines.table(), key);
            conditions.add(condition);
            parameters.addAll(Collections.nCopies(
                    StringUtils.countMatches(condition.replace(dialect.quote(key.name()), ""), '?'), key));
        }
        return " where " + String.join(" and ", conditions);
    }

    private int[] run(String text, List<SqlSession.Binder> rows) throws SQLException {
        return rows.isEmpty() ? new int[0] : sql.batch(text, rows);
    }

    private List<SqlSession.Binder> binders(RowBatch lines, List<Column> parameters, List<RowBatch.Line> chosen) {
        int[] places = parameters.stream().mapToInt(lines.columns()::indexOf).toArray();
        return chosen.stream()
                .map(line ->
                        dialect.binder(sql, parameters, index -> line.cells().get(places[index])))
                .toList();
    }

    @Override
    public void replace(Table table, Supplier<Optional<RowBatch>> groups) throws SQLException {
        sql.inTransaction(() -> {
            dialect.beginTransaction(sql, table);
            sql.execute("delete from " + dialect.quote(table.name()));
            for (Optional<RowBatch> lines = groups.get(); lines.isPresent(); lines = groups.get()) {
                send(lines.get());
            }
            requireUnaltered(table);
        });
    }
}
