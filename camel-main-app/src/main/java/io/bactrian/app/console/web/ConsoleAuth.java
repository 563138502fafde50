package io.bactrian.app.console.web;

import io.bactrian.ledger.BusinessNumbers;
import io.bactrian.ledger.UserStore;
import io.bactrian.ledger.UserStore.Role;
import io.bactrian.transforms.message.Message;
import io.vertx.core.http.Cookie;
import io.vertx.core.http.CookieSameSite;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.commons.lang3.StringUtils;

/** Lets in the ledger's users and those who have the token. */
public final class ConsoleAuth {
    private static final Duration LIFE = Duration.ofHours(12);
    private static final String BEARER = "Bearer ";

    private final String token;
    private final UserStore users;
    private final GuessLimiter guesses = new GuessLimiter(InstantSource.system());
    private final Map<String, ConsoleSession> sessions = new ConcurrentHashMap<>();

    public ConsoleAuth(String token, UserStore users) {
        this.token = token;
        this.users = users;
    }

    /** Cookies do not tell ports apart, and one machine may serve several projects. */
    private static String cookieName(RoutingContext context) {
        return "bactrian-" + context.request().localAddress().port();
    }

    private static Optional<String> cookie(RoutingContext context) {
        return Optional.ofNullable(context.request().getCookie(cookieName(context)))
                .map(Cookie::getValue);
    }

    /** A sign-in ends as soon as its user is removed or has another password. */
    public Optional<ConsoleSession> session(RoutingContext context) {
        return Optional.ofNullable(context.request().getHeader("Authorization"))
                .filter(header -> header.startsWith(BEARER) && isToken(header.substring(BEARER.length()), context))
                .map(any -> tokenSession(""))
                .or(() -> cookie(context)
                        .map(sessions::get)
                        .filter(session -> Instant.now().isBefore(session.ends())
                                && (session.isToken()
                                        || users.find(session.user())
                                                .filter(user ->
                                                        user.passwordHash().equals(session.passwordHash()))
                                                .isPresent())));
    }

    private static ConsoleSession tokenSession(String proof) {
        return new ConsoleSession(
                ConsoleSession.TOKEN_USER,
                Role.ADMIN,
                "",
                proof,
                Instant.now().plus(LIFE),
                new ConcurrentLinkedQueue<>());
    }

    /** The token has no name, so its guesses are counted by the caller's address. */
    private static String tokenGuesser(RoutingContext context) {
        return "from " + context.request().remoteAddress().hostAddress();
    }

    private boolean isToken(String given, RoutingContext context) {
        String guesser = tokenGuesser(context);
        if (!guesses.waitOf(guesser).isZero()) {
            return false;
        }
        boolean right = Passwords.same(given, token);
        if (!right) {
            guesses.failed(guesser, given);
        }
        return right;
    }

    /** Another site can have a browser send the cookie, and can neither read the proof nor add the header. */
    public static boolean isGenuine(ConsoleSession session, String proof) {
        return session.proof().isEmpty() || Passwords.same(proof, session.proof());
    }

    /** @throws FieldException if it is not the token */
    public void signInWithToken(RoutingContext context, String given) {
        refuseWhileWaiting(tokenGuesser(context), "token");
        if (!isToken(given, context)) {
            throw new FieldException("token", Message.of("label.not-token"));
        }
        guesses.succeeded(tokenGuesser(context));
        start(context, tokenSession(Passwords.randomToken()));
    }

    /** @throws FieldException if the name or the password is wrong */
    public void signIn(RoutingContext context, String name, String password) {
        UserStore.User user = check(name, password);
        start(
                context,
                new ConsoleSession(
                        user.name(),
                        user.role(),
                        user.passwordHash(),
                        Passwords.randomToken(),
                        Instant.now().plus(LIFE),
                        new ConcurrentLinkedQueue<>()));
    }

    /** One at a time, so that many calls at once get no more tries, and leave the runs a core. */
    public synchronized UserStore.User check(String name, String password) {
        String guessed = StringUtils.left(BusinessNumbers.normalize(name), 100);
        refuseWhileWaiting(guessed, "password");
        Optional<UserStore.User> user = users.find(name);
        if (!Passwords.matches(password, user.map(UserStore.User::passwordHash).orElse(Passwords.OF_NOBODY))) {
            guesses.failed(guessed, password);
            throw new FieldException("password", Message.of("console.wrong-password"));
        }
        guesses.succeeded(guessed);
        return user.orElseThrow();
    }

    private void refuseWhileWaiting(String name, String field) {
        Duration wait = guesses.waitOf(name);
        if (!wait.isZero()) {
            throw new FieldException(field, Message.of("console.too-many-tries", wait.toSeconds() + 1));
        }
    }

    private void start(RoutingContext context, ConsoleSession session) {
        sessions.values().removeIf(old -> Instant.now().isAfter(old.ends()));
        signOut(context);
        String id = Passwords.randomToken();
        sessions.put(id, session);
        context.response()
                .addCookie(Cookie.cookie(cookieName(context), id)
                        .setPath("/")
                        .setHttpOnly(true)
                        .setSameSite(CookieSameSite.LAX));
    }

    public void signOut(RoutingContext context) {
        cookie(context).ifPresent(sessions::remove);
    }
}
