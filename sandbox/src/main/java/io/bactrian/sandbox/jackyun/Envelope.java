package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;

/** The wrapping of every reply. */
final class Envelope {
    private static final AtomicLong CONTEXT_IDS = new AtomicLong(2_026_000_000_000_000_000L);

    private Envelope() {}

    static JsonNode success(String subCode, JsonNode data, Set<String> withheld) {
        ObjectNode result = result().set("data", data);
        if (withheld.isEmpty()) {
            result.putNull("noPrivilegeItem");
        } else {
            // Invented: that the item is an array of field names.
            withheld.forEach(result.putArray("noPrivilegeItem")::add);
        }
        return wrap(200, "", subCode, result);
    }

    static JsonNode failure(ErrorSubCode subCode, String message) {
        return wrap(0, message, subCode.digits(), result().putNull("data"));
    }

    private static ObjectNode result() {
        return Json.object().put("contextId", Long.toString(CONTEXT_IDS.incrementAndGet()));
    }

    private static JsonNode wrap(int code, String message, String subCode, JsonNode result) {
        return Json.object()
                .put("code", code)
                .put("msg", message)
                .put("subCode", subCode)
                .set("result", result);
    }
}
