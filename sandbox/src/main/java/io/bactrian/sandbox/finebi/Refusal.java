package io.bactrian.sandbox.finebi;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;

/** Ends a call with an error, assumed to come inside HTTP 200. Every message is invented. */
final class Refusal extends RuntimeException {
    static final String LOGIN_FAILED = "21300007";
    /** Invented: the codes for bad parameters, unknown targets and missing tasks are not published. */
    static final String BAD_REQUEST = "99999999";

    private final String code;

    Refusal(String code, String text) {
        super(text);
        this.code = code;
    }

    ObjectNode body() {
        return Json.object().put("errorCode", code).put("errorMsg", getMessage());
    }
}
