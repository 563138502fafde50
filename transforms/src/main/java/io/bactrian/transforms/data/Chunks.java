package io.bactrian.transforms.data;

import java.util.List;
import java.util.stream.IntStream;

/** Cuts a list into the pieces that one call can take. */
public final class Chunks {
    private Chunks() {}

    public static <T> List<List<T>> of(List<T> items, int size) {
        return IntStream.iterate(0, start -> start < items.size(), start -> start + size)
                .mapToObj(start -> items.subList(start, Math.min(items.size(), start + size)))
                .toList();
    }
}
