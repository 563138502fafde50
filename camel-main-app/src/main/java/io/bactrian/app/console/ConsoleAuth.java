package io.bactrian.app.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Lets in those who have the token: as a header, or by a cookie from signing in. */
public final class ConsoleAuth {
    static final String PROOF = "proof";
    private static final Duration LIFE = Duration.ofHours(12);
    private static final SecureRandom RANDOM = new SecureRandom();

    /** One browser's sign-in. */
    record SignIn(String proof, Instant ends, Queue<String> news) {}

    private final String token;
    private final Map<String, SignIn> passes = new ConcurrentHashMap<>();

    public ConsoleAuth(String token) {
        this.token = token;
    }

    public static String randomToken() {
        byte[] bytes = new byte[16];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Cookies do not tell ports apart, and one machine may serve several projects. */
    private static String cookieName(RoutingContext context) {
        return "bactrian-" + context.request().localAddress().port();
    }

    private static boolean same(@Nullable String given, String expected) {
        return given != null && MessageDigest.isEqual(given.getBytes(UTF_8), expected.getBytes(UTF_8));
    }

    boolean hasToken(RoutingContext context) {
        return same(context.request().getHeader("Authorization"), "Bearer " + token);
    }

    Optional<SignIn> pass(RoutingContext context) {
        return Optional.ofNullable(context.request().getCookie(cookieName(context)))
                .map(cookie -> passes.get(cookie.getValue()))
                .filter(pass -> Instant.now().isBefore(pass.ends));
    }

    /** Another site can have a browser send the cookie, and can neither read the proof nor add the header. */
    boolean isGenuine(RoutingContext context) {
        return hasToken(context)
                || pass(context)
                        .filter(pass -> same(context.request().getFormAttribute(PROOF), pass.proof))
                        .isPresent();
    }

    boolean signIn(RoutingContext context) {
        if (!same(StringUtils.strip(context.request().getFormAttribute("token")), token)) {
            return false;
        }
        passes.values().removeIf(pass -> Instant.now().isAfter(pass.ends));
        String id = randomToken();
        passes.put(id, new SignIn(randomToken(), Instant.now().plus(LIFE), new ConcurrentLinkedQueue<>()));
        context.response()
                .addCookie(Cookie.cookie(cookieName(context), id)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX));
        return true;
    }

    void signOut(RoutingContext context) {
        pass(context).ifPresent(passes.values()::remove);
    }
}
