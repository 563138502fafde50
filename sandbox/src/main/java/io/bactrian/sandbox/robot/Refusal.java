package io.bactrian.sandbox.robot;

import com.fasterxml.jackson.databind.JsonNode;

/** Ends a call with a vendor's code, inside HTTP 200. Every message is invented. */
final class Refusal extends RuntimeException {

    private final int code;

    Refusal(int code, String text) {
        super(text);
        this.code = code;
    }

    JsonNode body(RobotProtocol vendor) {
        return vendor.reply(code, String.valueOf(getMessage()));
    }
}
