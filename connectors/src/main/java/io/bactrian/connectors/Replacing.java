package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;
import java.util.OptionalLong;

/** A session that can replace all that its target holds. */
public interface Replacing {
    /** How many rows the target holds now; nothing if others remove them. */
    OptionalLong countRows();

    boolean hasValuesIn(String field);

    /** All or nothing. The batches may be walked more than once. */
    void replaceWith(Iterable<List<Row>> batches);
}
