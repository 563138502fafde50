package io.bactrian.e2e.serve;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import io.bactrian.e2e.Api;
import io.bactrian.sandbox.dingtalk.CallbackSender;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WebhookIT extends Serving {
    private static final String TABLE = "connection: db, table: t, key: id";
    private static final String SIGNED = "{\"op\":\"data_create\",\"data\":{}}";

    @Test
    void badCallsAreTurnedAwayAndGoodOnesGoOn() throws Exception {
        hook("s", "", TABLE);
        hook("full", "backlog: 2", "connection: api, idempotent: true");
        api.answer(call -> Api.Answer.text(503, ""));
        serve();

        assertThat(List.of(
                        call("POST", "/hooks/s", "{\"id\":0}"),
                        post("s", "{\"id\":0}", "Authorization", "Bearer wrong"),
                        call("POST", "/hooks/s?Authorization=Bearer%20" + TOKEN, "{\"id\":0}"),
                        post("s", "{\"id\":"),
                        post("s", ""),
                        post("s", "[1]"),
                        post("s", "{\"id\":0,\"a\":" + "[".repeat(100) + "]".repeat(100) + "}"),
                        call("PUT", "/hooks/s", "{}", "Authorization", BEARER),
                        call("GET", "/hooks/s", ""),
                        post("s", "\"" + "x".repeat(5 << 20) + "\""),
                        post("other", "{}"),
                        call("GET", "/metrics", "")))
                .extracting(HttpResponse::statusCode)
                .containsExactly(401, 401, 401, 400, 400, 400, 400, 405, 405, 413, 404, 404);
        assertThat(List.of(post("full", "{\"id\":1}"), post("full", "{\"id\":2}"), post("full", "{\"id\":3}")))
                .extracting(reply -> reply.statusCode()
                        + reply.headers()
                                .firstValue("Retry-After")
                                .map(wait -> " after " + wait)
                                .orElse(""))
                .containsExactly("200", "200", "503 after 5");

        String deepest = "[".repeat(99) + "]".repeat(99);
        assertThat(post("s", "{\"id\":1,\"a\":" + deepest + "}").statusCode()).isEqualTo(200);
        assertThat(post(
                                "s",
                                "[{\"id\":2,\"a\":\"金蝶&=+\"},{\"id\":3}]",
                                "Authorization",
                                BEARER,
                                "Content-Type",
                                "application/x-www-form-urlencoded")
                        .body())
                .contains("\"records\":2");
        eventually(() ->
                assertThat(sqlite().rows("select * from t")).containsExactly("1|" + deepest, "2|金蝶&=+", "3|null"));
        eventually(() -> assertThat(command("calls", "s", "--json").json().findValuesAsText("status"))
                .hasSize(11)
                .startsWith("200"));
        assertThat(admin("/metrics").statusCode()).isEqualTo(401);
        eventually(() -> assertThat(
                        admin("/metrics", "Authorization", "Bearer admin-token").body())
                .contains(
                        "bactrian_backlog{scenario=\"full\"} 2.0",
                        "bactrian_records_total{scenario=\"s\",state=\"delivered\"} 3.0"));
        expectCallsToBeListedAsSent();
        assertThat(said() + app.stored()).doesNotContain(TOKEN, "admin-token");
    }

    private void expectCallsToBeListedAsSent() throws Exception {
        List<String> bodies = List.of("{\"id\":4}\n", "{ \"id\": 5 }", "[{\"id\":6},{\"id\":7}]");
        for (String body : bodies) {
            post("s", body);
        }
        eventually(() -> assertThat(sqlite().rows("select count(*) from t")).containsExactly("7"));
        eventually(() -> assertThat(
                        command("calls", "s", "--limit", "3", "--json").json().findValuesAsText("request"))
                .containsExactlyInAnyOrderElementsOf(bodies));
    }

    @Test
    void eachKindOfSignatureIsCheckedAndARepeatIsDropped() throws Exception {
        String secret = "whsec_" + Base64.getEncoder().encodeToString("example-not-real-24bytes".getBytes(UTF_8));
        hook("jdy", "auth: { jiandaoyun: example-not-real }", "connection: db, table: jdy, append: true");
        hook("hub", "auth: { hmac: example-not-real }", "connection: db, table: hub, append: true");
        hook("std", "auth: { hmac: '" + secret + "' }", "connection: db, table: std, append: true");
        serve();
        String jdy = "jdy?timestamp=1700000000&nonce=0f5ade";
        String jdySign = "ee6b6ae38aaa4fd3cd947c72a4cb581157b2a294";
        String hubSign = "sha256=398d3884b1a080fe70119aa41bb116dead12e8df30cca5f1743cd7493082e287";
        String ping = "{\"op\":\"data_test\"}";
        String now = Long.toString(Instant.now().getEpochSecond());
        String fresh = "v1a,x v1,"
                + Base64.getEncoder()
                        .encodeToString(Digests.hmacSha256(
                                "example-not-real-24bytes".getBytes(UTF_8),
                                ("msg_1." + now + "." + SIGNED).getBytes(UTF_8)));

        assertThat(List.of(
                        post(jdy, SIGNED, "X-JDY-Signature", jdySign, "X-JDY-DeliverId", "1"),
                        post(jdy, SIGNED, "X-JDY-Signature", jdySign, "X-JDY-DeliverId", "1"),
                        post(
                                jdy,
                                ping,
                                "X-JDY-Signature",
                                Digests.hex("SHA-1", "0f5ade:" + ping + ":example-not-real:1700000000")),
                        post(jdy, SIGNED, "X-JDY-Signature", jdySign, "X-JDY-DeliverId", "2"),
                        post("hub", SIGNED, "X-Hub-Signature-256", hubSign),
                        post(
                                "std",
                                SIGNED,
                                "webhook-id",
                                "msg_1",
                                "webhook-timestamp",
                                now,
                                "webhook-signature",
                                fresh)))
                .allMatch(reply -> reply.statusCode() == 200);
        assertThat(List.of(
                        post(jdy, SIGNED + " ", "X-JDY-Signature", jdySign),
                        post("hub", SIGNED + " ", "X-Hub-Signature-256", hubSign),
                        post(
                                "std",
                                SIGNED,
                                "webhook-id",
                                "msg_1",
                                "webhook-timestamp",
                                "1700000000",
                                "webhook-signature",
                                "v1,o/DRHfJ1PanGt9LQv4DckZeZWVuSGIs72zmUNog87tM=")))
                .allMatch(reply -> reply.statusCode() == 401);
        eventually(() -> assertThat(sqlite().rows(
                                "select (select count(*) from jdy), (select count(*) from hub), count(*) from std"))
                .containsExactly("2|1|1"));
    }

    @Test
    void aCallerCanWaitForTheWriteAndHaveItsReplyShaped() throws Exception {
        hook("s", "reply: written", TABLE);
        hook("slow", "reply: written, timeout: 300ms", "connection: api, idempotent: true");
        hook(
                "shaped",
                "always200: true, records: $.rows, response: { errcode: '${ok ? 0 : status}', echo: '${body.nonce}' }",
                TABLE);
        api.answer(call -> Api.Answer.text(503, ""));
        serve();

        assertThat(post("s", "{\"id\":1}").body()).contains("written");
        assertThat(sqlite().rows("select id from t")).containsExactly("1");
        HttpResponse<String> refused = post("s", "[{\"id\":2},{\"no\":3}]");
        assertThat(refused.statusCode() + refused.body()).startsWith("422").contains("the key id is empty");
        assertThat(post("slow", "{\"id\":1}").statusCode()).isEqualTo(504);
        assertThat(List.of(post("shaped", "{\"nonce\":\"${1}\",\"rows\":[{\"id\":4}]}"), post("shaped", "{")))
                .extracting(reply -> reply.statusCode() + reply.body())
                .containsExactly("200{\"errcode\":0,\"echo\":\"${1}\"}", "200{\"errcode\":400,\"echo\":null}");

        api.answer("{}");
        eventually(() -> assertThat(command("status", "--json").json().findValuesAsText("backlog"))
                .containsOnly("0"));
    }

    @Test
    void aCallsOwnHeadersAndQueryGoNowhere() throws Exception {
        hook("s", "", "connection: api, path: /in, idempotent: true");
        serve();

        HttpResponse<String> reply = post(
                "s?steer=1&CamelHttpPath=/other",
                "{\"id\":1}",
                "Authorization",
                BEARER,
                "X-Steer",
                "1",
                "CamelHttpMethod",
                "DELETE");

        assertThat(reply.headers().map().keySet())
                .containsExactlyInAnyOrder("content-type", "x-content-type-options", "content-length");
        eventually(() -> assertThat(api.asked()).hasSize(1));
        assertThat(api.asked().get(0).toString())
                .contains("method=POST, path=/in, rawQuery=,")
                .doesNotContainIgnoringCase("steer", "Authorization", "Camel");
    }

    @Test
    void fiveAnsweredCallsOfABatchOfTenOutliveAKill() throws Exception {
        hook("s", "", "connection: api, batch: 10, idempotent: true");
        api.answer(call -> Api.Answer.text(503, ""));
        serve();
        for (int id = 1; id <= 5; id++) {
            assertThat(post("s", "{\"id\":" + id + "}").statusCode()).isEqualTo(200);
        }
        kill();
        api.answer("{}");

        serve();

        eventually(
                () -> assertThat(api.asked()).last().extracting(Api.Asked::body).isEqualTo(Json.write(ids(1, 5))));
    }

    @Test
    void anyCamelConsumerAndAPlainRouteCanBeTheSource() throws Exception {
        scenario("source: { uri: 'file:in' }\ntarget: { " + TABLE + " }");
        app.write("scenarios/routed.yaml", "source: { uri: 'direct:rows' }\ntarget: { " + TABLE + " }");
        app.write("routes/r.camel.yaml", """
                - from:
                    uri: "timer:once?repeatCount=1"
                    steps:
                      - setBody: { constant: '{"id": 9}' }
                      - to: direct:rows
                """);
        app.write("in/a.json", "\uFEFF{\"id\":1}\r\n[{\"id\":2},{\"id\":3}]\r\n");
        app.write("in/b.json", "{\"id\":4} oops");

        serve();

        eventually(() -> assertThat(sqlite().rows("select id from t")).containsExactly("1", "2", "3", "9"));
        eventually(() -> assertThat(command("dead", "list", "--json").out()).contains("b.json is not JSON", "oops"));
    }

    @Test
    void anAcceptedCallIsNeverChangedDisownedOrForgotten() throws Exception {
        hook("text", "reply: written", "connection: db, table: t, key: id");
        hook("held", "backlog: 1", "connection: api, idempotent: true");
        api.answer(call -> Api.Answer.text(503, ""));
        serve();

        assertThat(post("text", "{\"id\":1,\"a\":\"😀\\ud83d\"}").body()).contains("422", "half of a character");
        assertThat(Stream.of("a", "a", "b")
                        .map(id -> assertDoesNotThrow(
                                        () -> post("held", "{}", "Authorization", BEARER, "Idempotency-Key", id))
                                .statusCode()))
                .containsExactly(200, 200, 503);

        Files.delete(app.folder().resolve("scenarios/held.yaml"));
        eventually(() -> assertThat(said()).contains("held has no file, and 1 accepted call waits"));
        assertThat(command("status").out()).contains("put scenarios/held.yaml back");
    }

    @Test
    void dingTalksEventsAndXmlAreAnsweredInTheirOwnWay() throws Exception {
        CallbackSender sender = new CallbackSender("callback-token", "a".repeat(42) + "A", "ding1");
        hook(
                "d",
                "auth: { dingtalk: { token: callback-token, aesKey: " + sender.aesKey() + ", owner: ding1 } }",
                "connection: db, table: events, append: true");
        hook("x", "records: $.order.line, response: '<r ok=\"${ok}\">${records}</r>'", TABLE);
        serve();

        for (String json : List.of("{\"EventType\":\"check_url\"}", "{\"id\":\"审批1\"}", "{\"id\":\"审批1\"}")) {
            CallbackSender.Event event = sender.event(json, Instant.now());
            assertThat(sender.isSuccess(call("POST", "/hooks/d?" + event.query(), event.body())
                            .body()))
                    .isTrue();
            assertThat(call("POST", "/hooks/d?" + event.query() + "0", event.body())
                            .statusCode())
                    .isEqualTo(401);
        }
        assertThat(post("x", "<order><line><id>007</id></line></order>").body()).isEqualTo("<r ok=\"true\">1</r>");
        assertThat(post("x", "<!DOCTYPE order><order/>").statusCode()).isEqualTo(400);

        eventually(() -> assertThat(sqlite().rows("select id from events union all select id from t"))
                .containsExactlyInAnyOrder("审批1", "007"));
    }
}
