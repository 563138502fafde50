package io.bactrian.routes.process;

import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.SampleStore;

/** Keeps the first few source records that a run sends, on which a later edit is tried. */
public final class SampleCollector {
    private static final int MOST_CHARACTERS = 1 << 20;

    private int samples;
    private int characters;

    public void offer(PendingWrite write, LedgerChanges changes) {
        if (samples < SampleStore.SIZE && characters < MOST_CHARACTERS) {
            samples++;
            characters += write.input().json().length();
            changes.addSample(write.record(), write.input().json());
        }
    }
}
