package io.bactrian.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Db;
import io.bactrian.e2e.sql.MySqlServer;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.postgresql.PGConnection;

/** Rows of twelve fields, a thousand a page by cursor, into a new table of a PostgreSQL that syncs its commits. */
record Bulk(Path folder) {
    private static final int ROWS = 500_000;
    private static final int PAGE = 1000;
    private static final List<String> COLUMNS = List.of(
            "id bigint primary key",
            "no text",
            "shop text",
            "customer text",
            "sku text",
            "qty bigint",
            "price numeric",
            "amount numeric",
            "status bigint",
            "paid boolean",
            "created text",
            "memo text");

    /** @param edition each has another status in a tenth of the rows */
    private static List<Object> values(int id, int edition) {
        return List.of(
                id,
                "JY" + id,
                "S" + id % 40,
                "客户" + id % 9973,
                "SKU-" + id % 5000,
                1 + id % 9,
                BigDecimal.valueOf(990 + id % 50_000, 2),
                BigDecimal.valueOf(990 + id % 450_000, 2),
                id % 10 == 0 ? 6000 + edition : 6000,
                id % 7 > 0,
                "2026-03-01 09:" + (10 + id % 50) + ":00",
                "请尽快发货 " + id);
    }

    private static byte[] page(int from, int total, int edition) {
        StringBuilder json =
                new StringBuilder("{\"next\":" + (from + PAGE < total ? from + PAGE : null) + ",\"data\":[");
        List<String> names = names();
        for (int id = from; id < from + PAGE; id++) {
            List<Object> values = values(id, edition);
            for (int column = 0; column < names.size(); column++) {
                String quote = values.get(column) instanceof String ? "\"" : "";
                json.append(column == 0 ? "{\"" : ",\"")
                        .append(names.get(column))
                        .append("\":")
                        .append(quote)
                        .append(values.get(column))
                        .append(quote);
            }
            json.append(id + 1 < from + PAGE ? "}," : "}]}");
        }
        return json.toString().getBytes(UTF_8);
    }

    private static List<String> names() {
        return COLUMNS.stream()
                .map(column -> StringUtils.substringBefore(column, " "))
                .toList();
    }

    private static String onConflict() {
        return names().stream()
                .skip(1)
                .map(name -> name + " = excluded." + name)
                .collect(Collectors.joining(", ", " on conflict (id) do update set ", ""));
    }

    void measure(boolean tenfold) throws Exception {
        try (EmbeddedPostgres postgres = durablePostgres();
                Api api = new Api()) {
            Db db = db(postgres);
            offer(api, ROWS, 0);
            byte[] csv = IntStream.range(0, ROWS)
                    .mapToObj(id -> StringUtils.join(values(id, 0), ','))
                    .collect(Collectors.joining("\n"))
                    .getBytes(UTF_8);
            Duration alone = Benchmark.median(() -> intoNewTable(db, () -> copy(db, csv)));
            Duration plain = Benchmark.median(() -> intoNewTable(
                    db,
                    () -> Benchmark.plainCamel(
                                    "load",
                                    api.url(),
                                    db.url(),
                                    "insert into t values (?" + ", ?".repeat(COLUMNS.size() - 1) + ")" + onConflict())
                            .waitFor()));
            AtomicReference<App> last = new AtomicReference<>();
            Duration first = Benchmark.median(() -> {
                last.set(project(api, db));
                return Benchmark.run(last.get(), ROWS + " delivered", "run", "s");
            });
            Benchmark.report("bulk, 500,000 rows", first, "PostgreSQL alone", alone);
            Benchmark.report("bulk, 500,000 rows", first, "a plain Camel route", plain);
            Benchmark.report(
                    "the same again",
                    Benchmark.median(() -> Benchmark.run(last.get(), ROWS + " unchanged", "run", "s")),
                    "the first load",
                    first);
            System.out.printf(
                    "ledger: %d bytes for each row%n",
                    Files.size(last.get().folder().resolve(".bactrian/ledger.db")) / ROWS);
            measureOthers(api, db, last.get(), first);
            if (tenfold) {
                offer(api, 10 * ROWS, 0);
                Benchmark.report(
                        "bulk, 5,000,000 rows",
                        Benchmark.run(project(api, db), 10 * ROWS + " delivered", "run", "s"),
                        "500,000",
                        first);
            }
        }
    }

    /** @param loaded a project that has loaded the rows */
    private void measureOthers(Api api, Db db, App loaded, Duration first) throws Exception {
        AtomicInteger edition = new AtomicInteger();
        Benchmark.report(
                "with a tenth of the rows changed",
                Benchmark.median(() -> {
                    offer(api, ROWS, edition.incrementAndGet());
                    return Benchmark.run(loaded, ROWS / 10 + " delivered", "run", "s");
                }),
                "the first load",
                first);
        Benchmark.report(
                "with a map of 12 fields",
                Benchmark.median(() -> {
                    App app = project(api, db);
                    app.edit(
                            "scenarios/s.yaml",
                            "target:",
                            names().stream()
                                    .map(name -> name + ": '${" + name + "}'")
                                    .collect(Collectors.joining(", ", "steps: [ map: { ", " } ]\ntarget:")));
                    return Benchmark.run(app, ROWS + " delivered", "run", "s");
                }),
                "with no steps",
                first);
        Benchmark.report(
                "into a table that the user made",
                Benchmark.median(() -> {
                    App app = project(api, db);
                    db.execute(createTable());
                    return Benchmark.run(app, ROWS + " delivered", "run", "s");
                }),
                "a new table",
                first);
        if (System.getProperty("mysql", "").isBlank()) {
            return;
        }
        try (MySqlServer server = MySqlServer.start(Files.createTempDirectory(folder, "mysql"))) {
            Db mysql = server.as("root", "", "dw");
            mysql.execute("set global innodb_flush_log_at_trx_commit = 1");
            Benchmark.report(
                    "into a new MySQL table",
                    Benchmark.median(() -> {
                        mysql.execute("drop table if exists t");
                        return Benchmark.run(project(api, mysql.url(), "root"), ROWS + " delivered", "run", "s");
                    }),
                    "PostgreSQL",
                    first);
        }
    }

    private static String createTable() {
        return "create table t (" + String.join(", ", COLUMNS) + ")";
    }

    /** The pages are made beforehand, since the API shares the machine's cores with what is measured. */
    private void offer(Api api, int rows, int edition) throws IOException {
        for (int from = 0; from < rows; from += PAGE) {
            Files.write(folder.resolve("page" + from), page(from, rows, edition));
        }
        api.answer(call -> exchange -> Api.Answer.bytes(
                        200,
                        Files.readAllBytes(folder.resolve("page" + call.query().getOrDefault("after", "0"))))
                .send(exchange));
    }

    static EmbeddedPostgres durablePostgres() throws IOException {
        return EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("encoding", "UTF8")
                .setServerConfig("fsync", "on")
                .setServerConfig("synchronous_commit", "on")
                .start();
    }

    static Db db(EmbeddedPostgres postgres) {
        return new Db("jdbc:postgresql://127.0.0.1:" + postgres.getPort() + "/postgres", "postgres");
    }

    private App project(Api api, Db db) throws IOException, SQLException {
        db.execute("drop table if exists t", "checkpoint");
        return project(api, db.url(), "postgres");
    }

    private App project(Api api, String url, String user) throws IOException {
        App app = Benchmark.project(
                folder,
                "api: { type: http, url: '" + api.url() + "' }\ndw: { type: jdbc, url: '" + url + "', user: " + user
                        + " }");
        app.write(
                "scenarios/s.yaml",
                "source: { connection: api, path: /"
                        + ", records: $.data, query: { after: '${page.cursor}' }, paging: { by: cursor, next: $.next } }\ntarget: { connection: dw, table: t, key: id }");
        return app;
    }

    private static Duration intoNewTable(Db db, Benchmark.Work load) throws Exception {
        db.execute("drop table if exists t", createTable(), "checkpoint");
        Duration taken = Benchmark.time(load);
        assertThat(db.rows("select count(*) from t")).containsExactly(Integer.toString(ROWS));
        return taken;
    }

    private static void copy(Db db, byte[] csv) throws SQLException, IOException {
        try (Connection connection = db.open();
                Statement statement = connection.createStatement()) {
            statement.execute("create temporary table incoming (like t)");
            connection
                    .unwrap(PGConnection.class)
                    .getCopyAPI()
                    .copyIn("copy incoming from stdin (format csv)", new ByteArrayInputStream(csv));
            statement.execute("insert into t select * from incoming" + onConflict());
        }
    }
}
