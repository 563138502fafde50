package io.bactrian.connectors.robot;

import io.bactrian.connectors.http.HttpRequest;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Connections of {@code type: dingtalk}. */
public final class DingTalkConnector extends ChatRobotConnector {
    public DingTalkConnector() {
        super("dingtalk", 4000, "errcode", Set.of(-1, 410_100, 130_101, 660_026));
    }

    @Override
    Post post(String text, Optional<String> secret, Instant now) {
        long timestamp = now.toEpochMilli();
        Optional<String> signature = secret.map(key -> HttpRequest.encode(sign(key, timestamp + "\n" + key)));
        String query = signature.isEmpty() ? "" : "timestamp=" + timestamp + "&sign=" + signature.get();
        return new Post(query, Map.of("msgtype", "text", "text", Map.of("content", text)));
    }
}
