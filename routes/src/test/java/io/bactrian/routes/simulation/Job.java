package io.bactrian.routes.simulation;

import io.bactrian.connectors.TargetSpec;

/** The kinds of scenario that histories are drawn for. */
enum Job {
    UPDATES(TargetSpec.Recovery.REPEAT, false),
    WITHDRAWS(TargetSpec.Recovery.REPEAT, true),
    /** A keyed table, whose records the ledger keeps compact. */
    TABLE(TargetSpec.Recovery.REPEAT, false),
    /** As an HTTP target with exists. */
    CONFIRMS(TargetSpec.Recovery.CONFIRM, false),
    /** Nothing can be looked up. */
    APPENDS(TargetSpec.Recovery.NONE, false),
    /** Orders summed by shop, from a source that is read whole. */
    GROUPS(TargetSpec.Recovery.REPEAT, true);

    final TargetSpec.Recovery recovery;
    final boolean withdraws;

    Job(TargetSpec.Recovery recovery, boolean withdraws) {
        this.recovery = recovery;
        this.withdraws = withdraws;
    }
}
