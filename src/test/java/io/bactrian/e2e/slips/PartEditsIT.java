package io.bactrian.e2e.slips;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.ApiProject;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Trial edits of a scenario that has already sent the parts of its records. */
class PartEditsIT extends ApiProject {
    private static final String LINES = "split: lines, map: { k: '${parent.id}-${n}', qty: '${q}' }";
    private static final Map<String, String> STEPS = Map.of(
            "lines",
            LINES,
            "other keys",
            LINES.replace("}-$", "}_$"),
            "first lines",
            LINES.replace("lines,", "lines, filter: '${n == 1}',"),
            "sums",
            "split: lines, map: { k: '${parent.shop}', qty: '${q}' }, group: { by: [k], sum: [qty] }");

    @BeforeEach
    void twoOrders() {
        String lines = "\"shop\":\"S\",\"lines\":[{\"n\":1,\"q\":1},{\"n\":2,\"q\":2}]";
        api.answer("[{\"id\":1," + lines + "},{\"id\":2," + lines + "}]");
    }

    private String runWith(String sourceKey, String steps, String target) throws Exception {
        scenario("source: { connection: api%s }\nsteps: [ %s ]\ntarget: { connection: db, table: t, %s }"
                .formatted(sourceKey, STEPS.get(steps), target));
        return run();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            , key: id | lines | other keys | key: k       | only new keys, such as 1_1
            ''        | lines | other keys | key: k       | only new keys
            , key: id | lines | sums       | key: k       | split or group
            , key: id | sums  | lines      | key: k       | split or group
            , key: id | lines | sums       | append: true | split or group
            """)
    void noEditAddsThePartsAgain(String sourceKey, String first, String second, String target, String refusal)
            throws Exception {
        assertThat(runWith(sourceKey, first, target)).isEqualTo("exit 0, delivered 2");

        assertThat(runWith(sourceKey, second, target)).startsWith("exit 2").contains(refusal, "--fresh");
        assertThat(sqlite().rows("select sum(qty) from t")).containsExactly("6");
    }

    @Test
    void aMendedRowKeepsItsPlaceInABillThatIsNotYetSent() throws Exception {
        app.write("rows.csv", "bill,item,qty\nB1,a,x\nB1,b,2\nB1,c,3\n");
        scenario("""
                source: { file: rows.csv }
                steps:
                  - set: { qty: "${number(qty)}" }
                  - group: { by: [bill], into: lines }
                  - map: { bill: "${bill}", items: "${join(pluck(lines, 'item'), '')}" }
                target: { connection: db, table: t, key: bill }""");
        assertThat(run()).isEqualTo("exit 3, dead 3");
        app.edit("rows.csv", "a,x", "a,1");

        assertThat(run()).startsWith("exit 0");
        assertThat(sqlite().rows("select items from t")).containsExactly("abc");
    }

    @Test
    void anEditMayAddPartsAndTheOldOnesMayBeDeleted() throws Exception {
        runWith(", key: id", "first lines", "key: k");
        assertThat(runWith(", key: id", "lines", "key: k")).isEqualTo("exit 0, delivered 2");

        runWith(", key: id", "other keys", "key: k, withdraw: delete");
        run("--yes");
        assertThat(sqlite().rows("select k from t order by k")).containsExactly("1_1", "1_2", "2_1", "2_2");
    }
}
