package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.App;
import io.bactrian.e2e.documents.ShopProject;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** The packaged service, with one order that Kingdee has refused for a slip in the mapping. */
abstract class ConsoleProject extends ShopProject {
    static final String TOKEN = "console-token-not-real";
    static final String MARKUP = "<img src=x onerror=alert(1)>\"'";
    static final String ORDERS = "scenarios/orders.yaml";

    private App.Running service;
    String origin;

    /** Signed in with the token. */
    ConsoleUser admin;

    @BeforeEach
    void writeScenarios() throws IOException {
        seed(2);
        order(123, line(1, 2, "19.90"));
        app.write(".env", "BACTRIAN_TOKEN=" + TOKEN + "\nHOOK_TOKEN=hook-token-not-real\nPLAIN=plain-but-private");
        for (String name : List.of("goods", "shops", "materials", "warehouses")) {
            Files.delete(app.folder().resolve("scenarios/" + name + ".yaml"));
        }
        for (String name : List.of(ORDERS, "scenarios/shipments.yaml")) {
            app.write(name, Files.readString(app.folder().resolve(name)).replaceAll("(?m)^(schedule|after):.*\n", ""));
        }
        app.edit(ORDERS, "FCustId.FNumber: ${shopcode}", "FCustId.FNumber: ${tradeNo}   # the shop");
        app.write("scenarios/hook.yaml", """
                source: { webhook: in, auth: { token: "${env.HOOK_TOKEN}" } }
                steps:
                  - set: { hidden: "${env.PLAIN}" }
                  - map: { id: "${id}", n: "${number(n)}" }
                target: { connection: db, table: t, key: id }""");
    }

    void serveWithRefusedOrder() throws IOException, InterruptedException {
        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        serve();
    }

    void serve(String... options) throws IOException, InterruptedException {
        service = app.start(ArrayUtils.addAll(options, "serve", "--port", "0", "--hook-port", "0"));
        origin = await().atMost(Duration.ofSeconds(90))
                .until(
                        () -> Pattern.compile("Console: (http://[\\d.:]+)")
                                .matcher(Files.readString(service.err()))
                                .results()
                                .findFirst(),
                        Optional::isPresent)
                .orElseThrow()
                .group(1);
        admin = new ConsoleUser(origin);
        admin.open("/").press("Sign in", "token", TOKEN);
    }

    @AfterEach
    void stop() {
        if (service != null) {
            service.process().destroyForcibly().onExit().join();
        }
    }

    String addUser(String name, String role) throws IOException {
        return command("user", "add", name, "--role", role, "--json")
                .json()
                .required("password")
                .asText();
    }

    ConsoleUser signIn(String name, String role) throws IOException, InterruptedException {
        String password = addUser(name, role);
        ConsoleUser user = new ConsoleUser(origin);
        assertThat(user.open("/").press("Sign in", "name", name, "password", password).status)
                .isEqualTo(200);
        return user;
    }

    void mendTheMapping() throws IOException {
        app.edit(ORDERS, "${tradeNo}   #", "${shopcode}   #");
    }

    void push(String body) throws IOException, InterruptedException {
        assertThat(admin.open("/calls").press("Send", "body", body).notices()).contains("accepted");
    }

    /** What a button that runs something says, whether it ends at once or on its own page. */
    static String outcome(ConsoleUser.Page page) {
        return page.address.getPath().equals("/task") ? page.ended().text() : page.notices();
    }

    String scenarioFile() throws IOException {
        return Files.readString(app.folder().resolve(ORDERS));
    }
}
