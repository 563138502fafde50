package io.bactrian.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Large loads through the packaged app, into a real PostgreSQL, on a heap that could not hold them. */
@EnabledIfSystemProperty(named = "volume", matches = "true")
class MemoryIT extends ApiProject {
    @BeforeEach
    void limitTheHeap() throws IOException {
        app = new App(app.folder(), Map.of("JAVA_OPTS", "-Xmx256m"));
        connect("", "dw: { type: jdbc, url: '" + Postgres.DB.url() + "', user: postgres }");
    }

    private void serve(int total, IntFunction<String> row) {
        api.answer(call -> {
            int from = Integer.parseInt(call.query().getOrDefault("after", "0"));
            return Api.Answer.json(IntStream.range(from, Math.min(total, from + 1000))
                    .mapToObj(row)
                    .collect(Collectors.joining(
                            ",", "{\"data\":[", "],\"next\":" + (from + 1000 < total ? from + 1000 : null) + "}")));
        });
    }

    private void into(String table) throws IOException {
        scenario("""
                source: { connection: api, records: $.data, query: { after: "${page.cursor}" }, paging: { by: cursor, next: $.next } }
                target: { connection: dw, table: %s, key: id }""".formatted(table));
    }

    @Test
    void aReplyAtTheLimitLoads() throws Exception {
        into("long_reply");
        String note = "x".repeat(65_000);
        serve(516, id -> "{\"id\":" + id + ",\"note\":\"" + note + "\"}");

        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 0, delivered 516");
    }

    @Test
    void manyRowsLoadAndASecondRunWritesNothing() throws Exception {
        app = new App(app.folder(), Load.HEAP);
        int rows = Load.of(1_000_000);
        into("million");
        serve(rows, id -> "{\"id\":" + id + ",\"name\":\"客户" + id + "\",\"amount\":" + id + ".25}");
        String written = "select count(*), sum(amount), sum(xmin::text::bigint) from million";

        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 0, delivered " + rows);
        List<String> loaded = Postgres.DB.rows(written);
        assertThat(loaded.get(0)).startsWith(rows + "|" + ((long) rows * (rows - 1) / 2 + rows / 4) + "|");

        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 0, unchanged " + rows);
        assertThat(Postgres.DB.rows(written)).isEqualTo(loaded);
    }

    @ParameterizedTest
    @ValueSource(strings = {"key: id", "replace: true"})
    void batchesOfLongRecordsAreSmaller(String mode) throws Exception {
        String table = "long_" + mode.charAt(0);
        into(table);
        app.edit("scenarios/s.yaml", "key: id", mode);
        String memo = "x".repeat(65_000);
        api.answer(call -> {
            int from = Integer.parseInt(call.query().getOrDefault("after", "0"));
            return Api.Answer.json(IntStream.range(from, from + 10)
                    .mapToObj(id -> "{\"id\":" + id + ",\"memo\":\"" + memo + "\"}")
                    .collect(Collectors.joining(
                            ",", "{\"data\":[", "],\"next\":" + (from < 1190 ? from + 10 : null) + "}")));
        });

        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 0, delivered 1200");
        assertThat(Postgres.DB.rows("select sum(length(memo)) from " + table)).containsExactly("78000000");
    }

    @Test
    void manyOrdersWithLinesGoInAndStreamOutAgain() throws Exception {
        app = new App(app.folder(), Load.HEAP);
        int orders = Load.of(200_000);
        into("orders");
        String line =
                "{\"sku\":\"SKU-000001\",\"name\":\"纯棉圆领短袖上衣\",\"qty\":2,\"price\":59.90,\"warehouse\":\"WH001\"}";
        serve(orders, id -> "{\"id\":" + id + ",\"lines\":[" + String.join(",", Collections.nCopies(8, line)) + "]}");
        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 0, delivered " + orders);

        app.write("scenarios/out.yaml", """
                source: { connection: dw, query: select * from orders }
                steps: [ map: { id: "${id}", qty: "${sum(pluck(lines, 'qty'))}" } ]
                target: { connection: db, table: totals, key: id }""");

        assertThat(summary(app.run("run", "out", "--json"))).isEqualTo("exit 0, delivered " + orders);
        assertThat(sqlite().rows("select sum(qty) from totals")).containsExactly(Integer.toString(16 * orders));
    }
}
