package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;
import java.util.Optional;

/** A session that can give back the records that its target holds. */
public interface Fetching {
    /** For each key, what the target holds under it now. */
    List<Optional<Row>> fetch(List<Row> keys);

    /** Whether a value of this field that was fetched still matches what was sent. A time, say, comes back in another form. */
    boolean keepsSpellingOf(String field);
}
