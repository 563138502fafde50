package io.bactrian.sandbox.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;

/** Gathers what became of each record of a request. */
final class ResponseStatus {
    private final ArrayNode errors = Json.array();
    private final ArrayNode successes = Json.array();
    private int code = MessageCode.DEFAULT;

    /** The reply to a request that failed as a whole. */
    static JsonNode refused(Refusal refusal) {
        ResponseStatus status = new ResponseStatus();
        status.failed(refusal, 0);
        return status.reply(Json.object());
    }

    /** Whether the text is exactly what {@link #refused} makes of a code and a message. */
    static boolean isRefusal(String text) {
        JsonNode status = Json.parse(text).at("/Result/ResponseStatus");
        Refusal refusal = new Refusal(
                status.path("MsgCode").asInt(), status.at("/Errors/0/Message").asText());
        return refused(refusal).toString().equals(text);
    }

    void succeeded(JsonNode id, String number, int index) {
        successes.addObject().<ObjectNode>set("Id", id).put("Number", number).put("DIndex", index);
    }

    /** A reply has one MsgCode for all its errors. Invented: that it is the first error's. */
    void failed(Refusal refusal, int index) {
        if (errors.isEmpty()) {
            code = refusal.code();
        }
        errors.add(refusal.asError(index));
    }

    /** The whole reply, with the given members beside the status. */
    JsonNode reply(ObjectNode beside) {
        ObjectNode result = Json.object();
        ObjectNode status = result.putObject("ResponseStatus");
        if (!errors.isEmpty()) {
            status.put("ErrorCode", 500);
        }
        status.put("IsSuccess", errors.isEmpty());
        status.set("Errors", errors);
        status.set("SuccessEntitys", successes);
        status.putArray("SuccessMessages");
        status.put("MsgCode", code);
        return Json.object().set("Result", result.setAll(beside));
    }
}
