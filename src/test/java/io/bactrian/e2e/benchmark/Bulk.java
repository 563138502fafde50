package io.bactrian.e2e.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Db;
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

    private static List<Object> values(int id) {
        return List.of(
                id,
                "JY" + id,
                "S" + id % 40,
                "客户" + id % 9973,
                "SKU-" + id % 5000,
                1 + id % 9,
                BigDecimal.valueOf(990 + id % 50_000, 2),
                BigDecimal.valueOf(990 + id % 450_000, 2),
                6000,
                id % 7 > 0,
                "2026-03-01 09:" + (10 + id % 50) + ":00",
                "请尽快发货 " + id);
    }

    private static byte[] page(int from, int total) {
        StringBuilder json =
                new StringBuilder("{\"next\":" + (from + PAGE < total ? from + PAGE : null) + ",\"data\":[");
        List<String> names = names();
        for (int id = from; id < from + PAGE; id++) {
            List<Object> values = values(id);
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
            offer(api, ROWS);
            byte[] csv = IntStream.range(0, ROWS)
                    .mapToObj(id -> StringUtils.join(values(id), ','))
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
            if (tenfold) {
                offer(api, 10 * ROWS);
                Benchmark.report(
                        "bulk, 5,000,000 rows",
                        Benchmark.run(project(api, db), 10 * ROWS + " delivered", "run", "s"),
                        "500,000",
                        first);
            }
        }
    }

    /** The pages are made beforehand, since the API shares the machine's cores with what is measured. */
    private void offer(Api api, int rows) throws IOException {
        for (int from = 0; from < rows; from += PAGE) {
            Files.write(folder.resolve("page" + from), page(from, rows));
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
        App app = Benchmark.project(
                folder,
                "api: { type: http, url: '" + api.url() + "' }\ndw: { type: jdbc, url: '" + db.url()
                        + "', user: postgres }");
        app.write(
                "scenarios/s.yaml",
                "source: { connection: api, path: /"
                        + ", records: $.data, query: { after: '${page.cursor}' }, paging: { by: cursor, next: $.next } }\ntarget: { connection: dw, table: t, key: id }");
        return app;
    }

    private static Duration intoNewTable(Db db, Benchmark.Work load) throws Exception {
        db.execute("drop table if exists t", "create table t (" + String.join(", ", COLUMNS) + ")", "checkpoint");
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
