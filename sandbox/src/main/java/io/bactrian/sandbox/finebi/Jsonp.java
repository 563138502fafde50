package io.bactrian.sandbox.finebi;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.QueryParameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.util.Map;

/** FineBI wraps its replies to GET in a function call, asked for or not. */
final class Jsonp {
    private Jsonp() {}

    static Reply reply(ReceivedRequest call, JsonNode body) {
        String callback = QueryParameters.value(call, "callback");
        String script = (callback.isEmpty() ? "callback" : callback) + "(" + body + ")";
        return new Reply(200, Map.of("Content-Type", "application/javascript; charset=utf-8"), script);
    }
}
