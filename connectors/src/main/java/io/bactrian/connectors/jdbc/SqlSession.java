package io.bactrian.connectors.jdbc;

import io.bactrian.connectors.ConnectionContext;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.lang3.function.FailableSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An open session, which gives every statement the connection's time-out and shows it on the wire log. */
final class SqlSession implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SqlSession.class);

    interface Reader<T> {
        T read(ResultSet rows) throws SQLException;
    }

    interface Work {
        void run() throws SQLException;
    }

    interface Binder {
        void bind(PreparedStatement statement) throws SQLException;
    }

    private interface Execution {
        int[] run(PreparedStatement statement) throws SQLException;
    }

    private final Connection connection;
    private final ConnectionContext context;
    private ZoneId sessionZone;

    SqlSession(Connection connection, ConnectionContext context) {
        this.connection = connection;
        this.context = context;
        this.sessionZone = context.zone();
    }

    Connection connection() {
        return connection;
    }

    ConnectionContext context() {
        return context;
    }

    /** The zone in which the server shows and reads an instant: the project's, unless the dialect set another. */
    ZoneId sessionZone() {
        return sessionZone;
    }

    void noteSessionZone(ZoneId zone) {
        sessionZone = zone;
    }

    int timeoutSeconds() {
        return (int) Math.max(1, context.timeout().toSeconds());
    }

    /** @param count of the rows that the reply stands for; negative if it has none */
    <T, E extends Exception> T logged(Supplier<String> text, Function<T, Number> count, FailableSupplier<T, E> request)
            throws E {
        context.logWire(() -> "> " + text.get());
        try {
            T reply = request.get();
            context.logWire(() -> count.apply(reply).longValue() < 0 ? "< ok" : "< rows: " + count.apply(reply));
            return reply;
        } catch (Exception e) {
            context.logWire(() -> "< " + (e instanceof SQLException refusal ? SqlErrorClassifier.words(refusal) : e));
            throw e;
        }
    }

    private void logged(String text, Work work) throws SQLException {
        logged(() -> text, count -> count, () -> {
            work.run();
            return -1;
        });
    }

    private static int size(Object reply) {
        return reply instanceof Collection<?> rows ? rows.size() : -1;
    }

    void execute(String text) throws SQLException {
        logged(text, () -> {
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(timeoutSeconds());
                statement.execute(text);
            }
        });
    }

    /** For a statement that the server may refuse with no harm. */
    boolean succeeds(String text) {
        try {
            execute(text);
            return true;
        } catch (SQLException refused) {
            return false;
        }
    }

    /** The columns of a query's result. */
    List<Column> columns(String text) throws SQLException {
        return query(text, rows -> Optional.of(Column.of(rows.getMetaData()))).orElseThrow();
    }

    <T> T query(String text, Reader<T> reader) throws SQLException {
        return logged(() -> text, SqlSession::size, () -> {
            try (Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(timeoutSeconds());
                try (ResultSet rows = statement.executeQuery(text)) {
                    return reader.read(rows);
                }
            }
        });
    }

    <T> T query(String text, Binder binder, Reader<T> reader) throws SQLException {
        return logged(() -> text, SqlSession::size, () -> {
            try (PreparedStatement statement = prepare(text)) {
                binder.bind(statement);
                try (ResultSet rows = statement.executeQuery()) {
                    return reader.read(rows);
                }
            }
        });
    }

    /** One column of every row, as text. */
    List<String> texts(String text, int column) throws SQLException {
        return query(text, eachRow(row -> Objects.requireNonNullElse(row.getString(column), "")));
    }

    /** The first column of the first row. */
    String firstText(String text) throws SQLException {
        return texts(text, 1).get(0);
    }

    static <T> Reader<List<T>> eachRow(Reader<T> row) {
        return rows -> {
            List<T> all = new ArrayList<>();
            while (rows.next()) {
                all.add(row.read(rows));
            }
            return all;
        };
    }

    /** @return for each row, how many of the table's it changed; negative if the driver does not say */
    int[] batch(String text, List<Binder> rows) throws SQLException {
        return change(text, rows.size(), statement -> {
            for (Binder row : rows) {
                row.bind(statement);
                statement.addBatch();
            }
            return statement.executeBatch();
        });
    }

    /** As {@link #batch}, for a server that counts only single statements. */
    int[] oneByOne(String text, List<Binder> rows) throws SQLException {
        return change(text, rows.size(), statement -> {
            int[] counts = new int[rows.size()];
            for (int index = 0; index < counts.length; index++) {
                rows.get(index).bind(statement);
                counts[index] = statement.executeUpdate();
            }
            return counts;
        });
    }

    private int[] change(String text, int rows, Execution execution) throws SQLException {
        Function<int[], Number> total = counts -> IntStream.of(counts).anyMatch(count -> count < 0)
                ? -1
                : IntStream.of(counts).sum();
        return logged(() -> text + " -- rows: " + rows, total, () -> {
            try (PreparedStatement statement = prepare(text)) {
                return execution.run(statement);
            }
        });
    }

    private PreparedStatement prepare(String text) throws SQLException {
        PreparedStatement statement = connection.prepareStatement(text);
        statement.setQueryTimeout(timeoutSeconds());
        return statement;
    }

    /** After a failure the session must be closed, which rolls back. */
    void inTransaction(Work work) throws SQLException {
        connection.setAutoCommit(false);
        work.run();
        commit();
    }

    void commit() throws SQLException {
        logged("commit", connection::commit);
        connection.setAutoCommit(true);
    }

    void rollBack() throws SQLException {
        logged("rollback", connection::rollback);
    }

    void rollBackTo(Savepoint savepoint) throws SQLException {
        logged("rollback to savepoint", () -> connection.rollback(savepoint));
    }

    @Override
    public void close() {
        // Some drivers commit on closing.
        try (connection) {
            if (!connection.getAutoCommit()) {
                rollBack();
            }
        } catch (SQLException e) {
            LOG.debug("a broken session could not be closed", e);
        }
    }
}
