package io.bactrian.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import io.bactrian.e2e.Ports;
import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** How long the console's pages take, with a million orders sent to an API and the same million in a table. */
record ConsolePages(Path folder) {
    private static final int RECORDS = Integer.getInteger("records", 1_000_000);
    private static final int PAGE = 1000;
    private static final String SCENARIO = """
            source: { connection: api, path: /, key: id, records: $.data, query: { after: '${page.cursor}' }, paging: { by: cursor, next: $.next } }
            steps:
              - filter: ${status == 6000}
              - map: { billNo: 'XS${tradeNo}', shop: '${shop}', amount: '${number(amount)}', day: '${day}', memo: '${memo}' }
            """;

    /** One in twenty is filtered, and one in a hundred becomes a dead letter. */
    private static Map<String, Object> order(int id) {
        return Map.of(
                "id",
                id,
                "tradeNo",
                "JY" + id,
                "onlineTradeNo",
                "WD" + id * 7L,
                "shop",
                "S" + id % 40,
                "status",
                id % 20 == 0 ? 5010 : 6000,
                "amount",
                id % 100 == 1 ? "none" : "19.90",
                "day",
                "2026-03-" + (10 + id % 20),
                "memo",
                "请尽快发货".repeat(10));
    }

    private static Api.Answer answer(Api.Asked call) {
        if (call.method().equals("POST")) {
            return Api.Answer.json(Map.of("code", 0));
        }
        int from = Integer.parseInt(call.query().getOrDefault("after", "0"));
        return Api.Answer.json(Map.of(
                "data",
                IntStream.range(from, from + PAGE).mapToObj(ConsolePages::order).toList(),
                "next",
                from + PAGE < RECORDS ? from + PAGE : ""));
    }

    void measure() throws Exception {
        try (EmbeddedPostgres postgres = Bulk.durablePostgres();
                Api api = new Api()) {
            api.answer(ConsolePages::answer);
            App app = Benchmark.project(
                    folder,
                    "api: { type: http, url: '" + api.url() + "' }\ndw: { type: jdbc, url: '"
                            + Bulk.db(postgres).url() + "', user: postgres }");
            if (Boolean.getBoolean("shared")) {
                app.edit("bactrian.yaml", "connections:", "state: dw\nconnections:");
            }
            app.write(".env", "BACTRIAN_TOKEN=benchmark");
            app.write(
                    "scenarios/api.yaml",
                    SCENARIO
                            + "replay: manual\ntarget: { connection: api, path: /, body: '${records}', batch: 1000, key: billNo, idempotent: true }");
            app.write(
                    "scenarios/table.yaml",
                    SCENARIO + "replay: manual\ntarget: { connection: dw, table: t, key: billNo }");
            for (String name : List.of("api", "table")) {
                System.out.printf(
                        "loading %s: %d s%n",
                        name, Benchmark.run(app, "read " + RECORDS, "run", name).toSeconds());
            }
            int port = Ports.free();
            App.Running service = app.start("serve", "--port", Integer.toString(port), "--hook-port", "0");
            try {
                Benchmark.awaitServing(service);
                open(port);
            } finally {
                service.process().destroyForcibly().waitFor();
            }
        }
    }

    private static void open(int port) throws Exception {
        String today = LocalDate.now(ZoneId.of("Asia/Shanghai")).toString();
        List<String> pages = new ArrayList<>(List.of(
                "/account",
                "/",
                "/letters",
                "/findings",
                "/reconcile",
                "/calls",
                "/activity",
                "/connections",
                "/search?key=jy77777",
                "/search?key=wd54",
                "/search?key=XSJY5",
                "/search?key=1",
                "/search?key=none"));
        for (String name : List.of("api", "table")) {
            Stream.of(
                            "/scenario?",
                            "/mapping?",
                            "/record?key=77777&",
                            "/records?",
                            "/records?state=DEAD&",
                            "/records?state=DISCARDED&",
                            "/records?state=PENDING&",
                            "/records?from=" + today + "&",
                            "/records?to=2020-01-01&",
                            "/records?state=FILTERED&to=2020-01-01&",
                            "/records?field=shop&value=S7&",
                            "/records?value=none-has-this&")
                    .forEach(page -> pages.add(page + "name=" + name));
        }
        HttpClient browser =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
        for (String page : pages) {
            HttpRequest request = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + page))
                    .header("Authorization", "Bearer benchmark")
                    .build();
            Benchmark.Work work = () -> assertThat(browser.send(request, HttpResponse.BodyHandlers.discarding())
                            .statusCode())
                    .isEqualTo(200);
            System.out.printf(
                    "%-60s first %5d ms, then %5d ms%n",
                    page,
                    Benchmark.time(work).toMillis(),
                    Benchmark.median(() -> Benchmark.time(work)).toMillis());
        }
    }
}
