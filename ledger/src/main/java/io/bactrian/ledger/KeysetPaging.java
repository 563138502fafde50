package io.bactrian.ledger;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Reads many rows with one short query for each page, so that no connection is held between two pages. */
final class KeysetPaging {
    private KeysetPaging() {}

    /** @param after reads the page that follows a row */
    static <T> Stream<List<T>> pages(List<T> first, Function<T, List<T>> after) {
        return Stream.iterate(first, page -> !page.isEmpty(), page -> after.apply(page.get(page.size() - 1)));
    }
}
