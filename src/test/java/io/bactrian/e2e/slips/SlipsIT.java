package io.bactrian.e2e.slips;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.ApiProject;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Ordinary slips, none of which may end in exit 0 with a wrong target. */
class SlipsIT extends ApiProject {
    private static final String CUSTOMERS = """
            source: { connection: api, key: id }
            steps:
              - map:
                  id: ${id}
                  name: ${customerName}
            target: { connection: db, table: t, key: id }""";
    private static final String LINES =
            "[{\"no\":\"A\",\"line\":1},{\"no\":\"A\",\"line\":2},{\"no\":\"B\",\"line\":1},{\"no\":\"B\",\"line\":1}]";

    @BeforeEach
    void twoCustomers() throws IOException {
        scenario(CUSTOMERS);
        api.answer("[{\"id\":1,\"customerName\":\"甲\"},{\"id\":2,\"customerName\":\"乙\"}]");
    }

    private List<String> table() throws Exception {
        return sqlite().rows("select * from t order by 1, 2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ${custmerName}        | exit 2: scenarios/s.yaml:5: the source has never had custmerName; did you mean customerName?
            ${upper(customer_name)} | exit 2: scenarios/s.yaml:5: the source has never had customer_name
            ${buyer}              | exit 0
            ${trim(buyer.name)}   | exit 0
            """)
    void aNameThatTheSourceHasNeverHadClearsNothing(String expression, String ending) throws Exception {
        run();
        scenario(CUSTOMERS.replace("${customerName}", expression));

        assertThat(run()).startsWith(ending);
        assertThat(table()).containsExactly("1|甲", "2|乙");

        scenario(CUSTOMERS.replace("${customerName}", "${buyer ?? null}"));
        assertThat(run()).isEqualTo("exit 0, delivered 2");
        assertThat(table()).containsExactly("1|null", "2|null");
    }

    @Test
    void aFieldThatTheSourceHasHadIsClearedWhenItIsLeftOut() throws Exception {
        scenario(CUSTOMERS.replace("${customerName}", "x"));
        run();
        scenario(CUSTOMERS);
        api.answer("[{\"id\":1}]");
        run();
        assertThat(table()).containsExactly("1|null", "2|x");

        scenario(CUSTOMERS.replace("${customerName}", "${custmerName ?? null}"));
        api.answer("[{\"id\":2,\"customerName\":\"乙\"}]");

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(table()).containsExactly("1|null", "2|null");
    }

    @Test
    void theFirstSightOfAFieldSendsNoOtherRecordAgain() throws Exception {
        api.answer("[{\"id\":1}]");
        run();
        api.answer("[{\"id\":1},{\"id\":2,\"customerName\":\"乙\"}]");

        assertThat(run()).isEqualTo("exit 0, unchanged 1, delivered 1");
    }

    @Test
    void recordsOfOneReplyWithOneKeyWaitForALongerKey() throws Exception {
        api.answer(LINES);
        scenario("source: { connection: api, key: no }\ntarget: { connection: db, table: t, append: true }");

        assertThat(run()).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(reasons()).singleElement().asString().contains("lengthen", "repeats: last");
        assertThat(summary(command("dead", "replay", "s", "--json"))).isEqualTo("exit 3, dead 1");

        app.edit("scenarios/s.yaml", "key: no", "key: no, repeats: last");
        assertThat(run()).isEqualTo("exit 0, unchanged 1, delivered 1");
        assertThat(table()).containsExactly("A|2", "B|1");
    }

    @Test
    void aQueryIsOneReplyHoweverLong() throws Exception {
        scenario("""
                source:
                  connection: db
                  key: id
                  query: with recursive n(i) as (select 1 union all select i + 1 from n where i < 2501) select i % 2500 as id, i from n
                target: { connection: other, table: t, key: id }""");
        connect("", "other: { type: jdbc, url: 'jdbc:sqlite:other.db' }");

        assertThat(run()).isEqualTo("exit 3, delivered 2499, dead 1");
    }

    @Test
    void anEmptiedTableStopsTheRunUnlessItIsDrained() throws Exception {
        run();
        sqlite().execute("delete from t");

        assertThat(run()).startsWith("exit 2").contains("--fresh", "drained: true");
        assertThat(run("--fresh")).isEqualTo("exit 0, delivered 2");

        sqlite().execute("delete from t");
        app.edit("scenarios/s.yaml", "table: t,", "table: t, drained: true,");
        assertThat(run()).isEqualTo("exit 0, unchanged 2");
    }

    @ParameterizedTest
    @CsvSource({"replace, 'exit 0, delivered 2'", "append, 'exit 0, unchanged 2'"})
    void onlyAReplaceFillsAnEmptiedTableByItself(String mode, String ending) throws Exception {
        scenario(CUSTOMERS.replace("table: t, key: id", "table: t, " + mode + ": true"));
        run();
        sqlite().execute("delete from t");

        assertThat(run()).isEqualTo(ending);
    }

    @Test
    void aRenamedScenarioStopsUntilItIsGivenItsLedger() throws Exception {
        scenario(CUSTOMERS.replace("table: t, key: id", "table: t, append: true"));
        run();
        Files.move(app.folder().resolve("scenarios/s.yaml"), app.folder().resolve("scenarios/客户.yaml"));

        assertThat(summary(command("run", "客户", "--json"))).startsWith("exit 2").contains("rename s 客户", "--fresh");
        assertThat(command("rename", "客户", "s").exit()).isEqualTo(2);
        assertThat(command("rename", "s", "客户").exit()).isZero();

        assertThat(summary(command("run", "客户", "--json"))).isEqualTo("exit 0, unchanged 2");
        assertThat(table()).hasSize(2);
        assertThat(command("rename", "s", "客户").err()).contains("the ledger has no scenario s");
    }

    @Test
    void aReplyThatHoldsThePasswordReachesTheNextTargetWhole() throws Exception {
        connect("auth: { basic: { user: etl, password: '123456' } }");
        api.answer(
                call -> Api.Answer.json(call.path().equals("/bills") ? "{\"number\":\"SO123456\"}" : "[{\"id\":1}]"));
        scenario("""
                source: { connection: api, key: id }
                target:
                  - { connection: api, path: /bills, key: id }
                  - { connection: db, table: t, key: id, steps: [ set: { bill: "${result.number}" } ] }""");

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(table()).containsExactly("1|SO123456");
    }

    @Test
    void theAdviceToBackfillStaysUntilItIsMet() throws Exception {
        String windowed = CUSTOMERS.replace("connection: api,", "connection: api, query: { from: '${window.start}' },");
        scenario(windowed);
        run();
        scenario(windowed.replace("${customerName}", "x"));
        api.answer("[{\"id\":1,\"customerName\":\"甲\"}]");
        assertThat(command("run", "s").out()).contains("backfill");
        scenario(windowed);
        api.answer("[]");
        run("--from", "2026-01-01");
        assertThat(command("status").out()).contains("backfill");

        api.answer("[{\"id\":1,\"customerName\":\"甲\"}]");
        run("--from", "2026-01-01");

        assertThat(command("status").out()).doesNotContain("backfill");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            customerName | exit 0, delivered 2 | {"id":1,"name":"甲"}{"id":2,"name":null}
            buyer        | exit 0, delivered 2 | {"id":1}{"id":2}
            custmerName  | exit 2: scenarios/s.yaml:2: the source has never had custmerName | ''
            """)
    void theSameRuleHoldsForTheNamesInARequest(String name, String ending, String bodies) throws Exception {
        api.answer(call ->
                Api.Answer.json(call.body().isEmpty() ? "[{\"id\":1,\"customerName\":\"甲\"},{\"id\":2}]" : "{}"));
        scenario("""
                source: { connection: api, key: id }
                target: { connection: api, key: id, body: { id: '${id}', name: '${%s}' } }""".formatted(name));

        assertThat(run()).startsWith(ending);
        assertThat(api.asked().stream().map(Api.Asked::body).collect(Collectors.joining()))
                .isEqualTo(bodies);
    }

    @Test
    void aGroupsUnknownNameClearsNothingEither() throws Exception {
        String grouped = """
                source: { connection: api, key: id }
                steps: [ group: { by: [customerName], sum: [id] }, map: { name: '${customerName}', total: '${id}' } ]
                target: { connection: db, table: t, key: name }""";
        scenario(grouped);
        run();
        scenario(grouped.replace("total: '${id}'", "total: '${amount}'"));

        assertThat(run()).startsWith("exit 0");
        assertThat(table()).containsExactly("乙|2", "甲|1");
    }

    @Test
    void aPageBreakDoesNotHideAKeyThatIsTooShort() throws Exception {
        api.answer(call -> Api.Answer.json(List.of(
                        "[{\"no\":\"A\"},{\"no\":\"B\",\"line\":1}]",
                        "[{\"no\":\"B\",\"line\":2},{\"no\":\"C\"}]",
                        "[]")
                .get(call.number("page") - 1)));
        scenario("""
                source: { connection: api, key: no, query: { page: '${page.number}' }, paging: { by: number, first: 1 } }
                target: { connection: db, table: t, key: no }""");

        assertThat(run()).isEqualTo("exit 3, delivered 2, dead 1");
    }

    @Test
    void anEmptyReplyDeletesNoGroup() throws Exception {
        scenario("""
                source: { connection: api, key: id }
                steps: [ group: { by: [customerName], sum: [id] } ]
                target: { connection: db, table: t, key: customerName, withdraw: delete }""");
        run();
        api.answer("[]");

        assertThat(run()).startsWith("exit 3");
        assertThat(table()).hasSize(2);
        assertThat(run("--yes")).startsWith("exit 0");
        assertThat(table()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "v9, v10, 'exit 0, delivered 1'",
        "v10, v9, 'exit 0, unchanged 1'",
        "1.9, 1.10, 'exit 0, delivered 1'",
        "0x0A, 0x09, 'exit 0, unchanged 1'",
        "12/31/2025 10:00, 01/02/2026 10:00, 'exit 3, dead 1'",
        "31.12.2025, 02.01.2026, 'exit 3, dead 1'",
        "2026-01-02 11:00:00 AM, 2026-01-02 01:00:00 PM, 'exit 3, dead 1'"
    })
    void aNewerVersionIsNeverTakenForAnOlderOne(String first, String second, String ending) throws Exception {
        scenario("source: { connection: api, key: id, version: v }\ntarget: { connection: db, table: t, key: id }");
        api.answer(List.of(Map.of("id", 1, "v", first)));
        run();
        api.answer(List.of(Map.of("id", 1, "v", second)));

        assertThat(run()).isEqualTo(ending);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            map: { n: '${n}' }                                     | append: true
            map: { s: 1, n: '${n}' }, group: { by: [s], sum: [n] } | key: s
            """)
    void equalLinesUnderOneKeyAreNotCountedAsOne(String steps, String mode) throws Exception {
        api.answer("[{\"id\":1,\"line\":1,\"n\":5},{\"id\":1,\"line\":2,\"n\":5}]");
        scenario("source: { connection: api, key: id }\nsteps: [ %s ]\ntarget: { connection: db, table: t, %s }"
                .formatted(steps, mode));

        assertThat(run()).isEqualTo("exit 3, dead 1");
    }

    @Test
    void aChangedGroupIsNotAppendedBesideItsOldSum() throws Exception {
        scenario("""
                source: { connection: api, key: id }
                steps: [ set: { s: 1 }, group: { by: [s], sum: [id] } ]
                target: { connection: db, table: t, append: true }""");
        run();
        api.answer(ids(1, 3));

        assertThat(run()).isEqualTo("exit 3, dead 3");
        assertThat(summary(command("dead", "replay", "s", "--json"))).startsWith("exit 3");
        assertThat(table()).containsExactly("1|3|1");

        sqlite().execute("delete from t");
        String letter = command("dead", "list", "--json").json().at("/0/id").asText();
        assertThat(summary(command("dead", "replay", letter, "--claim", "--json")))
                .startsWith("exit 0");
        assertThat(table()).containsExactly("1|6|1");
    }

    @Test
    void aKeyInABodyIsMaskedWhateverItsNameOrEncoding() throws Exception {
        app.write(".env", "SIG=k7Qz91xWp\nORG=1001\nPASSWORD=open sesame");
        scenario("""
        source:
          connection: api
          key: id
          body: { sig: "${env.SIG}", org: "${env.ORG}", login: "${base64(join(['me', env.PASSWORD], ':'))}" }
        target: { connection: db, table: t, key: id }""");

        String wire = command("run", "s", "--wire").err();

        assertThat(api.asked().get(0).body()).contains("k7Qz91xWp", "b3BlbiBzZXNhbW");
        assertThat(wire).contains("1001").doesNotContain("k7Qz91xWp", "b3BlbiBzZXNhbW");
    }
}
