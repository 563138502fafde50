package io.bactrian.sandbox.jackyun;

/** Ends a call with code 0. Every message but that of the unknown error is invented. */
final class Refusal extends RuntimeException {

    private final SubCode subCode;

    Refusal(SubCode subCode, String text) {
        super(text);
        this.subCode = subCode;
    }

    SubCode subCode() {
        return subCode;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
