package io.bactrian.sandbox.kingdee;

import static io.bactrian.sandbox.kingdee.KingdeeSimulator.ACCT_ID;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.APP_ID;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.APP_SECRET;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.PASSWORD;
import static io.bactrian.sandbox.kingdee.KingdeeSimulator.USER;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.Vectors;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import java.net.URI;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuthenticationTest extends KingdeeFixture {
    private static final JsonNode LOGIN = Vectors.named("kingdee", "loginBySign", "ascii");

    static List<JsonNode> logins() {
        return Vectors.all("kingdee", "loginBySign");
    }

    static List<JsonNode> signedCalls() {
        return Vectors.all("kingdee", "headerSigning");
    }

    @ParameterizedTest
    @MethodSource("logins")
    void expectsTheKnownLoginSigns(JsonNode vector) {
        String account = vector.at("/input/acctId").asText();
        String user = vector.at("/input/username").asText();
        String timestamp = vector.at("/input/timestamp").asText();

        assertThat(signatures(vector).login("SHA-256", account, user, timestamp))
                .isEqualTo(vector.path("expectedSign").asText());
        assertThat(signatures(vector).login("SHA-1", account, user, timestamp))
                .isEqualTo(vector.path("legacySha1Sign").asText());
    }

    @ParameterizedTest
    @MethodSource("signedCalls")
    void expectsTheHeadersThatTheVendorsKitsSend(JsonNode vector) {
        Map<String, String> headers = headers(vector.path("name").asText());
        String path = vector.at("/input/path").asText();
        Signatures signatures = signatures(vector);

        assertThat(headers)
                .containsEntry("X-Api-ClientID", signatures.clientId())
                .containsEntry(
                        "X-Kd-Signature",
                        signatures.application(vector.path("appData").asText()))
                .containsEntry(
                        "X-Api-Signature",
                        signatures.gateway(path, headers.get("x-api-nonce"), headers.get("x-api-timestamp")));
    }

    @Test
    void loginBySignTakesOneAlgorithmAtATime() {
        assertThat(loginBySign("expectedSign")).isEqualTo(1);
        assertThat(loginBySign("legacySha1Sign")).isZero();

        kingdee.sha1Signing();

        assertThat(loginBySign("expectedSign")).isZero();
        assertThat(loginBySign("legacySha1Sign")).isEqualTo(1);
    }

    @Test
    void canRefuseOldTimestamps() {
        kingdee.maxClockSkew(Duration.ofMinutes(10));

        assertThat(loginBySign("expectedSign")).isEqualTo(-1);
        assertSessionLost(save(headers("python-ascii")));
    }

    @Test
    void checksEveryCredentialOfALogin() {
        assertThat(resultOf("LoginByAppSecret", ACCT_ID, USER, APP_ID, APP_SECRET, "2052"))
                .isEqualTo(1);
        assertThat(resultOf("LoginByAppSecret", ACCT_ID, USER, APP_ID, "wrong", "2052"))
                .isZero();
        assertThat(resultOf("ValidateUser", ACCT_ID, USER, "wrong", "2052")).isZero();
        assertThat(resultOf("ValidateUser", ACCT_ID, "wrong", PASSWORD, "2052")).isZero();
        assertThat(resultOf("ValidateUser", "wrong", USER, PASSWORD, "2052")).isEqualTo(-1);
        assertThat(resultOf("ValidateUser", ACCT_ID, USER, PASSWORD)).isEqualTo(-1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"java-ascii", "python-ascii"})
    void goodHeadersReplaceAStaleSession(String vector) {
        Map<String, String> headers = headers(vector);
        headers.put("kdservice-sessionid", "stale");

        HttpResponse<String> reply = save(headers);

        assertSucceeded(Json.parse(reply.body()));
        assertFailed(Json.parse(save(cookieOf(reply)).body()), 11, "组织内编码唯一");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "X-Api-ClientID",
                "X-Api-Auth-Version",
                "x-api-timestamp",
                "x-api-nonce",
                "x-api-signheaders",
                "X-Api-Signature",
                "X-Kd-Appkey",
                "X-Kd-Appdata",
                "X-Kd-Signature"
            })
    void oneWrongHeaderEarnsOnlyAUselessCookie(String header) {
        Map<String, String> headers = headers("python-ascii");
        headers.put(header, "1");

        HttpResponse<String> reply = save(headers);

        assertSessionLost(reply);
        assertSessionLost(save(cookieOf(reply)));
        assertThat(numbers()).isEmpty();
    }

    @Test
    void aWrongAccountIsNotEvenAnsweredInJson() {
        HttpResponse<String> reply = save(headers("python-chinese-user-no-org"));

        assertThat(reply.statusCode()).isEqualTo(403);
        assertThat(reply.body()).isEqualTo("Fail to verify thirty passport");
    }

    @Test
    void logoutEndsTheSession() {
        Map<String, String> cookie = Map.of("Cookie", "other=1; kdservice-sessionid=" + session);

        assertThat(Http.post(url("AuthService.Logout"), cookie, "").body()).isEqualTo("true");
        assertSessionLost(save(cookie));
    }

    @Test
    void anExpiredSessionWritesNothingAndAQuerySaysSoInARow() {
        kingdee.expireSessions();

        assertFailed(saveAll("A"), 1, "会话信息已丢失");
        assertFailed(call("ExecuteBillQuery", "{}").at("/0/0"), 1, "会话信息已丢失");
        assertThat(numbers()).isEmpty();
    }

    @Test
    void aSessionLapsesAfterTwentyIdleMinutes() {
        AtomicReference<Instant> now = new AtomicReference<>(Instant.EPOCH);
        Sessions sessions = new Sessions(now::get);
        ReceivedRequest call = new ReceivedRequest("POST", "/", Map.of("kdservice-sessionid", sessions.open()), "");

        assertThat(List.of(19, 38, 59).stream().map(minute -> {
                    now.set(Instant.EPOCH.plus(Duration.ofMinutes(minute)));
                    return sessions.resume(call);
                }))
                .containsExactly(true, true, false);
    }

    private static Signatures signatures(JsonNode vector) {
        return new Signatures(
                vector.at("/input/appId").asText(),
                vector.at("/input/appSecret").asText());
    }

    private static Map<String, String> headers(String vector) {
        Map<String, String> headers = new HashMap<>();
        Vectors.named("kingdee", "headerSigning", vector)
                .path("expectedHeaders")
                .forEachEntry((name, value) -> headers.put(name, value.asText()));
        return headers;
    }

    private static Map<String, String> cookieOf(HttpResponse<String> reply) {
        return Map.of(
                "Cookie", reply.headers().firstValue("Set-Cookie").orElseThrow().split(";", 2)[0]);
    }

    private static void assertSessionLost(HttpResponse<String> reply) {
        assertThat(reply.statusCode()).isEqualTo(200);
        assertFailed(Json.parse(reply.body()), 1, "会话信息已丢失");
    }

    private int loginBySign(String signKey) {
        String timestamp = LOGIN.at("/input/timestamp").asText();
        return resultOf(
                "LoginBySign",
                ACCT_ID,
                USER,
                APP_ID,
                timestamp,
                LOGIN.path(signKey).asText(),
                "2052");
    }

    private int resultOf(String operation, String... parameters) {
        return login(operation, parameters).required("LoginResultType").asInt();
    }

    /** Posts to the very path that the vectors signed. */
    private HttpResponse<String> save(Map<String, String> headers) {
        String path = Vectors.named("kingdee", "headerSigning", "python-ascii")
                .at("/input/path")
                .asText();
        return Http.post(
                URI.create(kingdee.url()).resolve(path).toString(),
                headers,
                json("{'formid':'BD_STOCK','data':{'Model':" + models("A") + "}}")
                        .toString());
    }
}
