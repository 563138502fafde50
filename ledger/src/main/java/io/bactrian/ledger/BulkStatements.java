package io.bactrian.ledger;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.JdbiException;
import org.jdbi.v3.core.mapper.RowMapper;
import org.jdbi.v3.core.statement.SqlStatements;
import org.jdbi.v3.core.statement.StatementContext;

/** Statements over many rows, or for every page, straight on the driver: Jdbi takes longer to bind a value than SQLite takes to store it. */
final class BulkStatements {
    /** The Jdbi attribute that holds {@link LedgerStore#jsonElements}. */
    static final String ELEMENTS = "jsonElements";

    private static final int ROWS_IN_A_STATEMENT = 50;

    private BulkStatements() {}

    interface Reader<T> extends RowMapper<T> {
        T read(ResultSet row) throws SQLException;

        @Override
        default T map(ResultSet row, StatementContext context) throws SQLException {
            return read(row);
        }
    }

    private interface Use {
        void use(PreparedStatement statement) throws SQLException;
    }

    private static final class Failure extends JdbiException {

        Failure(SQLException cause) {
            super("a statement failed", cause);
        }
    }

    /** Runs the statement once for each item. */
    static <T> void each(Handle handle, String sql, Collection<T> items, Function<T, List<?>> values) {
        if (items.isEmpty()) {
            return;
        }
        prepare(handle, sql, statement -> {
            for (T item : items) {
                bind(statement, values.apply(item));
                statement.addBatch();
            }
            statement.executeBatch();
        });
    }

    static <K, V> void each(Handle handle, String sql, Map<K, V> items, BiFunction<K, V, List<?>> values) {
        each(handle, sql, items.entrySet(), item -> values.apply(item.getKey(), item.getValue()));
    }

    /** @param sql has the values' marks, and after them {@code <keys>} */
    static <T> List<T> select(Handle handle, String sql, List<?> values, Collection<String> keys, Reader<T> reader) {
        List<T> found = new ArrayList<>();
        withKeys(handle, sql, values, keys, statement -> readAll(statement, reader, found));
        return found;
    }

    static <T> List<T> list(Handle handle, Reader<T> reader, String sql, Object... values) {
        List<T> found = new ArrayList<>();
        prepare(handle, sql, statement -> {
            bind(statement, List.of(values));
            readAll(statement, reader, found);
        });
        return found;
    }

    private static <T> void readAll(PreparedStatement statement, Reader<T> reader, List<T> found) throws SQLException {
        try (ResultSet rows = statement.executeQuery()) {
            while (rows.next()) {
                found.add(reader.read(rows));
            }
        }
    }

    static void update(Handle handle, String sql, List<?> values, Collection<String> keys) {
        withKeys(handle, sql, values, keys, PreparedStatement::executeUpdate);
    }

    /** The keys travel as one JSON array, since a statement with a mark for each is slow to compile. */
    private static void withKeys(Handle handle, String sql, List<?> values, Collection<String> keys, Use use) {
        if (keys.isEmpty()) {
            return;
        }
        String elements = (String) handle.getConfig(SqlStatements.class).getAttribute(ELEMENTS);
        prepare(handle, sql.replace("<keys>", elements), statement -> {
            bind(statement, values);
            String[] stored = keys.stream().map(ColumnValues::storable).toArray(String[]::new);
            statement.setString(values.size() + 1, Json.write(stored));
            use.use(statement);
        });
    }

    private static void prepare(Handle handle, String sql, Use use) {
        try (PreparedStatement statement = handle.getConnection().prepareStatement(sql)) {
            use.use(statement);
        } catch (SQLException e) {
            throw new Failure(e);
        }
    }

    /** An empty Optional is null. */
    private static void bind(PreparedStatement statement, List<?> values) throws SQLException {
        bind(statement, 0, values);
    }

    private static void bind(PreparedStatement statement, int before, List<?> values) throws SQLException {
        for (int index = 0; index < values.size(); index++) {
            Object value = values.get(index) instanceof Optional<?> maybe ? maybe.orElse(null) : values.get(index);
            Object plain = value instanceof Message message ? message.toStored() : value;
            statement.setObject(before + index + 1, plain instanceof String text ? ColumnValues.storable(text) : plain);
        }
    }

    static boolean hasRows(Handle handle, String table, long scenario) {
        return number(handle, "select 1 from " + table + " where scenario_id = ? order by source_key limit 1", scenario)
                .isPresent();
    }

    /** The first column of the first row, if there is one. */
    static OptionalLong number(Handle handle, String sql, Object... values) {
        AtomicReference<OptionalLong> found = new AtomicReference<>(OptionalLong.empty());
        prepare(handle, sql, statement -> {
            bind(statement, List.of(values));
            try (ResultSet rows = statement.executeQuery()) {
                if (rows.next()) {
                    found.set(OptionalLong.of(rows.getLong(1)));
                }
            }
        });
        return requireNonNull(found.get());
    }

    /** @return how many rows it changed */
    static int execute(Handle handle, String sql, Object... values) {
        AtomicInteger changed = new AtomicInteger();
        prepare(handle, sql, statement -> {
            bind(statement, List.of(values));
            changed.set(statement.executeUpdate());
        });
        return changed.get();
    }

    /**
     * As {@link #each}, with many rows in a statement, which SQLite stores sooner. No key may come twice.
     *
     * @param sql has {@code <rows>} in place of its rows
     * @param row one of them, in brackets
     */
    static <T> void insert(Handle handle, String sql, String row, List<T> items, Function<T, List<?>> values) {
        int whole = items.size() - items.size() % ROWS_IN_A_STATEMENT;
        if (whole > 0) {
            prepare(handle, sql.replace("<rows>", StringUtils.repeat(row, ", ", ROWS_IN_A_STATEMENT)), statement -> {
                for (int index = 0; index < whole; index++) {
                    List<?> own = values.apply(items.get(index));
                    bind(statement, index % ROWS_IN_A_STATEMENT * own.size(), own);
                    if ((index + 1) % ROWS_IN_A_STATEMENT == 0) {
                        statement.executeUpdate();
                    }
                }
            });
        }
        each(handle, sql.replace("<rows>", row), items.subList(whole, items.size()), values);
    }
}
