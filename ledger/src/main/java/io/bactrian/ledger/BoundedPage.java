package io.bactrian.ledger;

import io.bactrian.transforms.data.Batches;
import java.util.List;
import java.util.function.Function;
import org.jdbi.v3.core.statement.Query;

/** Reads as many of a query's rows as fit in memory together, and at least one. */
final class BoundedPage {
    private static final int ROWS_IN_A_FETCH = 100;

    private BoundedPage() {}

    /**
     * @param query made in {@link LedgerDatabase#readInParts}
     * @param text the long part of a row
     */
    static <T> List<T> of(Query query, BulkStatements.Reader<T> reader, Function<T, String> text) {
        return query.setFetchSize(ROWS_IN_A_FETCH)
                .map((row, context) -> reader.read(row))
                .withIterator(
                        rows -> Batches.firstOf(rows, row -> text.apply(row).length()));
    }
}
