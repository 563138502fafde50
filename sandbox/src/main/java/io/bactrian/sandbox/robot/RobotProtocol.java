package io.bactrian.sandbox.robot;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.net.URI;
import java.time.Instant;

/** What differs between the robots. */
interface RobotProtocol {
    /** The webhook's address, less its origin. */
    String target();

    /** Whether the path is a webhook's, be its token right or wrong. */
    default boolean serves(String path) {
        return path.equals(URI.create(target()).getPath());
    }

    /** Gives the text of a good call, and throws a {@link Refusal} for any other. */
    String read(ReceivedRequest call, Instant now);

    /** Counts a message against the rate limit, unless it is over. */
    boolean admits(Instant now);

    /** By default in the form that DingTalk and WeCom share. */
    default JsonNode reply(int code, String message) {
        return Json.object().put("errcode", code).put("errmsg", message);
    }

    default JsonNode accepted() {
        return reply(0, "ok");
    }

    JsonNode throttled();

    /** The vendor's second way to say so, where it has one. */
    default Reply throttledOtherwise() {
        return Reply.json(429, reply(1, "too many requests"));
    }
}
