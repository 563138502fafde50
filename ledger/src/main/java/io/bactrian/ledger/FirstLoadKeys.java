package io.bactrian.ledger;

import java.util.BitSet;

/**
 * The keys that a run has committed to a scenario that had no records, so that the ledger need not be asked for any other.
 * Keys share bits to bound the memory, which costs only a look-up that finds nothing.
 */
final class FirstLoadKeys {
    private static final int BITS = 1 << 24;

    private final BitSet committed = new BitSet();

    void add(TrackedRecord record) {
        committed.set(bit(record.sourceKey()));
        committed.set(bit(record.targetKey().value()));
    }

    /** @param key in the source or in the target */
    boolean mayHave(String key) {
        return committed.get(bit(key));
    }

    private static int bit(String key) {
        return ColumnValues.storable(key).hashCode() & (BITS - 1);
    }
}
