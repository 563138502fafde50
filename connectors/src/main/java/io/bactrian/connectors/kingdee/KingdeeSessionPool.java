package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.ConnectionErrorAdvice;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Carries calls to Kingdee on sessions that it opens when needed and renews when lost. A session runs one call at a time. */
final class KingdeeSessionPool {
    private static final String SESSION = "kdservice-sessionid";
    private static final String SERVER_ERROR = "response_error:";
    static final String DESCRIBE = "QueryBusinessInfo";
    private static final Pattern SESSION_LOST = Pattern.compile("ctx\\s*==\\s*null|会话信息已丢失");
    private static final int GATEWAY_REFUSAL = 519;

    private final KingdeeAccount account;
    private final ConnectionContext context;
    private final HttpCaller http;
    private final Semaphore turns;

    /** The sessions that no call is using. */
    private final Deque<String> idle = new ConcurrentLinkedDeque<>();

    private @Nullable FatalFailure refusal;
    private Instant refusedAt = Instant.EPOCH;
    private volatile Optional<Instant> clock = Optional.empty();

    KingdeeSessionPool(KingdeeAccount account, ConnectionContext context, int concurrency) {
        this.turns = new Semaphore(concurrency, true);
        this.account = account;
        this.context = context;
        this.http = new HttpCaller(account.url(), context);
        context.secrets().add(account.secret());
    }

    /** The server's, at its last reply. */
    Optional<Instant> clock() {
        return clock;
    }

    /** Whether a session outlives a second login. */
    boolean keepsTwoSessions(String form) {
        String first = logIn();
        idle.push(logIn());
        ObjectNode body = Json.MAPPER.createObjectNode();
        body.putObject("data")
                .put("FormId", form)
                .put("FieldKeys", KingdeeForm.NUMBER)
                .put("Limit", 1);
        return !saysSessionLost(post("ExecuteBillQuery", body, first));
    }

    boolean hasSessions() {
        return account.login() != KingdeeLoginMethod.HEADER;
    }

    /** A call on a lost session was not acted on, so making it again is safe. */
    HttpReply send(String operation, ObjectNode body) {
        HttpReply reply = sendOnce(operation, body);
        reply = saysSessionLost(reply) ? sendOnce(operation, body) : reply;
        if (saysSessionLost(reply)) {
            throw hasSessions()
                    ? new TransientFailure(context.say("kingdee.session-lost-again-straight"))
                    : refused(Message.of("kingdee.signed-headers-not-accepted"), reply);
        }
        return reply;
    }

    /** Once one session is lost the others are as old, so the next call logs in. */
    private HttpReply sendOnce(String operation, ObjectNode body) {
        turns.acquireUninterruptibly();
        try {
            String session = hasSessions() ? Optional.ofNullable(idle.poll()).orElseGet(this::logIn) : "";
            boolean lost = false;
            try {
                HttpReply reply = post(operation, body, session);
                // A page or an exception's text may be another way to say so.
                lost = saysSessionLost(reply)
                        || (reply.status() < 400
                                && !reply.start().strip().matches("(?s)[\\[{].*")
                                && !operation.equals(DESCRIBE));
                return reply;
            } finally {
                if (lost) {
                    idle.clear();
                } else if (!session.isEmpty()) {
                    idle.push(session);
                }
            }
        } finally {
            turns.release();
        }
    }

    private HttpReply post(String operation, ObjectNode body, String session) {
        String service = service("DynamicFormService", operation);
        HttpReply reply = http.send(
                () -> HttpRequest.post(http.path(service), proof(service, session), HttpRequest.Body.json(body)));
        clock = reply.serverTime();
        return reply.requireFound("/K3Cloud");
    }

    private boolean saysSessionLost(HttpReply reply) {
        String start = reply.start();
        if (reply.status() == 401 || start.startsWith(SERVER_ERROR)) {
            return reply.status() == 401 || SESSION_LOST.matcher(start).find();
        }
        return reply.status() == 200
                && start.strip().matches("(?s)[\\[\\s]*\\{.*\"ResponseStatus\".*")
                && ResponseStatus.in(reply.json())
                        .filter(ResponseStatus::failedWhole)
                        .filter(status -> status.code() == ResponseStatus.SESSION_LOST || status.mentions(SESSION_LOST))
                        .isPresent();
    }

    private Map<String, String> proof(String service, String id) {
        return id.isEmpty()
                ? KingdeeSignatures.headers(account, http.path(service), now())
                : Map.of(SESSION, id, "Cookie", SESSION + "=" + id);
    }

    /** An exception's text is put in the form of any other failure of a whole call. */
    JsonNode json(HttpReply reply) {
        if (reply.status() == GATEWAY_REFUSAL
                || (reply.status() != 200 && reply.start().contains("thirty passport"))) {
            throw refused(Message.text(reply.excerpt()), reply);
        }
        if (!reply.start().startsWith(SERVER_ERROR)) {
            return reply.json();
        }
        ObjectNode failure = Json.MAPPER.createObjectNode();
        failure.withObject("/Result/ResponseStatus")
                .put("MsgCode", ResponseStatus.DATABASE)
                .putArray("Errors")
                .addObject()
                .put("Message", reply.excerpt());
        return failure;
    }

    /** A few wrong passwords lock the user out, and a schedule would supply them, so a refusal stands for an hour. */
    private synchronized String logIn() {
        if (refusal != null
                && account.login() == KingdeeLoginMethod.PASSWORD
                && Instant.now().isBefore(refusedAt.plus(Duration.ofHours(1)))) {
            throw refusal;
        }
        try {
            return context.noteToken(openSession());
        } catch (FatalFailure e) {
            refusal = e;
            refusedAt = Instant.now();
            throw e;
        }
    }

    private String openSession() {
        String operation = switch (account.login()) {
            case PASSWORD -> "ValidateUser";
            case APP_SECRET -> "LoginByAppSecret";
            case SIGN, SIGN_SHA1, HEADER -> "LoginBySign";
        };
        HttpReply reply;
        JsonNode result;
        try {
            reply = http.logIn(() -> HttpRequest.post(
                    http.path(service("AuthService", operation)), Map.of(), HttpRequest.Body.json(credentials())));
            result = json(reply.requireFound("/K3Cloud"));
        } catch (LostReplyFailure e) {
            // Only the login is in doubt, not the write that was waiting for it.
            throw new TransientFailure(Message.from(e), e.retryAfter());
        }
        String id = result.path("KDSVCSessionId").asText("");
        int type = result.path("LoginResultType").asInt();
        if (!id.isEmpty()
                && (type == 1 || (type == -5 && result.path("IsSuccessByAPI").asBoolean()))) {
            return id;
        }
        String words = ResponseStatus.in(result)
                .map(status -> status.words().toString())
                .orElse("LoginResultType " + type);
        throw refused(Message.text(result.path("Message").asText(words)), reply);
    }

    private ObjectNode credentials() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        ArrayNode parameters = body.putArray("parameters").add(account.acctId()).add(account.user());
        String timestamp = now();
        switch (account.login()) {
            case PASSWORD -> parameters.add(account.secret());
            case APP_SECRET -> parameters.add(account.appId()).add(account.secret());
            case SIGN, SIGN_SHA1, HEADER -> {
                String signature = context.noteToken(KingdeeSignatures.forLogin(account, timestamp));
                parameters.add(account.appId()).add(timestamp).add(signature);
            }
        }
        parameters.add(account.lcid());
        return body;
    }

    private FatalFailure refused(Message words, HttpReply reply) {
        Message suspects = account.login() == KingdeeLoginMethod.PASSWORD
                ? Message.of("kingdee.acctid-user-password")
                : Message.of("kingdee.acctid-user-appid-appsecret");
        Message cure = ConnectionErrorAdvice.ofRefusal(words, reply).orElse(Message.of("kingdee.check", suspects));
        return new FatalFailure(context.say("kingdee.login-refused", words, cure));
    }

    private static String service(String service, String operation) {
        return "/Kingdee.BOS.WebApi.ServicesStub." + service + "." + operation + ".common.kdsvc";
    }

    private static String now() {
        return Long.toString(Instant.now().getEpochSecond());
    }
}
