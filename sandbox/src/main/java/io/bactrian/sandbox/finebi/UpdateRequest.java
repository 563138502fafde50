package io.bactrian.sandbox.finebi;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.QueryParameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import java.util.Optional;

/** What a trigger asks for. With no table it means the whole folder. */
record UpdateRequest(String folder, Optional<String> table, boolean full) {
    static UpdateRequest of(ReceivedRequest call) {
        // Assumed: nothing passes that encodeURIComponent would not write, such as a plus for a space.
        boolean encoded = QueryParameters.raw(call, "info").matches("[\\w.!~*'()%-]+");
        JsonNode info = Json.parse(QueryParameters.value(call, "info"));
        if (!encoded || !info.isObject()) {
            throw new Refusal(Refusal.BAD_REQUEST, "info must be a JSON object, encoded once (a space is %20)");
        }
        String folder =
                text(info, "packageId").orElseThrow(() -> new Refusal(Refusal.BAD_REQUEST, "packageId is required"));
        String full = text(info, "fullLoad").orElse("true");
        if (!full.matches("true|false")) {
            throw new Refusal(Refusal.BAD_REQUEST, "fullLoad must be \"true\" or \"false\"");
        }
        return new UpdateRequest(folder, text(info, "tableName"), full.equals("true"));
    }

    private static Optional<String> text(JsonNode info, String name) {
        if (info.has(name) && !info.path(name).isTextual()) {
            throw new Refusal(Refusal.BAD_REQUEST, name + " must be a string");
        }
        return Optional.ofNullable(info.path(name).textValue());
    }
}
