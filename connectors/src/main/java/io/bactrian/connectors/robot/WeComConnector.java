package io.bactrian.connectors.robot;

import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Connections of {@code type: wecom}. It has no signing. */
public final class WeComConnector extends ChatRobotConnector {
    public WeComConnector() {
        super("wecom", 2000, "errcode", Set.of(-1, 45_009));
    }

    /** A record's text must not be able to mention anybody. */
    @Override
    Post post(String text, Optional<String> secret, Instant now) {
        return new Post("", Map.of("msgtype", "text", "text", Map.of("content", text.replace("<@", "‹@"))));
    }
}
