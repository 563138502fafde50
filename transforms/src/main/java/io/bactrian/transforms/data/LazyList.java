package io.bactrian.transforms.data;

import java.util.AbstractList;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** A list whose items are made each time that they are asked for, so that they are never all in memory. */
public final class LazyList<T extends @Nullable Object> extends AbstractList<T> {
    private final int size;
    private final IntFunction<T> item;

    public LazyList(int size, IntFunction<T> item) {
        this.size = size;
        this.item = item;
    }

    @Override
    public T get(int index) {
        return item.apply(Objects.checkIndex(index, size));
    }

    @Override
    public int size() {
        return size;
    }
}
