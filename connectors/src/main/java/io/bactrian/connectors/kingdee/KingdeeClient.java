package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.RequestRefusedFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.ConnectionErrorAdvice;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import java.util.Set;

/** Makes one call to Kingdee, and tells an answer from the failures that also come as HTTP 200. */
record KingdeeClient(KingdeeAccount account, ConnectionContext context, int concurrency, KingdeeSessionPool sessions) {
    static final int MOST_SESSIONS = 16;
    private static final Set<Integer> NO_SUCH_SERVICE = Set.of(400, 404, 405, 500, 501);

    KingdeeClient(KingdeeAccount account, ConnectionContext context, int concurrency) {
        this(account, context, concurrency, new KingdeeSessionPool(account, context, concurrency));
    }

    String address() {
        return account.address();
    }

    /** An operation on a form's records, which may succeed for some and fail for others. */
    ResponseStatus operate(String operation, String form, ObjectNode data) {
        ObjectNode body = Json.MAPPER.createObjectNode().put("formid", form);
        // The service's name is misspelt by its makers.
        JsonNode reply = Set.of("Forbid", "Enable").contains(operation)
                ? call("ExcuteOperation", body.put("opNumber", operation).set("data", data))
                : call(operation, body.set("data", data));
        return ResponseStatus.in(reply)
                .orElseThrow(() -> new LostReplyFailure(
                        context.say("kingdee.gave-no-responsestatus", operation), Optional.empty()));
    }

    /** A call that changes nothing. The reply may be a failure. */
    JsonNode query(String operation, ObjectNode data) {
        return call(operation, Json.MAPPER.createObjectNode().set("data", data));
    }

    JsonNode requireAnswer(String operation, JsonNode reply) {
        ResponseStatus failed =
                ResponseStatus.in(reply).filter(status -> !status.success()).orElse(null);
        if (failed == null) {
            return reply;
        }
        Message message = failure(operation, failed);
        throw failed.namesUnknownField()
                        || failed.words().toString().contains("不存在")
                        || failed.code() == ResponseStatus.BAD_PARAMETER
                ? new RequestRefusedFailure(Message.of("kingdee.check-names-form-fields", message))
                : new TransientFailure(message);
    }

    /**
     * Nothing if the server will not describe forms. How old versions say so is not known, so any refusal counts: the
     * queries that take its place fail too if the server is only unwell.
     */
    Optional<JsonNode> describe(String form) {
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("data").put("FormId", form);
        HttpReply reply = sessions.send(KingdeeSessionPool.DESCRIBE, body);
        if (NO_SUCH_SERVICE.contains(reply.status())
                || (reply.status() == 200 && !reply.start().strip().startsWith("{"))) {
            return Optional.empty();
        }
        JsonNode json = sessions.json(reply);
        return ResponseStatus.in(json)
                        .filter(status -> !status.success()
                                && !status.namesUnknownForm()
                                && status.code() != ResponseStatus.CALL_LIMIT)
                        .isPresent()
                ? Optional.empty()
                : Optional.of(requireAnswer(KingdeeSessionPool.DESCRIBE, json));
    }

    Message failure(String operation, ResponseStatus status) {
        return context.say("kingdee.failed-msgcode", operation, status.words(), status.code());
    }

    private JsonNode call(String operation, ObjectNode body) {
        JsonNode reply = sessions.json(sessions.send(operation, body));
        ResponseStatus.in(reply).filter(ResponseStatus::failedWhole).ifPresent(status -> {
            if (status.code() == ResponseStatus.NO_PERMISSION) {
                Message cure = ConnectionErrorAdvice.allowList(status.words())
                        .orElse(Message.of("kingdee.kingdee-give-user-permission"));
                throw new FatalFailure(Message.text(failure(operation, status), "; ", cure));
            }
            if (ResponseStatus.NEEDS_A_PERSON.contains(status.code())) {
                throw new FatalFailure(failure(operation, status));
            }
            if (status.code() == ResponseStatus.CALL_LIMIT) {
                throw new TransientFailure(failure(operation, status));
            }
        });
        return reply;
    }
}
