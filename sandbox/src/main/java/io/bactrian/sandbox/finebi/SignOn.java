package io.bactrian.sandbox.finebi;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.QueryParameters;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.time.Duration;
import java.util.Map;
import java.util.function.UnaryOperator;

/** The two ways to trade a password for a token. */
final class SignOn {
    private static final int LOCKOUT = 3;
    // The server's login timeout, which -1 follows, is assumed to be an hour.
    private static final Map<String, Duration> VALIDITIES =
            Map.of("-1", Duration.ofHours(1), "-2", Duration.ofDays(14));

    private final Tokens tokens;
    private int failures;

    SignOn(Tokens tokens) {
        this.tokens = tokens;
    }

    Reply crossDomain(ReceivedRequest call, int version) {
        try {
            String token = admit(name -> QueryParameters.value(call, name), "fine_");
            return Jsonp.reply(call, Json.object().put("status", "success").put("accessToken", token));
        } catch (Refusal refusal) {
            // Assumed: the two known forms of failure come apart. Tying them to versions lets a test choose.
            return Jsonp.reply(call, version == 5 ? Json.object().put("status", "fail") : refusal.body());
        }
    }

    /** Assumed to accept a password in plain text. */
    Reply post(ReceivedRequest call) {
        JsonNode body = Json.parse(call.mediaType().equals("application/json") ? call.body() : "");
        try {
            String token = admit(name -> body.path(name).asText(""), "");
            return Reply.json(Json.object().set("data", Json.object().put("accessToken", token)));
        } catch (Refusal refusal) {
            return Reply.json(refusal.body());
        }
    }

    private String admit(UnaryOperator<String> sent, String credentialPrefix) {
        String user = sent.apply(credentialPrefix + "username");
        String password = sent.apply(credentialPrefix + "password");
        Duration life = VALIDITIES.get(sent.apply("validity"));
        if (user.isEmpty() || password.isEmpty() || life == null) {
            throw new Refusal(Refusal.BAD_REQUEST, "A user name, a password and a validity (-1 or -2) are required");
        }
        // Assumed: a good sign-on forgives nothing, and the lock never lifts.
        if (failures >= LOCKOUT) {
            throw new Refusal(Refusal.LOGIN_FAILED, "The account is locked");
        }
        if (!user.equals(FineBiSimulator.USER) || !password.equals(FineBiSimulator.PASSWORD)) {
            failures++;
            throw new Refusal(Refusal.LOGIN_FAILED, "Wrong user name or password");
        }
        return tokens.issue(life);
    }
}
