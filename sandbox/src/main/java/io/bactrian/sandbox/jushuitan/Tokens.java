package io.bactrian.sandbox.jushuitan;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.ApiRefusal;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.Parameters;
import java.time.Duration;
import java.time.Instant;
import java.util.UUID;

/** The one live grant. Assumed, as the worse case: a new grant revokes the one before. */
final class Tokens {
    private static final Duration LIFETIME = Duration.ofDays(30);

    private Grant grant = new Grant("", "");
    private Instant expiry = Instant.MIN;
    private boolean initAllowed = true;

    void refuseInit() {
        initAllowed = false;
    }

    void expire() {
        expiry = Instant.MIN;
    }

    Grant issue(Instant now) {
        grant = new Grant("access-" + UUID.randomUUID(), "refresh-" + UUID.randomUUID());
        expiry = now.plus(LIFETIME);
        return grant;
    }

    void check(String accessToken, Instant now) {
        ApiRefusal.unless(
                now.isBefore(expiry) && grant.accessToken().equals(accessToken),
                RefusalCodes.BAD_TOKEN,
                "access_token无效或已过期");
    }

    JsonNode init(Parameters form, Instant now) {
        form.expect("grant_type", "authorization_code");
        form.check(form.text("code").length() == 6, "code应为6位随机字符");
        // Assumed: the code.
        ApiRefusal.unless(initAllowed, RefusalCodes.NO_PERMISSION, "服务商应用不能调用此接口");
        issue(now);
        return data(now);
    }

    /** An expired grant cannot be refreshed. */
    JsonNode refresh(Parameters form, Instant now) {
        form.expect("grant_type", "refresh_token");
        form.expect("scope", "all");
        ApiRefusal.unless(
                now.isBefore(expiry) && grant.refreshToken().equals(form.text("refresh_token")),
                RefusalCodes.BAD_TOKEN,
                "refresh_token无效或已过期");
        issue(now);
        expiry = now.plus(LIFETIME);
        return data(now);
    }

    private JsonNode data(Instant now) {
        return Json.object()
                .put("access_token", grant.accessToken())
                .put("refresh_token", grant.refreshToken())
                .put("scope", "all")
                .put("expires_in", Duration.between(now, expiry).toSeconds());
    }
}
