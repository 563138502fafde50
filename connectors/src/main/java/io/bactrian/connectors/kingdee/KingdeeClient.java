package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReply;
import io.bactrian.connectors.Site;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.data.Json;
import java.time.Duration;
import java.time.Instant;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** Makes one call to Kingdee on a session that it opens when needed and renews when lost. A session runs one call at a time. */
final class KingdeeClient {
    static final int MOST_SESSIONS = 16;
    private static final String SESSION = "kdservice-sessionid";
    private static final String SERVER_ERROR = "response_error:";
    private static final int GATEWAY_REFUSAL = 519;

    private final KingdeeAccount account;
    private final Site site;
    private final HttpCaller http;
    private final int concurrency;
    private final Semaphore turns;

    /** The sessions that no call is using. */
    private final Deque<String> idle = new ConcurrentLinkedDeque<>();

    private @Nullable FatalFailure refusal;
    private Instant refusedAt = Instant.EPOCH;
    private volatile Optional<Instant> clock = Optional.empty();

    KingdeeClient(KingdeeAccount account, Site site) {
        this(account, site, 1);
    }

    KingdeeClient(KingdeeAccount account, Site site, int concurrency) {
        this.concurrency = concurrency;
        this.turns = new Semaphore(concurrency, true);
        this.account = account;
        this.site = site;
        this.http = new HttpCaller(account.url(), site);
        site.secrets().add(account.secret());
    }

    void attach(CamelContext camel) {
        http.attach(camel);
    }

    String address() {
        return account.address();
    }

    /** The server's, at its last reply. */
    Optional<Instant> clock() {
        return clock;
    }

    int concurrency() {
        return concurrency;
    }

    Site site() {
        return site;
    }

    /** An operation on a form's records, which may succeed for some and fail for others. */
    ResponseStatus operate(String operation, String form, ObjectNode data) {
        ObjectNode body = Json.MAPPER.createObjectNode().put("formid", form);
        // The service's name is misspelt by its makers.
        JsonNode reply = Set.of("Forbid", "Enable").contains(operation)
                ? call("ExcuteOperation", body.put("opNumber", operation).set("data", data))
                : call(operation, body.set("data", data));
        return ResponseStatus.in(reply)
                .orElseThrow(() -> new LostReply(site.say(operation + " gave no ResponseStatus"), Optional.empty()));
    }

    /** A question, which either has an answer or fails. */
    JsonNode ask(String operation, ObjectNode data) {
        JsonNode reply = call(operation, Json.MAPPER.createObjectNode().set("data", data));
        Optional<ResponseStatus> failed = ResponseStatus.in(reply).filter(status -> !status.success());
        if (failed.isEmpty()) {
            return reply;
        }
        String message = failure(operation, failed.get());
        boolean misnamed = failed.get().words().contains("不存在")
                || Set.of(8, 9).contains(failed.get().code());
        throw misnamed
                ? new FatalFailure(message + "; check the names of the form and its fields")
                : new TransientFailure(message);
    }

    String failure(String operation, ResponseStatus status) {
        return site.say(operation + " failed: " + status.words() + " (MsgCode " + status.code() + ")");
    }

    private JsonNode call(String operation, ObjectNode body) {
        // A call on a lost session was not acted on, so making it again is safe.
        JsonNode reply = send(operation, body)
                .or(() -> send(operation, body))
                .orElseThrow(() -> account.login() == KingdeeLogin.HEADER
                        ? refused("the signed headers were not accepted")
                        : new TransientFailure(site.say("the session was lost again straight after logging in")));
        ResponseStatus.in(reply).filter(ResponseStatus::failedWhole).ifPresent(status -> {
            if (ResponseStatus.NEEDS_A_PERSON.contains(status.code())) {
                throw new FatalFailure(failure(operation, status));
            }
            if (status.code() == ResponseStatus.CALL_LIMIT) {
                throw new TransientFailure(failure(operation, status));
            }
        });
        return reply;
    }

    /** Nothing if the session is lost. The others are then as old, so the next call logs in. */
    private Optional<JsonNode> send(String operation, ObjectNode body) {
        turns.acquireUninterruptibly();
        try {
            String session = account.login() == KingdeeLogin.HEADER
                    ? ""
                    : Optional.ofNullable(idle.poll())
                            .orElseGet(() -> site.secrets().add(logIn()));
            boolean lost = false;
            try {
                Optional<JsonNode> answer = send(service("DynamicFormService", operation), body, session);
                lost = answer.isEmpty();
                return answer;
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

    private Optional<JsonNode> send(String service, ObjectNode body, String session) {
        HttpReply reply = http.send(
                () -> HttpRequest.post(http.path(service), proof(service, session), HttpRequest.Body.json(body)));
        clock = reply.serverTime();
        return Optional.of(reply)
                .filter(any -> reply.status() != 401)
                .map(this::json)
                .filter(json -> ResponseStatus.in(json)
                        .filter(status -> status.failedWhole() && status.code() == ResponseStatus.SESSION_LOST)
                        .isEmpty());
    }

    private Map<String, String> proof(String service, String id) {
        return id.isEmpty()
                ? KingdeeSignatures.headers(account, http.path(service), now())
                : Map.of(SESSION, id, "Cookie", SESSION + "=" + id);
    }

    /** An exception's text is put in the form of any other failure of a whole call. */
    private JsonNode json(HttpReply reply) {
        if (reply.status() == GATEWAY_REFUSAL
                || (reply.status() != 200 && reply.start().contains("thirty passport"))) {
            throw refused(reply.excerpt());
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
                && account.login() == KingdeeLogin.PASSWORD
                && Instant.now().isBefore(refusedAt.plus(Duration.ofHours(1)))) {
            throw refusal;
        }
        try {
            return openSession();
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
            reply = http.send(() -> HttpRequest.post(
                    http.path(service("AuthService", operation)), Map.of(), HttpRequest.Body.json(credentials())));
            result = json(reply);
        } catch (LostReply e) {
            // Only the login is in doubt, not the write that was waiting for it.
            throw new TransientFailure(String.valueOf(e.getMessage()), e.retryAfter());
        }
        String id = result.path("KDSVCSessionId").asText("");
        int type = result.path("LoginResultType").asInt();
        if (!id.isEmpty()
                && (type == 1 || (type == -5 && result.path("IsSuccessByAPI").asBoolean()))) {
            return id;
        }
        throw refused(result.path("Message")
                .asText(ResponseStatus.in(result).map(ResponseStatus::words).orElse("LoginResultType " + type)));
    }

    private ObjectNode credentials() {
        ObjectNode body = Json.MAPPER.createObjectNode();
        ArrayNode parameters = body.putArray("parameters").add(account.acctId()).add(account.user());
        String timestamp = now();
        switch (account.login()) {
            case PASSWORD -> parameters.add(account.secret());
            case APP_SECRET -> parameters.add(account.appId()).add(account.secret());
            case SIGN, SIGN_SHA1, HEADER ->
                parameters.add(account.appId()).add(timestamp).add(KingdeeSignatures.forLogin(account, timestamp));
        }
        parameters.add(account.lcid());
        return body;
    }

    private FatalFailure refused(String words) {
        String suspects = account.login() == KingdeeLogin.PASSWORD
                ? "acctId, user and password"
                : "acctId, user, appId, appSecret and this machine's clock";
        return new FatalFailure(site.say("the login was refused: " + words + "; check " + suspects));
    }

    private static String service(String service, String operation) {
        return "/Kingdee.BOS.WebApi.ServicesStub." + service + "." + operation + ".common.kdsvc";
    }

    private static String now() {
        return Long.toString(Instant.now().getEpochSecond());
    }
}
