package io.bactrian.connectors.rest;

import io.bactrian.connectors.PageCursor;
import java.util.OptionalLong;

/**
 * What the pages of one read have shown so far. It travels in the cursor.
 *
 * @param fromZero whether the first page was page 0, where {@code paging.first} is not given
 * @param total the last that a page gave, since some APIs give it only once
 * @param firstRows a hash of the first page's rows
 */
record PagingProgress(boolean fromZero, OptionalLong total, int firstRows) {
    static PageCursor start(boolean fromZero) {
        return PageCursor.FIRST.withNotes(new PagingProgress(fromZero, OptionalLong.empty(), 0));
    }

    static PagingProgress of(PageCursor cursor) {
        return cursor.notes()
                .map(PagingProgress.class::cast)
                .orElseGet(() -> new PagingProgress(false, OptionalLong.empty(), 0));
    }
}
