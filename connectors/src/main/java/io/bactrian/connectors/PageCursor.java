package io.bactrian.connectors;

import java.util.Optional;

/**
 * A place in a paged read. It never changes, so a failed call can be made again from it.
 *
 * @param token what the last page said of the next, such as a cursor or a link
 * @param notes what else the source has learnt from the pages before
 */
public record PageCursor(int pagesRead, long rowsRead, Optional<Object> token, Optional<Object> notes) {
    public static final PageCursor FIRST = new PageCursor(0, 0, Optional.empty());

    public PageCursor(int pagesRead, long rowsRead, Optional<Object> token) {
        this(pagesRead, rowsRead, token, Optional.empty());
    }

    public PageCursor after(int rows, Optional<Object> nextToken) {
        return new PageCursor(pagesRead + 1, rowsRead + rows, nextToken, notes);
    }

    public PageCursor withNotes(Object newNotes) {
        return new PageCursor(pagesRead, rowsRead, token, Optional.of(newNotes));
    }
}
