package io.bactrian.connectors.jdbc;

import java.sql.SQLException;
import java.util.Optional;

/** A database with transactions and row updates. */
abstract class TransactionalDialect extends Dialect {
    /** Other writers of the table wait this long too. */
    static final int SECONDS_FOR_WRITERS = 5;

    @Override
    final Writing writing(SqlSession sql) {
        return new TransactionalWriter(this, sql);
    }

    /** PostgreSQL streams only inside a transaction. It is never committed, so a query changes nothing. */
    @Override
    void beginQuery(SqlSession sql) throws SQLException {
        sql.connection().setAutoCommit(false);
    }

    /** A condition that the column equals each parameter in it, in letter case too. */
    String equalsParameter(Table table, Column column) {
        return quote(column.name()) + " = " + keyParameter(table, column);
    }

    /** Whether a batch of updates tells how many rows each one found. */
    boolean countsBatchedUpdates(SqlSession sql) throws SQLException {
        return true;
    }

    /** What follows the verb of an insert or an update. */
    String verbSuffix() {
        return "";
    }

    /** What makes an insert an upsert, where that is safe. Otherwise rows are updated, and the rest inserted. */
    Optional<String> upsertClause(RowBatch lines) {
        return Optional.empty();
    }

    boolean stillHasColumnsOf(SqlSession sql, Table table) throws SQLException {
        return describe(sql, table.name())
                .filter(now -> now.hasColumnsOf(table))
                .isPresent();
    }

    /** More than one where the driver would send each row of a batch on its own. */
    int rowsInAnInsert(RowBatch lines) {
        return 1;
    }

    boolean hasBulkPath() {
        return false;
    }

    /**
     * Writes the rows as {@link TransactionalWriter#send} would, by the database's bulk path.
     *
     * @param allNew whether the table is ours, and should have none of them
     */
    void load(SqlSession sql, RowBatch lines, boolean allNew) throws SQLException {
        throw new UnsupportedOperationException();
    }

    void beginTransaction(SqlSession sql, Table table) throws SQLException {}

    /** Waits a few seconds for the transactions that are writing to the table. True if it knows that they have ended. */
    boolean awaitWriters(SqlSession sql, Table table) throws SQLException {
        return false;
    }
}
