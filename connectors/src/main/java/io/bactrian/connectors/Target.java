package io.bactrian.connectors;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;

/** Where records go. It is made from a file's settings, and calls nobody but through its sessions. */
public interface Target {
    TargetSpec spec();

    /** For one run. The session connects when it is first used. */
    TargetSession open();

    /** @throws RecordException if the record has no usable key */
    default TargetKey key(Row row) {
        return TargetKey.of(row, spec().keyFields());
    }

    /** A record that has this key, and nothing else. */
    default Row rowOf(TargetKey key) {
        return key.asRow(spec().keyFields());
    }

    /** The part of a mapped record whose change is worth a write. */
    default String comparedPart(Row row, String json) {
        return json;
    }
}
