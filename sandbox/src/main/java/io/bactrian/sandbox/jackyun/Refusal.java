package io.bactrian.sandbox.jackyun;

/** Ends a call with code 0. Every message but that of the unknown error is invented. */
final class Refusal extends RuntimeException {

    private final SubCode subCode;
    private final String text;

    Refusal(SubCode subCode, String text) {
        super(text);
        this.subCode = subCode;
        this.text = text;
    }

    SubCode subCode() {
        return subCode;
    }

    String text() {
        return text;
    }
}
