package io.bactrian.transforms.data;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;

/** Cuts a list into the pieces that one call can take. */
public final class Batches {
    /** A batch, or a page from the ledger, ends once its records' JSON is this long. */
    public static final int MOST_CHARACTERS = 4 << 20;

    private Batches() {}

    /** A piece also ends once it has {@link #MOST_CHARACTERS}. */
    public static <T> List<List<T>> of(List<T> items, int size, ToIntFunction<T> characters) {
        List<List<T>> pieces = new ArrayList<>();
        int start = 0;
        long length = 0;
        for (int end = 1; end <= items.size(); end++) {
            length += characters.applyAsInt(items.get(end - 1));
            if (end - start == size || length >= MOST_CHARACTERS || end == items.size()) {
                pieces.add(items.subList(start, end));
                start = end;
                length = 0;
            }
        }
        return pieces;
    }

    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + size)))
                .toList();
    }

    /** As many of the first items as fit in memory together. The others stay in the iterator. */
    public static <T> List<T> firstOf(Iterator<T> rest, ToIntFunction<T> characters) {
        List<T> first = new ArrayList<>();
        for (long taken = 0; taken < MOST_CHARACTERS && rest.hasNext(); ) {
            first.add(rest.next());
            taken += characters.applyAsInt(first.get(first.size() - 1));
        }
        return first;
    }
}
