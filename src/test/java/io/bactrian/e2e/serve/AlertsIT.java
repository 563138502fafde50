package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Db;
import io.bactrian.e2e.Ports;
import io.bactrian.sandbox.finebi.FineBiSimulator;
import io.bactrian.sandbox.robot.RobotSimulator;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class AlertsIT extends Serving {
    private RobotSimulator robot;

    @AfterEach
    void stopRobot() {
        if (robot != null) {
            robot.close();
        }
    }

    private void alertBy(RobotSimulator.Kind kind) throws IOException {
        robot = RobotSimulator.start(kind);
        connect(
                "",
                "ops: { type: %s, url: '%s', secret: '%s' }"
                        .formatted(kind.name().toLowerCase(Locale.ROOT), robot.url(), RobotSimulator.SECRET));
        setting("alerts: [ops]");
        scenario(
                "source: { connection: api }\nsteps: [ filter: '${(gone ?? 0) == 0}', set: { n: '${number(n)}' } ]\ntarget: { connection: db, table: t, key: id }");
    }

    @ParameterizedTest
    @EnumSource
    void anIncidentIsOneMessageAndItsEndAnother(RobotSimulator.Kind kind) throws Exception {
        alertBy(kind);
        api.answer(call -> Api.Answer.text(500, "维护中".repeat(900)));
        run();
        run();
        assertThat(robot.messages())
                .singleElement()
                .asString()
                .startsWith("Bactrian: s is failing: api: HTTP 500 维护中")
                .contains("bactrian runs s");

        api.answer(IntStream.range(0, 50)
                .mapToObj(id -> Map.of("id", id, "n", "<at user_id=\"all\">" + "错".repeat(300)))
                .toList());
        run();
        run();
        run();

        assertThat(String.join("\n", robot.messages()))
                .containsOnlyOnce("has recovered")
                .containsOnlyOnce("has new dead letters, 50 in all");
        assertThat(app.stored()).doesNotContain(RobotSimulator.TOKEN, RobotSimulator.SECRET);
    }

    @Test
    void aWithdrawalAndTheLastDeadLetterGoingAreTold() throws Exception {
        alertBy(RobotSimulator.Kind.WECOM);
        api.answer("[{\"id\":\"A\"},{\"id\":\"B\",\"n\":\"x\"}]");
        run();
        api.answer("[{\"id\":\"A\",\"gone\":1},{\"id\":\"B\"}]");
        run();

        assertThat(robot.messages())
                .hasSize(2)
                .last()
                .asString()
                .contains("no dead letters are left", "filters out 1 that it had delivered, such as A");
    }

    @ParameterizedTest
    @CsvSource({"DINGTALK, false", "DINGTALK, true", "FEISHU, true", "WECOM, true"})
    void aRobotThatFailsFailsNoRunAndGetsItsMessageLater(RobotSimulator.Kind kind, boolean otherCode) throws Exception {
        alertBy(kind);
        robot.on(0, 1, otherCode ? robot.throttledOtherwise() : robot.throttled());
        api.answer("[{\"id\":1,\"n\":\"x\"}]");

        App.Result result = command("run", "s");
        assertThat(result.exit() + result.err())
                .startsWith("3an alert was not sent: ops: ")
                .doesNotContain(RobotSimulator.TOKEN);

        new Db("jdbc:sqlite:" + app.folder().resolve(".bactrian/ledger.db"), "").execute("update alert set due_at = 0");
        run();
        assertThat(robot.messages()).hasSize(1);
    }

    @Test
    void mailCarriesThemToo() throws Exception {
        GreenMail smtp = new GreenMail(new ServerSetup(Ports.free(), "127.0.0.1", "smtp"));
        smtp.start();
        try {
            connect(
                    "",
                    "ops: { type: mail, host: 127.0.0.1, port: "
                            + smtp.getSmtp().getPort() + ", from: etl@shop.example, to: [ops@shop.example] }");
            setting("alerts: ops");
            scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
            api.answer(call -> Api.Answer.text(403, "无权 {{x}}"));
            run();

            assertThat(smtp.getReceivedMessages()).hasSize(1);
            assertThat(smtp.getReceivedMessages()[0].getSubject())
                    .startsWith("Bactrian: s is failing: api: HTTP 403 无权 {{x}}");
            assertThat(smtp.getReceivedMessages()[0].getContent().toString()).contains("无权", "Nothing is lost");
        } finally {
            smtp.stop();
        }
    }

    @Test
    void aHookThatGoesSilentIsToldOnceAndSoIsItsReturn() throws Exception {
        alertBy(RobotSimulator.Kind.FEISHU);
        hook("s", "", "connection: db, table: t, key: id");
        app.edit("scenarios/s.yaml", "target:", "silence: 4s\ntarget:");
        serve();

        eventually(() -> assertThat(robot.messages())
                .singleElement()
                .asString()
                .contains("s has gone silent: no record has come since"));
        post("s", "{\"id\":1}");
        eventually(() -> assertThat(robot.messages().get(1)).contains("no longer silent"));
    }

    @Test
    void aRefusedSignOnIsNotRetriedAndAlertsOnceWithNoPassword() throws Exception {
        alertBy(RobotSimulator.Kind.DINGTALK);
        try (FineBiSimulator fineBi = FineBiSimulator.start()) {
            app.edit(
                    "bactrian.yaml",
                    "connections:",
                    "connections:\n  bi: { type: finebi, url: '" + fineBi.url()
                            + "', user: admin, password: 'hunter2 &=' }");
            scenario(
                    "schedule: every 1s\nsource: { connection: db, query: select 1 as v }\ntarget: { connection: bi, folder: f, version: '${v}' }");
            serve();

            eventually(() -> assertThat(command("runs", "--json").json().findValuesAsText("status"))
                    .filteredOn("failed"::equals)
                    .hasSizeGreaterThan(3));
            assertThat(fineBi.signOns()).isEqualTo(1);
            assertThat(robot.messages()).singleElement().asString().contains("the sign-on was refused");
            assertThat(robot.messages() + said() + app.stored()).doesNotContain("hunter2");
        }
    }

    @Test
    void troubleThatComesAndGoesIsNotToldAtEachTurn() throws Exception {
        alertBy(RobotSimulator.Kind.WECOM);
        for (int turn = 0; turn < 8; turn++) {
            api.answer("[{\"id\":1,\"n\":\"" + (turn % 2 == 0 ? "x" : turn) + "\"}]");
            run();
        }

        assertThat(robot.messages()).hasSize(3).last().asString().contains("has new dead letters");
    }

    @Test
    void aRobotThatRefusesIsReportedByTheOthers() throws Exception {
        alertBy(RobotSimulator.Kind.WECOM);
        try (RobotSimulator other = RobotSimulator.start(RobotSimulator.Kind.FEISHU)) {
            app.edit(
                    "bactrian.yaml",
                    "[ops]\nconnections:",
                    "[old, ops]\nconnections:\n  old: { type: feishu, url: '" + other.url() + "', secret: outdated }");
            api.answer("[{\"id\":1,\"n\":\"x\"}]");
            run();

            assertThat(String.join("\n", robot.messages())).contains("old refuses alerts");
            assertThat(command("status").err()).contains("old refused the last alert");
        }
    }

    @Test
    void theServiceRechecksBacksUpAndSumsUpOnceADay() throws Exception {
        alertBy(RobotSimulator.Kind.WECOM);
        setting("summary: '00:00'\nbackups: { keep: 2, in: copies }");
        app.edit("scenarios/s.yaml", "source:", "schedule: every 1h\nsource:");
        api.answer("[{\"id\":\"A\",\"n\":1},{\"id\":\"B\",\"n\":2}]");
        run();
        sqlite().execute("delete from t where id = 'A'");
        Db ledger = new Db("jdbc:sqlite:" + app.folder().resolve(".bactrian/ledger.db"), "");
        ledger.execute("update recheck set not_before = 0", "update run set started_at = started_at - 86400000");
        String prefix =
                "copies/ledger-" + ledger.rows("select id from identity").get(0) + "-";
        for (String name : List.of(
                prefix + "2020-01-01.backup", prefix + "2020-01-02.backup", "copies/ledger-lost-2019-01-01.backup")) {
            app.write(name, "");
        }

        serve();

        eventually(() -> assertThat(String.join("\n", robot.messages()))
                .contains("s differs from its target", "A: it was delivered", "Delivered 2 in 1 run, 0 failed"));
        assertThat(said()).contains("s: the target differs in 1 record. See: bactrian findings list s");
        eventually(() ->
                assertThat(app.folder().resolve(prefix + "2020-01-01.backup")).doesNotExist());
        kill();
        assertThat(app.folder().resolve("copies").toFile().list()).hasSize(3);
        assertThat(command("recheck", "s").exit()).isEqualTo(3);
        assertThat(String.join("\n", robot.messages()))
                .containsOnlyOnce("differs from its target")
                .containsOnlyOnce("summary of");
        assertThat(command(
                                "restore",
                                app.folder()
                                        .resolve(prefix + LocalDate.now(ZoneId.of("Asia/Shanghai")) + ".backup")
                                        .toString())
                        .exit())
                .isZero();
    }
}
