package io.bactrian.sandbox.jackyun;

/** Why the gateway refuses a call, or an import a row. */
enum ErrorSubCode {
    UNKNOWN_ERROR("0130020001"),
    NOT_SUBSCRIBED("0130020310"),
    QUOTA_USED_UP("0130020806"),
    PAGE_TOO_LARGE("0130020327"),
    UNREADABLE_CONTENT("0030099001"),
    BAD_TRADE_QUERY("0040139996"),
    BARCODE_TAKEN("0031310400"),

    // Invented: the real gateway's codes for these are not known.
    BAD_PARAMETER("0139990001"),
    BAD_SIGN("0139990002"),
    STALE_TIMESTAMP("0139990003"),
    UNLISTED("0139990004");

    private final String digits;

    ErrorSubCode(String digits) {
        this.digits = digits;
    }

    String digits() {
        return digits;
    }
}
