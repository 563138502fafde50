package io.bactrian.connectors.jdbc;

import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.sql.DataSource;
import org.apache.camel.Exchange;
import org.apache.camel.component.jdbc.DefaultConnectionStrategy;
import org.apache.camel.component.jdbc.DefaultJdbcPrepareStatementStrategy;
import org.apache.camel.component.jdbc.JdbcEndpoint;
import org.apache.camel.component.jdbc.JdbcProducer;

/** Runs one query through camel-jdbc, and streams its result into a spool with the exact values of {@link Dialect#read}. */
final class QueryToFileProducer extends JdbcProducer {
    private static final int FETCH_SIZE = 1000;

    private final TemporaryRowFile spool;
    private final Dialect dialect;
    private final SqlSession sql;
    private final long limit;
    private long count;

    private QueryToFileProducer(
            JdbcEndpoint endpoint, Dialect dialect, SqlSession sql, TemporaryRowFile spool, long limit) {
        super(endpoint, null, lending(sql.connection()), 0, statementOptions(sql, limit));
        this.spool = spool;
        this.dialect = dialect;
        this.sql = sql;
        this.limit = limit;
    }

    private static Map<String, Object> statementOptions(SqlSession sql, long limit) {
        int maxRows = limit > Integer.MAX_VALUE ? 0 : (int) limit;
        return new HashMap<>(Map.of("fetchSize", FETCH_SIZE, "queryTimeout", sql.timeoutSeconds(), "maxRows", maxRows));
    }

    private static DefaultConnectionStrategy lending(Connection connection) {
        return new DefaultConnectionStrategy() {
            @Override
            public Connection getConnection(DataSource unused) {
                return connection;
            }
        };
    }

    static void run(
            SqlSessionOpener database,
            SqlSession sql,
            ParameterizedQuery.Bound query,
            TemporaryRowFile spool,
            long limit)
            throws Exception {
        JdbcEndpoint endpoint = new JdbcEndpoint();
        endpoint.setCamelContext(database.context().camel().get());
        endpoint.setDataSourceName(database.context().name());
        // Otherwise it would commit straight after executing, and close the cursor.
        endpoint.setResetAutoCommit(false);
        endpoint.setUseHeadersAsParameters(
                !query.parameters().isEmpty() || database.dialect().preparesEveryQuery());
        endpoint.setAllowNamedParameters(false);
        endpoint.setPrepareStatementStrategy(new DefaultJdbcPrepareStatementStrategy() {
            @Override
            public Iterator<?> createPopulateIterator(
                    String text, String prepared, int expected, Exchange exchange, Object body) {
                return query.parameters().iterator();
            }

            @Override
            public void populateStatement(PreparedStatement statement, Iterator<?> cells, int expected)
                    throws SQLException {
                for (int index = 1; cells.hasNext(); index++) {
                    database.dialect().bind(sql, statement, index, cells.next(), Types.VARCHAR);
                }
            }
        });
        Exchange exchange = endpoint.createExchange();
        exchange.getMessage().setBody(query.sql());
        QueryToFileProducer producer = new QueryToFileProducer(endpoint, database.dialect(), sql, spool, limit);
        sql.logged(query::sql, count -> count, () -> {
            producer.process(exchange);
            return producer.count;
        });
        if (!(exchange.getMessage().getBody() instanceof TemporaryRowFile)) {
            throw SqlErrorClassifier.of(Message.of("sql.query-gives-no-rows"));
        }
    }

    @Override
    protected boolean setResultSet(Exchange exchange, Connection connection, ResultSet rows) throws SQLException {
        List<Column> columns = dialect.corrected(sql, Column.of(rows.getMetaData()));
        Set<String> names = new HashSet<>();
        for (Column column : columns) {
            if (!names.add(column.name())) {
                throw SqlErrorClassifier.of(Message.of("sql.query-gives-two-columns", column.name()));
            }
        }
        try {
            for (; count < limit && rows.next(); count++) {
                spool.add(dialect.readRow(sql, rows, columns));
            }
            spool.finish();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        exchange.getMessage().setBody(spool);
        return true;
    }
}
