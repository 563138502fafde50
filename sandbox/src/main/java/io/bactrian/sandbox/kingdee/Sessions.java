package io.bactrian.sandbox.kingdee;

import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

/** The live sessions, and how their ids travel. */
final class Sessions {
    private static final String NAME = "kdservice-sessionid";
    private static final Duration IDLE_LIMIT = Duration.ofMinutes(20);

    private final Map<String, Instant> lastUsed = new HashMap<>();
    private final InstantSource clock;
    private boolean onlyOne;

    Sessions(InstantSource clock) {
        this.clock = clock;
    }

    static Reply withCookie(Reply reply, String id) {
        return reply.withHeader("Set-Cookie", NAME + "=" + id + "; path=/; HttpOnly");
    }

    static String newId() {
        return UUID.randomUUID().toString();
    }

    void allowOnlyOne() {
        onlyOne = true;
    }

    String open() {
        if (onlyOne) {
            expireAll();
        }
        String id = newId();
        lastUsed.put(id, clock.instant());
        return id;
    }

    /** Whether the call names a live session, which it then keeps alive. */
    boolean resume(ReceivedRequest call) {
        Optional<String> id = liveId(call);
        id.ifPresent(live -> lastUsed.put(live, clock.instant()));
        return id.isPresent();
    }

    boolean end(ReceivedRequest call) {
        Optional<String> id = liveId(call);
        id.ifPresent(lastUsed::remove);
        return id.isPresent();
    }

    void expireAll() {
        lastUsed.clear();
    }

    private Optional<String> liveId(ReceivedRequest call) {
        Instant oldest = clock.instant().minus(IDLE_LIMIT);
        lastUsed.values().removeIf(time -> time.isBefore(oldest));
        Stream<String> cookies = Arrays.stream(call.header("Cookie").split(";", -1))
                .map(String::strip)
                .filter(cookie -> cookie.startsWith(NAME + "="))
                .map(cookie -> cookie.substring(NAME.length() + 1));
        return Stream.concat(Stream.of(call.header(NAME)), cookies)
                .filter(lastUsed::containsKey)
                .findFirst();
    }
}
