package io.bactrian.sandbox.finebi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.finebi.FineBiSimulator.Expiry;
import io.bactrian.sandbox.wire.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/** The tokens issued. Using one is assumed not to extend it. */
final class Tokens {
    private record Life(Instant end, Expiry refusal) {}

    private static final Life UNKNOWN = new Life(Instant.MIN, Expiry.CODE_21300014);

    private final Map<String, Life> lives = new HashMap<>();
    private final InstantSource clock;

    Tokens(InstantSource clock) {
        this.clock = clock;
    }

    /** A JWT in shape only, as no client can check its signature. */
    String issue(Duration validity) {
        Instant end = clock.instant().plus(validity);
        JsonNode claims = Json.object().put("sub", FineBiSimulator.USER).put("exp", end.getEpochSecond());
        String signature = UUID.randomUUID().toString();
        String token = String.join(".", part("{\"alg\":\"HS256\"}"), part(claims.toString()), part(signature));
        lives.put(token, new Life(end, Expiry.CODE_21300001));
        return token;
    }

    void expireAll(Expiry how) {
        lives.replaceAll((token, life) -> new Life(Instant.MIN, how));
    }

    /** How the token is refused, or nothing while it works. */
    Optional<Expiry> refusal(String token) {
        Life life = lives.getOrDefault(token, UNKNOWN);
        return clock.instant().isBefore(life.end()) ? Optional.empty() : Optional.of(life.refusal());
    }

    private static String part(String text) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(text.getBytes(UTF_8));
    }
}
