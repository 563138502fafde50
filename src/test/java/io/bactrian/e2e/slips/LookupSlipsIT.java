package io.bactrian.e2e.slips;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.ApiProject;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Look-ups that answer, and answer wrongly. */
class LookupSlipsIT extends ApiProject {
    private static final String ORDERS = """
        source: { connection: api, path: /orders, key: id }
        steps:
          - lookup: { %s, match: { code: "${shop}" }, as: found }
          - map: { id: "${id}", name: "${found.name}" }
        target: { connection: db, table: t, key: id }""";
    private static final String TWO_ORDERS = "[{\"id\":1,\"shop\":\"A\"},{\"id\":2,\"shop\":\"B\"}]";

    private List<String> table() throws Exception {
        return sqlite().rows("select * from t order by 1");
    }

    private void answer(Function<String, String> nameOfCode) {
        api.answer(call -> Api.Answer.json(
                call.path().equals("/orders")
                        ? TWO_ORDERS
                        : Map.of("name", nameOfCode.apply(call.query().get("code")))));
    }

    @Test
    void aFileThatHasLostItsRowsClearsNothing() throws Exception {
        api.answer(TWO_ORDERS);
        scenario(ORDERS.formatted("csv: shops.csv, missing: empty"));
        app.write("shops.csv", "code,name\n");
        assertThat(run()).as("a file that never had rows").isEqualTo("exit 0, delivered 2");
        app.write("shops.csv", "code,name\nA,甲\nB,乙\n");
        run();

        app.write("shops.csv", "code,name\n");

        assertThat(run()).startsWith("exit 2").contains("has lost all its rows");
        assertThat(table()).containsExactly("1|甲", "2|乙");
    }

    @Test
    void anApiThatIgnoresTheKeyStopsTheRunUnlessThatIsItsDefault() throws Exception {
        answer(code -> "甲");
        scenario(ORDERS.formatted("connection: api, path: /shop, query: { cod: '${code}' }"));
        assertThat(run()).startsWith("exit 1").contains("the same answer for any key");

        app.edit("scenarios/s.yaml", "as: found", "as: found, default: true");
        assertThat(run()).isEqualTo("exit 0, delivered 2");
    }

    @Test
    void twoKeysMayHaveOneAnswer() throws Exception {
        answer(code -> code.length() == 1 ? "甲" : "");
        scenario(ORDERS.formatted("connection: api, path: /shop, query: { code: '${code}' }"));

        assertThat(run()).isEqualTo("exit 0, delivered 2");
        assertThat(table()).containsExactly("1|甲", "2|甲");
    }
}
