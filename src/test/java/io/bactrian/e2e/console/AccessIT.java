package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.app.console.ConsoleRoutes;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.data.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Who may do what in the console. */
class AccessIT extends ConsoleProject {
    /** Written out, so that a new address or a lowered role fails until someone has thought about it. */
    private static final Map<String, String> LEAST_ROLES = Map.of(
            "viewer",
                    "GET / /scenario /mapping.csv /search /record /records /letters /findings /reconcile /calls /activity /task /task/file /account;POST /records /records/export /reconcile /task/stop /account /logout",
            "operator",
                    "GET /changes /connections;POST /run /stop /backfill /pause /resume /resend /approve /replay /replay/claim /discard /findings/accept /recheck /calls /plan /doctor",
            "admin",
                    "GET /mapping /new;POST /mapping /mapping/try /promote/check /promote /promote/revert /new/try /new");

    private static final List<String> ROLES = List.of("viewer", "operator", "admin");
    private static final List<String> PAGES = List.of(
            "/",
            "/scenario?name=orders",
            "/scenario?name=hook",
            "/search?key=JY123",
            "/records?name=orders",
            "/records?name=hook",
            "/letters",
            "/findings",
            "/reconcile",
            "/calls",
            "/activity");

    private static Stream<String> routesOf(String role) {
        return Stream.of(LEAST_ROLES.get(role).split(";"))
                .flatMap(list -> Stream.of(list.split(" "))
                        .skip(1)
                        .map(path -> StringUtils.substringBefore(list, " ") + " " + path));
    }

    private static int status(ConsoleUser user, String route, String query, String proof)
            throws IOException, InterruptedException {
        String path = StringUtils.substringAfter(route, " ") + query;
        return (route.startsWith("GET") ? user.open(path) : user.post(path, Map.of("proof", proof))).status;
    }

    @Test
    @EnabledIfSystemProperty(named = "slow", matches = "true")
    void everyRouteOpensToItsRoleAndToNoLesserOne() throws Exception {
        serveWithRefusedOrder();
        List<String> routes = ROLES.stream()
                .flatMap(AccessIT::routesOf)
                .sorted(Comparator.comparing(route -> route.endsWith("logout")))
                .toList();
        assertThat(ConsoleRoutes.all())
                .map(route -> route.method() + " " + route.path())
                .containsExactlyInAnyOrderElementsOf(routes);
        for (String route : routes) {
            assertThat(status(new ConsoleUser(origin), route, "?name=orders", ""))
                    .as(route)
                    .isEqualTo(401);
            if (route.startsWith("POST")) {
                assertThat(status(admin, route, "?name=orders&letter=1", "guessed"))
                        .as(route)
                        .isEqualTo(403);
            }
        }
        for (String role : ROLES) {
            ConsoleUser user = signIn("the " + role, role);
            String proof = user.open("/").value("proof");
            List<String> allowed = ROLES.subList(0, ROLES.indexOf(role) + 1).stream()
                    .flatMap(AccessIT::routesOf)
                    .toList();
            for (String page : PAGES) {
                assertThat(user.open(page).html.select("form[method=post]").eachAttr("action"))
                        .map(action -> "POST " + StringUtils.substringBefore(action, "?"))
                        .isSubsetOf(allowed);
            }
            for (String route : routes) {
                int status = status(user, route, "?name=orders&letter=1", proof);
                assertThat(status)
                        .as(role + " " + route)
                        .isIn(
                                !allowed.contains(route)
                                        ? List.of(403)
                                        : route.endsWith("logout") ? List.of(401) : List.of(200, 400, 422, 503));
            }
            if (role.equals("viewer")) {
                assertThat(command("runs", "--json").json()).hasSize(1);
                assertThat(command("status").out()).contains("dead letters").doesNotContain("paused");
            }
        }
        assertThat(admin.open("/activity").text())
                .contains(
                        "the operator orders Run now",
                        "the admin orders Pause",
                        "the viewer orders Comparison",
                        "Added the user the viewer");
        assertThat(admin.open("/nothing?lang=zh-CN").text()).contains("没有这个页面");
    }

    @Test
    @EnabledIfSystemProperty(named = "slow", matches = "true")
    void signingInLeadsBackToThePageAndGuessingIsSlowed() throws Exception {
        serveWithRefusedOrder();
        String password = addUser("王芳", "operator");
        assertThat(app.stored()).contains("pbkdf2-sha256:600000:").doesNotContain(password);
        assertThat(command("user", "add", "王芳", "--role", "admin").err()).contains("is a user already");
        assertThat(command("user", "list").out()).contains("王芳", "operator");
        ConsoleUser user = new ConsoleUser(origin);
        ConsoleUser.Page stale = user.open("/search?key=JY123")
                .follow("中文")
                .press("登录", "name", "王芳", "password", "wrong")
                .press("登录", "password", password);
        assertThat(stale.text()).contains("JY123", "读到的");

        user.open("/account?lang=en")
                .press("Change the password", "password", password, "new", "a longer one", "again", "a longer one")
                .press("Sign in", "name", "王芳", "password", "a longer one");
        ConsoleUser.Page again = stale.press("放弃", "note", "测试单");
        assertThat(again.notices()).contains("Nothing was done", "before your last sign-in");
        assertThat(again.value("note")).isEqualTo("测试单");
        assertThat(again.press("Discard").text()).contains("discarded", "王芳: 测试单");

        ConsoleUser.Page guessing = new ConsoleUser(origin).post("/login", Map.of("page", "//elsewhere.example/"));
        for (int guess = 0; guess < 5; guess++) {
            guessing = guessing.press("Sign in", "name", "王芳", "password", "guess" + guess);
        }
        assertThat(guessing.value("page")).isEqualTo("/");
        assertThat(guessing.press("Sign in", "password", "a longer one").errors())
                .singleElement()
                .asString()
                .startsWith("Too many wrong tries");

        command("user", "remove", "王芳");
        assertThat(user.open("/").status).isEqualTo(401);
        for (String token : List.of(TOKEN, "wrong")) {
            assertThat(user.send(HttpRequest.newBuilder(URI.create(origin + "/metrics"))
                                    .header("Authorization", "Bearer " + token))
                            .status)
                    .isEqualTo(token.equals(TOKEN) ? 200 : 401);
        }
    }

    @Test
    void markupStaysTextAndNoSecretShows() throws Exception {
        serveWithRefusedOrder();
        kingdee.reject("BatchSave", "JY123", MARKUP + KingdeeSimulator.APP_SECRET);
        mendTheMapping();
        outcome(admin.open("/letters").press("Replay", "note", MARKUP));
        push(Json.write(Map.of("id", MARKUP, "n", MARKUP + TOKEN + " hook-token-not-real", MARKUP, 1)));
        await().until(() -> reasons().size() == 2);

        StringBuilder all = new StringBuilder(admin.search(MARKUP).body);
        for (String path : Stream.concat(
                        PAGES.stream(),
                        Stream.of("/mapping?name=orders", "/mapping?name=hook", "/mapping.csv?name=orders", "/metrics"))
                .toList()) {
            assertThat(admin.open(path).status).as(path).isEqualTo(200);
            all.append(admin.open(path).body);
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
        String proof = admin.open("/").value("proof");
        for (String typed : List.of("${base64(env.HOOK_TOKEN)}", "${base64(hidden)}", "${base64(env.PATH)}")) {
            assertThat(admin.post("/mapping/try?name=hook", Map.of("proof", proof, "value", typed)).body)
                    .isEqualTo("<code>&quot;Kioq&quot;</code>");
        }
        assertThat(admin.open("/mapping?name=hook")
                        .press("Save", "field:n", "${base64(env.HOOK_TOKEN)}")
                        .errors())
                .singleElement()
                .asString()
                .contains("only in the file");
    }
}
