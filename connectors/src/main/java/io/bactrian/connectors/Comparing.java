package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import java.util.List;

/** A session that can read back what its target holds. */
public interface Comparing {
    /** For each record, how the target's copy compares with it. */
    List<RecordComparisonResult> compare(List<Row> rows);

    /** Those of the keys that the target holds more than once. */
    default List<TargetKey> doubledAmong(List<TargetKey> keys) {
        return List.of();
    }
}
