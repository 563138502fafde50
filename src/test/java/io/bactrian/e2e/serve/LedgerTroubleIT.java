package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Postgres;
import io.bactrian.transforms.data.Row;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledIfSystemProperty(named = "slow", matches = "true")
class LedgerTroubleIT extends Serving {
    private Path backup() {
        return app.folder().resolveSibling("昨天 备份.db");
    }

    private String restore(String... options) throws IOException {
        return summary(command(Stream.concat(Stream.of("restore", backup().toString(), "--json"), Stream.of(options))
                .toArray(String[]::new)));
    }

    private void limitFiles(String bytes) throws IOException, InterruptedException {
        assertThat(new ProcessBuilder(
                                "prlimit",
                                "--pid",
                                Long.toString(service.process().pid()),
                                "--fsize=" + bytes + ":")
                        .start()
                        .waitFor())
                .isZero();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void whenNoFileCanGrowNoCallIsAcceptedAndNoneIsLost() throws Exception {
        hook("in", "", "connection: api, idempotent: true");
        serve();
        assertThat(post("in", "{\"id\":1}").statusCode()).isEqualTo(200);

        limitFiles("8192");
        assertThat(post("in", "{\"id\":2}").statusCode()).isEqualTo(503);
        assertThat(said()).contains("its disk is full or failing");
        assertThat(admin("/health").statusCode()).isEqualTo(503);
        limitFiles("unlimited");
        eventually(() -> assertThat(admin("/health").statusCode()).isEqualTo(200));

        assertThat(post("in", "{\"id\":3}").statusCode()).isEqualTo(200);
        eventually(() -> assertThat(api.asked().stream().map(Api.Asked::body).distinct())
                .containsExactly("{\"id\":1}", "{\"id\":3}"));
    }

    @Test
    void aDamagedLedgerStopsAllWorkUntilABackupIsRestored() throws Exception {
        scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
        api.answer(ids(1, 3000));
        run();
        serve();
        assertThat(app.run("backup", backup().toString()).exit()).isZero();
        assertThat(restore()).contains("the ledger is in use");
        service.process().destroy();
        service.await();
        command("status");
        try (FileChannel file =
                FileChannel.open(app.folder().resolve(".bactrian/ledger.db"), StandardOpenOption.WRITE)) {
            file.write(ByteBuffer.allocate(100_000), file.size() - 100_000);
        }

        for (App.Result refused : List.of(app.run("serve", "--port", "0", "--hook-port", "0"), command("run", "s"))) {
            assertThat(refused.exit() + refused.err())
                    .startsWith("1")
                    .contains("it is damaged", "bactrian restore FILE");
        }
        assertThat(summary(app.run("restore", backup().toString(), "--json"))).isEqualTo("exit 0");
        assertThat(run()).isEqualTo("exit 0, delivered 3000");
        assertThat(run()).isEqualTo("exit 0, unchanged 3000");
        assertThat(sqlite().rows("select count(*) from t")).containsExactly("3000");
    }

    @Test
    void whatWasSentSinceABackupIsNeitherDoubledNorLeftWrong() throws Exception {
        List<String> posted = new CopyOnWriteArrayList<>();
        AtomicReference<String> rows = new AtomicReference<>("[{\"id\":1,\"v\":\"a\"}]");
        api.answer(call -> {
            if (call.method().equals("POST")) {
                posted.add(Row.fromJson(call.body()).fields().get("id").toString());
            }
            return call.path().startsWith("/copies/")
                    ? Api.Answer.text(posted.contains(call.path().substring(8)) ? 200 : 404, "")
                    : Api.Answer.json(call.method().equals("GET") ? rows.get() : "{}");
        });
        scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
        app.write(
                "scenarios/post.yaml",
                "source: { connection: api }\nsteps: [ map: { id: '${id}' } ]\ntarget: { connection: api, key: id, exists: { path: '/copies/${id}' } }");
        app.write(
                "scenarios/add.yaml",
                "source: { connection: api, key: id }\nsteps: [ map: { id: '${id}' } ]\ntarget: { connection: db, table: added, append: true }");
        Supplier<List<Integer>> runAll = () -> Stream.of("s", "post", "add")
                .map(name -> command("run", name).exit())
                .toList();
        runAll.get();
        command("backup", backup().toString());
        rows.set("[{\"id\":1,\"v\":\"b\"},{\"id\":2,\"v\":\"b\"}]");
        runAll.get();
        rows.set("[{\"id\":1,\"v\":\"a\"},{\"id\":2,\"v\":\"b\"},{\"id\":3,\"v\":\"c\"}]");

        assertThat(restore()).isEqualTo("exit 0");

        assertThat(runAll.get()).containsExactly(0, 0, 3);
        assertThat(sqlite().rows("select * from t")).containsExactly("1|a", "2|b", "3|c");
        assertThat(posted).containsExactly("1", "2", "3");
        assertThat(sqlite().rows("select id from added")).containsExactly("1", "2");
        assertThat(reasons()).hasSize(2).allMatch(reason -> reason.contains("may have been sent after the backup"));
        assertThat(summary(command("dead", "replay", "2", "--json"))).isEqualTo("exit 0, delivered 1");
    }

    @Test
    void aLedgerMovesToPostgresAndItsScenariosGoOnThere() throws Exception {
        Postgres.DB.execute("create database moved");
        connect(
                "",
                "dw: { type: jdbc, url: '" + Postgres.DB.url().replaceFirst("postgres$", "moved")
                        + "', user: postgres }");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ group: { by: shop, sum: n } ]\ntarget: { connection: db, table: t, key: shop }");
        api.answer("[{\"id\":1,\"shop\":\"甲\",\"n\":1},{\"id\":2,\"shop\":\"乙\",\"n\":\"\\u0000\"}]");
        run();
        command("backup", backup().toString());
        setting("state: dw");
        assertThat(run()).startsWith("exit 2").contains("names an empty ledger");

        assertThat(restore("--current")).isEqualTo("exit 0");

        assertThat(run()).isEqualTo("exit 3, unchanged 1, dead 1");
        api.answer("[{\"id\":1,\"shop\":\"甲\",\"n\":1},{\"id\":2,\"shop\":\"甲\",\"n\":2}]");
        assertThat(run()).isEqualTo("exit 0, delivered 2");
        assertThat(command("trace", "2").out()).contains("s, after its split or group", "target key 甲");
        assertThat(command("reconcile", "s").out()).startsWith("s: 1 the same, 0 missing");
        assertThat(app.folder().resolve(".bactrian/ledger.db")).doesNotExist();

        assertThat(restore("--current")).startsWith("exit 1").contains("it is not current");
        Files.delete(backup());
        command("backup", backup().toString());
        app.edit("bactrian.yaml", "state: dw", "");
        assertThat(run()).startsWith("exit 2").contains("another ledger than the one in PostgreSQL");
        assertThat(restore("--current")).isEqualTo("exit 0");
        assertThat(run()).isEqualTo("exit 0, unchanged 2");
    }

    @Test
    void aFileThatIsNoBackupChangesNothing() throws Exception {
        scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
        api.answer(ids(1, 1));
        run();
        Files.writeString(backup(), "不是备份");

        assertThat(restore()).startsWith("exit 1").contains("is not a backup");
        assertThat(command("backup", backup().toString()).exit()).isEqualTo(2);
        assertThat(run()).isEqualTo("exit 0, unchanged 1");
    }

    @Test
    void aBackfillThatTheBackupHasForgottenIsNotAppendedAgain() throws Exception {
        scenario(
                "source: { connection: api, key: id, query: { from: '${window.start}', to: '${window.end}' } }\nwindow: { from: 2024-06-01 }\n"
                        + "target: { connection: db, table: t, append: true }");
        api.answer(call -> Api.Answer.json(call.query().get("from").startsWith("2024-01") ? ids(1, 2) : "[]"));
        String[] backfill = {"run", "s", "--from", "2024-01-01", "--to", "2024-02-01", "--json"};
        run();
        command("backup", backup().toString());
        command(backfill);
        restore();
        run();

        assertThat(summary(command(backfill))).isEqualTo("exit 3, dead 2");
        assertThat(sqlite().rows("select id from t")).containsExactly("1", "2");
    }

    @Test
    void aCallWrittenSinceTheBackupIsStillKnownWhenItIsRepeated() throws Exception {
        hook("in", "", "connection: api");
        command("backup", backup().toString());
        serve();
        post("in", "{\"id\":1}", "Authorization", BEARER, "Idempotency-Key", "k");
        eventually(() -> assertThat(api.asked()).hasSize(1));
        service.process().destroy();
        service.await();
        assertThat(restore()).isEqualTo("exit 0");
        serve();

        assertThat(post("in", "{\"id\":1}", "Authorization", BEARER, "Idempotency-Key", "k")
                        .body())
                .contains("received before");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aBackupIsItsOwnersAndItsProjectsAlone() throws Exception {
        scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
        run();
        command("backup", backup().toString());
        Files.move(app.folder().resolve("scenarios/s.yaml"), app.folder().resolve("scenarios/other.yaml"));

        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(backup())))
                .isEqualTo("rw-------");
        assertThat(restore()).startsWith("exit 1").contains("knows none of this project's scenarios");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void logsAreTheirOwnersAloneAndAReportReplacesNoFile() throws Exception {
        scenario("source: { connection: api }\ntarget: { connection: db, table: t, key: id }");
        api.answer(ids(1, 1));
        run();
        Path logs = app.folder().resolve(".bactrian/logs");
        Path report = Files.writeString(app.folder().resolve("june.csv"), "signed off");

        App.Result refused = command("reconcile", "s", "--csv", report.toString());

        assertThat(refused.exit() + refused.err()).startsWith("2").contains("exists, and is never replaced");
        assertThat(report).hasContent("signed off");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(logs)))
                .isEqualTo("rwx------");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(
                        logs.toFile().listFiles()[0].toPath())))
                .isEqualTo("rw-------");
    }
}
