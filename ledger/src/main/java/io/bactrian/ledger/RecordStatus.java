package io.bactrian.ledger;

/** What became of a source record in a run. */
public enum RecordStatus {
    FILTERED,
    /** Its dead letter was discarded, and it has not changed since. It counts as filtered. */
    DISCARDED,
    UNCHANGED,
    DELIVERED,
    DEAD,
    /** Read, and not yet any of the others. A run leaves records so only if it fails, or its replace is held. */
    PENDING
}
