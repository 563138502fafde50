package io.bactrian.connectors.jackyun;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.DoctorOptions;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.RequestRefusedFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.http.ConnectionErrorAdvice;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.connectors.http.HttpRequest;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.math.BigDecimal;
import java.net.URI;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one signed call to Jackyun, and tells a success from the failures that also come as HTTP 200. */
final class JackyunClient {
    /** Jackyun speaks Beijing time, whatever zone the project keeps. */
    static final ZoneId ZONE = ZoneOffset.ofHours(8);

    private static final Message CHECK_CREDENTIALS = Message.of("jackyun.check-appkey-appsecret-machine");
    private static final Map<String, Message> ACCOUNT_CURES = Map.of(
            "0130000609", Message.of("jackyun.ask-jackyun-enable-open"),
            "0130020806", Message.of("jackyun.day-quota-calls-used"),
            "0858030801", CHECK_CREDENTIALS,
            "0858030802", CHECK_CREDENTIALS,
            "0858030803", Message.of("jackyun.check-token"));
    private static final Map<String, Message> REQUEST_CURES = Map.of(
            "0130020310", Message.of("jackyun.check-appkey-subscribe-application"),
            "0130020327", Message.of("jackyun.lower-paging-size"),
            "0040139996", Message.of("jackyun.check-params-window-slice"),
            "0030099001", Message.of("jackyun.check-params"));

    /** The codes for a bad signature and a stale time are not documented, so their words count too. */
    private static final Pattern BAD_SIGNATURE =
            Pattern.compile("签名|验签|时间戳|\\bsign|\\btimestamp", Pattern.CASE_INSENSITIVE);

    /** Jackyun said no, with a code that does not tell whether that will pass. */
    static final class UnlistedRefusal extends TransientFailure {

        UnlistedRefusal(Message message) {
            super(message);
        }
    }

    private final HttpCaller http;
    private final ConnectionContext context;
    private final String address;
    private final String appKey;
    private final String appSecret;
    private final Optional<String> token;

    JackyunClient(URI url, String appKey, String appSecret, Optional<String> token, ConnectionContext context) {
        this.http = new HttpCaller(url, context);
        this.context = context;
        this.address = url + " " + appKey;
        this.appKey = appKey;
        this.appSecret = context.secrets().add(appSecret);
        this.token = token.map(context.secrets()::add);
    }

    String address() {
        return address;
    }

    /** Reads one page. The parameters already say which. */
    Page page(JackyunQueryMethod method, Map<String, @Nullable Object> parameters, PageCursor cursor) {
        HttpReply reply = send(method.name(), parameters, appSecret);
        JsonNode body = requireAnswer(method.name(), reply);
        JsonNode data = body.at("/result/data");
        Optional<List<Row>> given = data.isNull()
                ? Optional.empty()
                : method.records().read(Json.MAPPER.convertValue(body, Object.class), context);
        List<Row> rows = given.orElse(List.of());
        boolean hasTotal = method.name().equals(JackyunQueryMethod.ORDERS) && cursor.pagesRead() == 0;
        Optional<BigDecimal> total = Values.asNumber(data.path("totalResults").asText(""));
        // The server may send fewer rows than asked for: only an empty page is the end.
        return new Page(
                rows,
                rows.isEmpty() ? Optional.empty() : method.next(cursor, rows, data),
                method.shifts(cursor, given.isEmpty()) ? Page.Stability.SHIFTING : Page.Stability.STEADY,
                rows.size() >= method.pageSize() ? Page.Fullness.FULL : Page.Fullness.SHORT,
                hasTotal && total.isPresent() ? OptionalLong.of(total.get().longValue()) : OptionalLong.empty(),
                reply.serverTime(),
                withheld(body.at("/result/noPrivilegeItem")));
    }

    private static Set<String> withheld(JsonNode item) {
        return Pattern.compile("\\w+")
                .matcher(item.isNull() ? "" : item.toString())
                .results()
                .map(MatchResult::group)
                .collect(Collectors.toSet());
    }

    /**
     * A refusal that no attempt will get past is thrown.
     *
     * @return the reply, whatever else its code says
     */
    JsonNode write(String method, @Nullable Object content) {
        HttpReply reply = send(method, content, appSecret);
        if (!succeeded(reply.json()) && refusal(method, reply.json(), reply) instanceof FatalFailure lasting) {
            throw lasting;
        }
        return reply.json();
    }

    static boolean succeeded(JsonNode body) {
        return body.path("code").asText().equals("200");
    }

    ConnectionContext context() {
        return context;
    }

    /** What a call with a wrong signature is taken for. Nothing if it is not refused. */
    Optional<RuntimeException> refusalOfBadSignature(String method) {
        HttpReply reply = send(method, Map.of(), DoctorOptions.MARK);
        return succeeded(reply.json()) ? Optional.empty() : Optional.of(refusal(method, reply.json(), reply));
    }

    private HttpReply send(String method, @Nullable Object parameters, String secret) {
        HttpReply reply = http.send(() -> form(method, parameters, secret)).requireFound("/open/openapi/do");
        if (reply.status() == 400) {
            throw new TransientFailure(context.say("jackyun.http-gateway-sends-now", reply.excerpt()));
        }
        return reply;
    }

    private JsonNode requireAnswer(String method, HttpReply reply) {
        JsonNode body = reply.json();
        if (!succeeded(body)) {
            throw refusal(method, body, reply);
        }
        if (body.path("result") instanceof ObjectNode result
                && result.path("data").isTextual()) {
            result.set("data", unwrap(result.path("data").asText()));
        }
        return body;
    }

    private HttpRequest form(String method, @Nullable Object parameters, String secret) {
        Map<String, String> form = new LinkedHashMap<>();
        form.put("method", method);
        form.put("appkey", appKey);
        form.put("version", "v1.0");
        form.put("contenttype", "json");
        form.put("timestamp", Times.print(Instant.now(), ZONE));
        form.put("bizcontent", Json.write(parameters));
        token.ifPresent(value -> form.put("token", value));
        form.put("sign", JackyunSignature.of(form, secret));
        return HttpRequest.post(http.path(""), Map.of(), HttpRequest.Body.form(form.entrySet()));
    }

    /** The omsapi-business methods send their data as JSON inside a string. */
    private JsonNode unwrap(String data) {
        try {
            return Json.MAPPER.readValue(data, JsonNode.class);
        } catch (JsonProcessingException e) {
            throw new TransientFailure(context.say("jackyun.reply-data-not-json"));
        }
    }

    private RuntimeException refusal(String method, JsonNode body, HttpReply reply) {
        String subCode = body.path("subCode").asText("");
        String words = body.path("msg").asText("");
        String detail = subCode.isEmpty() ? "" : " (subCode " + subCode + ")";
        Message message =
                context.say("jackyun.failed-with-code", method, words.isEmpty() ? reply.excerpt() : words, detail);
        if (REQUEST_CURES.containsKey(subCode)) {
            return new RequestRefusedFailure(Message.text(message, "; ", REQUEST_CURES.get(subCode)));
        }
        Message cure = ACCOUNT_CURES.getOrDefault(
                subCode, BAD_SIGNATURE.matcher(words).find() ? CHECK_CREDENTIALS : Message.NONE);
        cure = cure.equals(CHECK_CREDENTIALS)
                ? ConnectionErrorAdvice.ofRefusal(Message.text(words), reply).orElse(cure)
                : ConnectionErrorAdvice.allowList(Message.text(words)).orElse(cure);
        return cure.isEmpty() ? new UnlistedRefusal(message) : new FatalFailure(Message.text(message, "; ", cure));
    }
}
