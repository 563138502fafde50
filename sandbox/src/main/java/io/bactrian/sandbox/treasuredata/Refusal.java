package io.bactrian.sandbox.treasuredata;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.Reply;

/** Ends a call with an error status. Every message is invented. */
final class Refusal extends RuntimeException {

    private final int status;

    Refusal(int status, String text) {
        super(text);
        this.status = status;
    }

    Reply reply() {
        ObjectNode body = Json.object()
                .put("error", getMessage())
                .put("text", getMessage())
                .put("severity", "error");
        body.putObject("details");
        return Reply.json(status, body);
    }
}
