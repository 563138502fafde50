package io.bactrian.connectors.finebi;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.net.URI;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Triggers updates in FineBI, with a token that it fetches when needed and renews when it is refused. */
final class FineBiClient {
    private static final Pattern TOKEN_GONE = Pattern.compile("\"errorCode\"\\s*:\\s*\"?2130(0001|0014|0007)");

    /** @param table absent for the whole folder */
    record Update(String folder, Optional<String> table, boolean full) {
        @Override
        public String toString() {
            return folder + table.map(name -> "/" + name).orElse("");
        }
    }

    private final URI url;
    private final HttpCaller http;
    private final ConnectionContext context;
    private final String signOnQuery;
    private @Nullable String token;
    private @Nullable FatalFailure refusal;

    FineBiClient(URI url, String user, String password, ConnectionContext context) {
        this.url = url;
        this.http = new HttpCaller(url, context);
        this.context = context;
        this.signOnQuery = HttpRequest.encode(List.of(
                Map.entry("fine_username", user),
                Map.entry("fine_password", context.secrets().add(password)),
                Map.entry("validity", "-1"),
                Map.entry("callback", "callback")));
    }

    ConnectionContext context() {
        return context;
    }

    String address() {
        return url.toString();
    }

    /** Accepted means that FineBI has queued the update; how to ask whether it has finished is not documented. */
    synchronized Outcome trigger(Update update) {
        try {
            JsonNode reply = unwrap(send(update)
                    .or(() -> send(update))
                    .orElseThrow(() -> new TransientFailure(context.say("finebi.new-token-refused-once"))));
            JsonNode failed = reply.at("/data/failBeans");
            if (reply.path("success").asBoolean()
                    && reply.path("errorCode").asText("").isEmpty()
                    && failed.isEmpty()) {
                String task = reply.at("/data/taskInstanceId").asText();
                return new Outcome.Accepted(
                        Message.of("finebi.update", task), Json.MAPPER.convertValue(reply, Object.class));
            }
            Object reason = failed.isEmpty() ? words(reply) : Message.of("finebi.update-failed", failed);
            return new Outcome.Rejected(Message.text("FineBI: ", reason), false);
        } catch (LostReplyFailure e) {
            return e.asOutcome();
        }
    }

    /** Nothing if the token is no longer good. Versions 5.1 and 6 want it in the query, and 7 in the header. */
    private Optional<HttpReply> send(Update update) {
        String current = token == null ? signOn() : token;
        token = current;
        Map<String, String> info = new LinkedHashMap<>(Map.of("packageId", update.folder()));
        update.table().ifPresent(name -> info.put("tableName", name));
        info.put("fullLoad", Boolean.toString(update.full()));
        String query =
                HttpRequest.encode(List.of(Map.entry("info", Json.write(info)), Map.entry("fine_auth_token", current)));
        Map<String, String> headers =
                Map.of("Authorization", "Bearer " + current, "X-Requested-With", "XMLHttpRequest");
        HttpReply reply = http.send(() -> get("/v5/api/conf/update/pack/table", query, headers));
        if (reply.status() == 401
                || reply.status() / 100 == 3
                || TOKEN_GONE.matcher(reply.start()).find()) {
            token = null;
            return Optional.empty();
        }
        return Optional.of(reply);
    }

    /** A refusal is remembered: a few wrong passwords lock the account, and a schedule would supply them. */
    synchronized String signOn() {
        if (refusal != null) {
            throw refusal;
        }
        HttpReply answer = http.logIn(() -> get("/login/cross/domain", signOnQuery, Map.of()));
        JsonNode reply = answer.status() == 401 || answer.status() == 403
                ? Json.MAPPER.createObjectNode().put("errorMsg", answer.words().toString())
                : unwrap(answer);
        if (reply.path("accessToken").asText("").isEmpty()) {
            refusal = new FatalFailure(context.say("finebi.sign-refused-check-user", words(reply)));
            throw refusal;
        }
        return context.noteToken(reply.path("accessToken").asText());
    }

    private HttpRequest get(String path, String query, Map<String, String> headers) {
        return new HttpRequest("GET", http.path(path), query, headers, Optional.empty());
    }

    /** JSONP, or bare JSON. */
    private JsonNode unwrap(HttpReply reply) {
        Matcher call =
                Pattern.compile("\\s*[\\w$.]*\\((.*)\\);?\\s*", Pattern.DOTALL).matcher(reply.start());
        if (!reply.isSuccess() || !call.matches()) {
            return reply.json();
        }
        try {
            return Json.MAPPER.readTree(call.group(1));
        } catch (JsonProcessingException e) {
            throw new LostReplyFailure(context.say("http.reply-not-json", reply.excerpt()), Optional.empty());
        }
    }

    private static String words(JsonNode reply) {
        return Stream.of("errorMsg", "detailErrorMsg", "errorCode", "message", "status")
                .map(name -> reply.path(name).asText(""))
                .filter(text -> !text.isEmpty())
                .distinct()
                .collect(Collectors.joining(", "));
    }
}
