package io.bactrian.sandbox.robot;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;

/** Reads a body, or refuses it with the vendor's code for a bad one. */
record Bodies(int code) {
    JsonNode parse(ReceivedRequest call) {
        JsonNode body = Json.parse(call.body());
        if (!call.mediaType().equals("application/json") || !body.isObject()) {
            throw new Refusal(code, "expected a JSON object, as application/json");
        }
        return body;
    }

    /** Empty text is assumed to be refused. */
    String text(JsonNode body, String pointer) {
        JsonNode value = body.at(pointer);
        if (!value.isTextual() || value.asText().isEmpty()) {
            throw new Refusal(code, "expected text at " + pointer);
        }
        return value.asText();
    }

    Refusal unknownType() {
        return new Refusal(code, "invalid message type");
    }
}
