package io.bactrian.sandbox.jushuitan;

/** Why Jushuitan refuses a call. */
final class RefusalCodes {
    static final int BAD_TOKEN = 100;
    static final int BAD_SIGN = 120;
    /** Assumed: bad parameters and too long a window get it too. */
    static final int BUSINESS_REFUSAL = 130;

    static final int BAD_SYSTEM_FIELD = 140;
    static final int INTERNAL_ERROR = 150;
    static final int NO_PERMISSION = 190;
    static final int TOO_MANY_A_SECOND = 199;
    static final int TOO_MANY_A_MINUTE = 200;

    private RefusalCodes() {}
}
