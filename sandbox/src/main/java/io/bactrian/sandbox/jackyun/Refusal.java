package io.bactrian.sandbox.jackyun;

/** Ends a call with code 0. Every message but that of the unknown error is invented. */
final class Refusal extends RuntimeException {

    private final ErrorSubCode subCode;

    Refusal(ErrorSubCode subCode, String text) {
        super(text);
        this.subCode = subCode;
    }

    ErrorSubCode subCode() {
        return subCode;
    }

    String text() {
        return String.valueOf(getMessage());
    }
}
