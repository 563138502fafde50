package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Db;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ScheduleIT extends Serving {
    private void scheduled(String name, String settings) throws IOException {
        app.write(
                "scenarios/" + name + ".yaml",
                "source: { connection: api, path: /" + name
                        + ", query: { tick: '${epochSeconds(run.scheduled)}' } }\ntarget: { connection: db, table: "
                        + name + ", key: id }\n" + settings);
    }

    private List<Api.Asked> calls(String name) {
        return api.asked().stream()
                .filter(call -> call.path().equals("/" + name))
                .toList();
    }

    private Db ledger() {
        return new Db("jdbc:sqlite:" + app.folder().resolve(".bactrian/ledger.db"), "");
    }

    @BeforeEach
    void writeSettings() throws IOException {
        connect("");
    }

    @Test
    void threeMissedTicksMakeOneRunForTheLastOfThem() throws Exception {
        ZonedDateTime lastTick =
                ZonedDateTime.now(ZoneId.of("Asia/Shanghai")).minusHours(2).truncatedTo(ChronoUnit.HOURS);
        scheduled("nightly", "schedule: '0 " + lastTick.getHour() + " * * *'");
        scheduled("hourly", "schedule: every 1h");
        scheduled("off", "schedule: every 1s\nenabled: false");
        scheduled("clock", "schedule: every 1s");
        serve();
        eventually(() -> assertThat(ledger().rows("select scenario from tick")).contains("hourly"));
        eventually(() -> assertThat(calls("clock")).hasSizeGreaterThan(2));
        kill();
        assertThat(List.of(calls("nightly").size(), calls("hourly").size())).containsExactly(0, 1);
        ledger().execute("update tick set due_at = due_at - "
                + Duration.ofDays(3).toMillis());

        serve();

        eventually(() -> assertThat(
                        List.of(calls("nightly").size(), calls("hourly").size()))
                .containsExactly(1, 2));
        int ticks = calls("clock").size();
        eventually(() -> assertThat(calls("clock")).hasSizeGreaterThan(ticks + 3));
        assertThat(calls("nightly"))
                .extracting(call -> call.query().get("tick"))
                .containsExactly(Long.toString(lastTick.toEpochSecond()));
        assertThat(List.of(calls("hourly").size(), calls("off").size())).containsExactly(2, 0);
    }

    @Test
    void runsOfOneScenarioNeverOverlapAndAFollowerWaits() throws Exception {
        scheduled("a", "schedule: '* * * * * ?'\nafter: z");
        scheduled("z", "schedule: '* * * * * ?'");
        CompletableFuture<Boolean> mayGoOn = new CompletableFuture<>();
        AtomicInteger early = new AtomicInteger();
        api.answer(call -> {
            if (call.path().equals("/z")) {
                mayGoOn.join();
            } else if (!mayGoOn.isDone() && !calls("z").isEmpty()) {
                early.incrementAndGet();
            }
            return Api.Answer.json("[]");
        });
        scheduled("clock", "schedule: every 1s");
        app.edit(
                "scenarios/clock.yaml",
                "connection: api, path: /clock, query: { tick: '${epochSeconds(run.scheduled)}' }",
                "connection: db, query: select 1 as id");
        serve();
        eventually(() -> assertThat(calls("z")).isNotEmpty());
        int ticks = command("runs", "clock", "--json").json().size();
        eventually(() -> assertThat(command("runs", "clock", "--json").json()).hasSizeGreaterThan(ticks + 3));

        assertThat(calls("z")).hasSize(1);
        assertThat(command("run", "z").err()).contains("already running");
        mayGoOn.complete(true);

        eventually(() -> assertThat(calls("a")).hasSizeGreaterThan(1));
        assertThat(early).hasValue(0);
    }

    @Test
    void anEditIsPickedUpAndABrokenOneLeavesTheLastGoodVersionRunning() throws Exception {
        hook("s", "reply: written", "connection: db, table: t, key: id");
        serve();

        app.edit("scenarios/s.yaml", "target:", "steps: [ set: { v: 2 } ]\ntarget:");
        eventually(() -> assertThat(said()).contains("s: its changed file is loaded"));
        app.edit("scenarios/s.yaml", "target:", "tagret:");
        scheduled("added", "schedule: every 1h");
        eventually(() -> assertThat(said()).contains("scenarios/s.yaml:3: tagret", "last good version"));
        post("s", "{\"id\":1}");

        assertThat(sqlite().rows("select * from t")).containsExactly("1|2");
        eventually(() -> assertThat(calls("added")).hasSize(1));
        Files.delete(app.folder().resolve("scenarios/s.yaml"));
        eventually(() -> assertThat(post("s", "{\"id\":1}").statusCode()).isEqualTo(404));
    }

    @Test
    void aDueLetterIsReplayedACommandWorksBesideAndSigtermIsACleanStop() throws Exception {
        hook("s", "reply: written", "connection: api, key: id");
        api.answer(call -> Api.Answer.text(422, "no"));
        serve();
        post("s", "[{\"id\":1},{\"id\":2}]");
        api.answer("{}");

        assertThat(summary(app.run("dead", "replay", "1", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(app.run("serve", "--port", "0", "--hook-port", "0").err()).contains("being served already");
        ledger().execute("update dead_letter set retry_at = 0");
        eventually(() -> assertThat(reasons()).isEmpty());

        service.process().destroy();
        assertThat(service.await().exit()).isZero();
        assertThat(said()).endsWith("Stopped.\n");
    }

    @Test
    void oldHistoryGoesAndWhatWasSentStays() throws Exception {
        scheduled("s", "");
        api.answer(ids(1, 1));
        run();
        run();
        ledger().execute("update run set started_at = 0", "update event set happened_at = 0");

        serve();

        eventually(() -> assertThat(ledger().rows("select (select count(*) from event), count(*) from run"))
                .containsExactly("0|1"));
        assertThat(run()).isEqualTo("exit 0, unchanged 1");
    }

    @Test
    void aPortInUseAndABrokenFileStopTheStart() throws Exception {
        String taken = StringUtils.substringAfterLast(api.url(), ":");
        App.Result busy = app.run("serve", "--port", "0", "--hook-port", taken);
        assertThat(busy.exit() + busy.err())
                .startsWith("1cannot listen on 127.0.0.1:" + taken)
                .contains("--hook-port");

        hook("a", "", "connection: api");
        Files.copy(app.folder().resolve("scenarios/a.yaml"), app.folder().resolve("scenarios/b.yaml"));
        app.write(".env", "HOOK_TOKEN=" + TOKEN);
        App.Result shared = app.run("serve");
        assertThat(shared.exit() + shared.err()).startsWith("2scenarios/b.yaml:1: a has the webhook a already");
    }
}
