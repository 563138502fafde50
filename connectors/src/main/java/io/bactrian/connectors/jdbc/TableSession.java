package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.UnknownField;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One run's session with one table: finds it, grows it, and fits rows to it. A failure ends the session. */
final class TableSession {
    interface Work<T> {
        T run(SqlSession sql) throws SQLException;
    }

    private static final int WORTH_BULK = 50;

    private final SqlSessionOpener database;
    private final Dialect dialect;
    private final TableName written;
    private final List<String> keyFields;
    private final FileLocation location;
    private @Nullable SqlSession sql;
    private Optional<Table> table = Optional.empty();
    private SchemaEvolution evolution;

    /** Whether this session made the table, and no row has come twice or been refused since. */
    private boolean firstLoad;

    private boolean takesBulk = true;

    /** Whether no transaction from before this session can still commit. */
    private boolean quiet;

    TableSession(SqlSessionOpener database, TableName written, List<String> keyFields, FileLocation location) {
        this.database = database;
        this.dialect = database.dialect();
        this.written = written;
        this.keyFields = keyFields;
        this.location = location;
        this.evolution = new SchemaEvolution(dialect, keyFields);
    }

    <T> T call(Work<T> work) {
        database.context().rateLimiter().awaitTurn();
        try {
            if (sql == null) {
                sql = database.open();
                describe(sql);
            }
            return work.run(sql);
        } catch (SQLException e) {
            close();
            throw database.failure(e);
        } catch (RuntimeException e) {
            close();
            throw e;
        }
    }

    /** A write whose outcome is unknown ends the session too. */
    List<Outcome> write(Work<List<Outcome>> work) {
        List<Outcome> outcomes = call(work);
        if (outcomes.stream()
                .anyMatch(outcome -> outcome instanceof Outcome.Unknown || outcome instanceof Outcome.Unsent)) {
            close();
        }
        return outcomes;
    }

    /** For a table that is reached through another's session. */
    void describe(SqlSession open) throws SQLException {
        table = find(open);
    }

    /** As it was last described. Nothing if it is missing. */
    Optional<Table> table() {
        return table;
    }

    boolean hasRows() {
        return call(open -> hasRow(open, ""));
    }

    boolean hasValuesIn(Column column) {
        return call(open -> hasRow(open, " where " + dialect.quote(column.name()) + " is not null"));
    }

    private boolean hasRow(SqlSession open, String condition) throws SQLException {
        return table.isPresent()
                && open.query(
                        "select 1 from " + dialect.quote(table.get().name()) + condition,
                        statement -> statement.setMaxRows(1),
                        ResultSet::next);
    }

    void refuseLines(SqlSession open) throws SQLException {
        if (hasRow(open, "")) {
            throw location.error("sql.lines-whose-records-not", written);
        }
    }

    long countRows() {
        return call(open -> table.isEmpty()
                ? 0
                : Long.parseLong(open.firstText(
                        "select count(*) from " + dialect.quote(table.get().name()))));
    }

    /** Under the name that unquoted SQL finds, or else exactly as written. */
    private Optional<Table> find(SqlSession open) throws SQLException {
        TableName folded = written.map(dialect::fold);
        Optional<Table> found = dialect.describe(open, folded);
        return found.isPresent() || folded.equals(written) ? found : dialect.describe(open, written);
    }

    /** @throws ConfigException if the table is not ours, and a field has no column in it */
    Table readyFor(SqlSession open, List<Row> rows) throws SQLException {
        if (table.isEmpty()) {
            evolution.create(open, written.map(dialect::fold), rows);
            firstLoad = true;
            table = find(open);
        }
        Set<Table> seen = new HashSet<>();
        while (table.orElseThrow().mark().isPresent()
                && seen.add(table.get())
                && evolution.grow(open, table.get(), rows)) {
            table = find(open);
        }
        rows.stream()
                .map(row -> row.fields().keySet())
                .distinct()
                .flatMap(fields -> unknownAmong(fields, "").stream())
                .findFirst()
                .ifPresent(field -> {
                    throw location.error(field.message());
                });
        return table.orElseThrow();
    }

    /** Whether the table exists, and Bactrian did not create it. */
    boolean isOthers() {
        return table.isPresent() && table.get().mark().isEmpty();
    }

    /** The fields that have no column, if the table is not ours. */
    List<UnknownField> unknownAmong(Set<String> fields, String prefix) {
        if (!isOthers()) {
            return List.of();
        }
        Table theirs = table.orElseThrow();
        return fields.stream()
                .filter(field -> theirs.column(field).isEmpty())
                .map(field -> new UnknownField(
                        prefix + field,
                        Message.of("sql.field-no-column-bactrian", field, theirs.name(), theirs.suggestColumn(field))))
                .toList();
    }

    /** Whether every transaction that wrote to the table before this session began has ended. */
    boolean earlierWritesHaveEnded() {
        return call(open -> {
            if (!quiet && table.isPresent() && dialect instanceof TransactionalDialect transactional) {
                quiet = transactional.awaitWriters(open, table.get());
            }
            return quiet;
        });
    }

    Map<Integer, Outcome> store(SqlSession open, List<RowBatch> groups, Runnable beforeCommit) throws SQLException {
        if (dialect.writing(open) instanceof TransactionalWriter writing) {
            AtomicBoolean isFirst = new AtomicBoolean(true);
            return writing.write(
                    groups, List.of(), beforeCommit, lines -> send(writing, lines, isFirst.getAndSet(false)));
        }
        beforeCommit.run();
        return dialect.writing(open).write(groups);
    }

    /** What the bulk path refuses goes the ordinary way, which tells a bad row from a path that this user may not take. */
    private void send(TransactionalWriter writing, RowBatch lines, boolean isFirst) throws SQLException {
        boolean inBulk = takesBulk
                && writing.dialect().hasBulkPath()
                && (firstLoad || lines.lines().size() >= WORTH_BULK);
        if (inBulk && writing.tryLoad(lines, firstLoad, isFirst)) {
            return;
        }
        boolean wasFirstLoad = firstLoad;
        firstLoad = false;
        writing.send(lines);
        takesBulk &= !inBulk || wasFirstLoad;
    }

    RowBinder binder(Table into, Collection<String> emptiedFields) {
        List<Column> emptied =
                into.columnsFor(emptiedFields).stream().filter(Column::nullable).toList();
        ZoneId zone = database.context().zone();
        return new RowBinder(into, into.columnsFor(keyFields), emptied, dialect, zone);
    }

    /** Fits the rows to the table, which is first made or grown if they need that. */
    RowBinder bind(SqlSession open, List<Row> rows, Collection<String> emptiedFields) throws SQLException {
        Optional<RowBinder> asItIs = table.filter(into -> into.mark().isEmpty() || !dialect.hasNarrowText(into))
                .map(into -> binder(into, emptiedFields).add(rows))
                .filter(RowBinder::suitsTable);
        return asItIs.isPresent()
                ? asItIs.get()
                : binder(readyFor(open, rows), emptiedFields).add(rows);
    }

    /** The rows that fit the table as it was last described. None if it is missing. */
    List<RowBatch> fitting(List<Row> rows) {
        return table.map(into -> binder(into, Set.of()).add(rows).groups()).orElse(List.of());
    }

    void close() {
        if (sql != null) {
            sql.close();
        }
        sql = null;
        firstLoad = false;
        quiet = false;
        evolution = new SchemaEvolution(dialect, keyFields);
    }
}
