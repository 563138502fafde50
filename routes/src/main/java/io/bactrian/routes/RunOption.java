package io.bactrian.routes;

/** What a person has done that changes the ordinary rules. */
public enum RunOption {
    /** Send records that are unchanged. */
    RESEND,
    /** Send a dead letter that may be in the target already. */
    RELEASE_HELD,
    /** Let a record take a target key that is new to it, or was another record's; or be sent though another scenario has booked it. */
    CLAIM_KEY,
    /** Do what the brake held, and showed, before this run. */
    CONFIRM,
    /** A preview or a test, on an empty ledger that cannot tell which fields the source has had. */
    DRY_RUN,
    /** A plan. A record that one target would be sent goes no further, since nobody knows that target's reply. */
    PLAN,
    /** The records were named by their keys, so their groups have not been read. */
    CHOSEN_KEYS,
    /** The ledger is from a backup, so any record may have been sent since without its knowing. */
    AFTER_RESTORE
}
