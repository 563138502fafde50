package io.bactrian.connectors.robot;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Connections of {@code type: feishu}. */
public final class FeishuConnector extends ChatRobotConnector {
    public FeishuConnector() {
        super("feishu", 4000, "code", Set.of(11_232));
    }

    /** A record's text must not be able to mention anybody. */
    @Override
    Post post(String text, Optional<String> secret, Instant now) {
        Map<String, Object> body =
                new HashMap<>(Map.of("msg_type", "text", "content", Map.of("text", text.replace("<at", "‹at"))));
        String timestamp = Long.toString(now.getEpochSecond());
        secret.ifPresent(key -> body.putAll(Map.of("timestamp", timestamp, "sign", sign(timestamp + "\n" + key, ""))));
        return new Post("", body);
    }
}
