package io.bactrian.e2e.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.data.Json;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;

/** The console as a script, or another site, would reach it. */
class ConsoleIT extends ConsoleProject {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final String[] BEARER = {"Authorization", "Bearer " + TOKEN};
    private static final List<String> PAGES = List.of(
            "/",
            "/scenario?name=orders",
            "/scenario?name=hook",
            "/search?key=JY123",
            "/letters",
            "/letters?like=1",
            "/letters?like=2",
            "/reconcile",
            "/calls",
            "/mapping?name=orders",
            "/mapping?name=hook",
            "/mapping.csv?name=orders",
            "/metrics",
            "/console.js");
    private static final List<String> ACTIONS = List.of(
            "/run",
            "/pause",
            "/resume",
            "/backfill",
            "/replay",
            "/discard",
            "/reconcile",
            "/calls",
            "/mapping",
            "/mapping/try",
            "/logout");

    private HttpResponse<String> get(String path, String... headers) throws IOException, InterruptedException {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(origin + path))
                        .headers(headers)
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private String page(String path) throws IOException, InterruptedException {
        HttpResponse<String> reply = get(path, BEARER);
        assertThat(reply.statusCode()).as(path).isEqualTo(200);
        return reply.body();
    }

    private HttpResponse<String> post(String path, Map<String, String> form, String... headers)
            throws IOException, InterruptedException {
        String body = form.entrySet().stream()
                .map(field ->
                        URLEncoder.encode(field.getKey(), UTF_8) + "=" + URLEncoder.encode(field.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(origin + path))
                        .header("Content-Type", "application/x-www-form-urlencoded")
                        .headers(headers)
                        .POST(HttpRequest.BodyPublishers.ofString(body))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }

    private static String hidden(String page, String name) {
        return StringUtils.substringBetween(page, "name=\"" + name + "\" value=\"", "\"");
    }

    private void push(String body) throws IOException, InterruptedException {
        assertThat(post("/calls?name=hook", Map.of("body", body), BEARER).statusCode())
                .isEqualTo(303);
    }

    @Test
    void nothingOpensWithoutTheTokenAndNoOtherSiteCanAct() throws Exception {
        for (String path : PAGES) {
            HttpResponse<String> reply = get(path, "Authorization", "Bearer wrong");
            assertThat(reply.statusCode() + reply.body()).startsWith("401").doesNotContain("orders");
        }
        assertThat(get("/health", "Accept", "*/*").statusCode()).isEqualTo(200);
        assertThat(post("/login", Map.of("token", "wrong"), "Accept", "*/*").statusCode())
                .isEqualTo(401);
        String cookie = post("/login", Map.of("token", TOKEN), "Accept", "*/*")
                .headers()
                .firstValue("Set-Cookie")
                .orElseThrow();
        assertThat(cookie).containsIgnoringCase("HttpOnly").doesNotContain(TOKEN);
        String[] signedIn = {"Cookie", StringUtils.substringBefore(cookie, ";")};

        for (String action : ACTIONS) {
            String path = action + "?name=orders&letter=1";
            assertThat(post(path, Map.of(), "Accept", "*/*").statusCode()).isEqualTo(401);
            assertThat(post(path, Map.of("proof", "guessed"), signedIn).statusCode())
                    .isEqualTo(403);
            get(path, signedIn);
        }

        assertThat(command("runs", "--json").json()).hasSize(1);
        assertThat(command("status").out()).contains("dead letters").doesNotContain("paused");
        assertThat(post("/logout", Map.of("proof", hidden(get("/", signedIn).body(), "proof")), signedIn)
                        .statusCode())
                .isEqualTo(303);
        assertThat(get("/", signedIn).statusCode()).isEqualTo(401);
    }

    @Test
    void markupStaysTextAndNoSecretShows() throws Exception {
        kingdee.reject("BatchSave", "JY123", MARKUP + KingdeeSimulator.APP_SECRET);
        app.edit("scenarios/orders.yaml", "${tradeNo}   #", "${shopcode}   #");
        post("/replay?name=orders&letter=1", Map.of("note", MARKUP), BEARER);
        push(Json.write(Map.of("id", MARKUP, "n", MARKUP + TOKEN + " hook-token-not-real", MARKUP, 1)));
        await().until(() -> reasons().size() == 2);

        StringBuilder all = new StringBuilder(page("/search?key=" + URLEncoder.encode(MARKUP, UTF_8)));
        for (String path : PAGES) {
            all.append(page(path));
        }
        assertThat(all)
                .contains("&lt;img src=x")
                .doesNotContain(
                        "<img",
                        TOKEN,
                        "hook-token-not-real",
                        "plain-but-private",
                        KingdeeSimulator.APP_SECRET,
                        JackyunSimulator.APP_SECRET);

        assertThat(post("/mapping/try?name=hook", Map.of("tried", "v", "v", "${hiden}"), BEARER)
                        .body())
                .contains("null", "has no field hiden");
        for (String typed : List.of("${base64(env.HOOK_TOKEN)}", "${base64(hidden)}", "${base64(env.PATH)}")) {
            assertThat(post("/mapping/try?name=hook", Map.of("tried", "v", "v", typed), BEARER)
                            .body())
                    .isEqualTo("<code>&quot;Kioq&quot;</code>");
        }
        assertThat(post(
                                "/mapping?name=hook",
                                Map.of(
                                        "version",
                                        hidden(page("/mapping?name=hook"), "version"),
                                        "field:n",
                                        "${base64(env.HOOK_TOKEN)}"),
                                BEARER)
                        .statusCode())
                .isEqualTo(422);
    }

    @Test
    void theEditorSavesOnlyASoundChangeToAnUnchangedFile() throws Exception {
        app.write("scenarios/orders.yaml", "\uFEFF" + scenarioFile().replace("\n", "\r\n"));
        String before = scenarioFile();
        String version = hidden(page("/mapping?name=orders"), "version");

        assertThat(post("/mapping?name=orders", Map.of("version", version, "field:FDate", "${datte(x)}"), BEARER)
                        .body())
                .contains("did you mean date?", "value=\"${datte(x)}\"");
        assertThat(post("/mapping?name=orders", Map.of("version", version, "field:FBillNo", ""), BEARER)
                        .body())
                .contains("FBillNo is not a field of the mapped record");
        assertThat(scenarioFile()).isEqualTo(before);

        assertThat(post(
                                "/mapping?name=orders",
                                Map.of(
                                        "version",
                                        version,
                                        "field:FCustId.FNumber",
                                        "${shopcode}",
                                        "newName",
                                        "FNote",
                                        "newValue",
                                        "单号: ${tradeNo}"),
                                BEARER)
                        .statusCode())
                .isEqualTo(303);
        String after = before.replace("${tradeNo}   #", "${shopcode}   #")
                .replace("${goodsDetail}\r\n", "${goodsDetail}\r\n      FNote: \"单号: ${tradeNo}\"\r\n");
        assertThat(scenarioFile()).isEqualTo(after);

        assertThat(post("/mapping?name=orders", Map.of("version", version, "field:FNote", "x"), BEARER)
                        .body())
                .contains("has changed since this page was opened");
        assertThat(scenarioFile()).isEqualTo(after);
    }

    @Test
    void aPausedHookWaitsAndLettersAreDecidedByCause() throws Exception {
        post("/pause?name=hook", Map.of(), BEARER);
        push(
                "[{\"id\":1,\"n\":\"a\"},{\"id\":2,\"n\":\"b\"},{\"id\":3},{\"n\":4},{\"id\":5,\"n\":5},{\"id\":5,\"n\":5}]");
        await().during(Duration.ofMillis(1500)).until(() -> page("/").contains("1 waiting"));

        post("/resume?name=hook", Map.of(), BEARER);
        await().until(() -> page("/scenario?name=hook")
                .replaceAll("<[^>]*>", "|")
                .matches("(?s).*Source.*\\|5 read\\|.*set.*\\|5\\|.*map.*\\|3\\|.*Target.*\\|2 delivered\\|.*"));
        assertThat(StringUtils.countMatches(page("/letters?name=hook"), "Discard all"))
                .isEqualTo(2);

        post("/discard?name=hook&like=2", Map.of("note", "测试数据"), BEARER);
        assertThat(reasons()).hasSize(2);
        assertThat(page("/search?key=2")).contains("discarded", "测试数据");
    }

    @Test
    void aBackfillAndAReconciliationRunFromTheirForms() throws Exception {
        post("/reconcile", Map.of("name", "orders"), BEARER);
        await().atMost(Duration.ofSeconds(60)).until(() -> page("/reconcile").contains("1 missing"));
        assertThat(page("/reconcile.csv?name=orders"))
                .contains("missing,JY123", "FSaleOrderEntry.FAllAmount,19.90,0.00");

        app.edit("scenarios/orders.yaml", "${tradeNo}   #", "${shopcode}   #");
        assertThat(post("/backfill", Map.of("name", "orders", "from", "5/1/2024"), BEARER)
                        .body())
                .contains("is not a clear date");
        post(
                "/backfill",
                Map.of("name", "orders", "from", FIRST_DAY.format(DateTimeFormatter.ofPattern("yyyy/M/d"))),
                BEARER);
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(bills(ORDER)).containsExactly("JY123 C"));
    }
}
