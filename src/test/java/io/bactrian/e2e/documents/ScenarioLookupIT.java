package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.ApiProject;
import java.io.IOException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Look-ups in what another scenario, called first, has delivered. */
class ScenarioLookupIT extends ApiProject {
    private static final String ROWS =
            "with recursive n(id) as (select 1 union all select id + 1 from n where id < %d) select id, 'C' || id as code, %s from n";

    private void first(int rows, String columns, String more) throws IOException {
        connect("");
        app.write("scenarios/first.yaml", """
                source: { connection: db, key: id, query: "%s" }
                %s""".formatted(ROWS.formatted(rows, columns), more));
    }

    private void follower(String field, String records) throws IOException {
        api.answer(records);
        scenario("""
                source: { connection: api }
                steps:
                  - lookup: { scenario: first, match: { %s: "${ref}" }, as: found, missing: empty }
                  - map: { ref: "${ref}", code: "${found.code}" }
                target: { connection: db, table: t, key: ref }""".formatted(field));
    }

    private void runFirst(String... options) {
        assertThat(command(Stream.concat(Stream.of("run", "first"), Stream.of(options))
                                .toArray(String[]::new))
                        .exit())
                .isZero();
    }

    @Test
    void twoRowsThatMatchAreADeadLetterEvenIfOneHasTheValueAsItsKey() throws Exception {
        first(3, "case id when 2 then 1 else id end as root", "target: { connection: db, table: a, key: id }");
        follower("root", "[{\"ref\":1},{\"ref\":3}]");
        runFirst();

        assertThat(run()).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(reasons()).singleElement().asString().contains("2 different rows have root \"1\"");
        assertThat(sqlite().rows("select * from t")).containsExactly("3|C3");
    }

    @Test
    void aMappedFieldThatHidesTheSourcesKeyIsMatchedByItsOwnValue() throws Exception {
        first(3, "0 as z", """
                steps: [{ map: { id: "${id + 1}", code: "${code}" } }]
                target: { connection: db, table: a, key: code }""");
        follower("id", "[{\"ref\":2}]");
        runFirst();

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("2|C1");
    }

    @Test
    void aRowThatWasDeliveredBeforeAnyLookUpIsFoundInItsTable() throws Exception {
        first(10_001, "0 as z", "target: { connection: db, table: a, key: id }");
        runFirst();
        follower("code", "[{\"ref\":\"C10001\"}]");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        follower("id", "[{\"ref\":10001},{\"ref\":10002}]");
        assertThat(run()).isEqualTo("exit 0, delivered 2");
        assertThat(sqlite().rows("select * from t")).containsExactly("10001|C10001", "10002|null", "C10001|C10001");
    }

    @Test
    void aFieldThatTheTableMayLackStopsTheRunUntilItIsNamedOrSentAgain() throws Exception {
        first(
                2,
                "7 as z",
                "steps: [{ map: { id: '${id}', code: '${code}' } }]\ntarget: { connection: db, table: a, key: id }");
        runFirst();
        follower("id", "[{\"ref\":1}]");
        assertThat(run()).startsWith("exit 2").contains("'fields'", "--resend");
        app.edit("scenarios/s.yaml", "as: found", "fields: [code], as: found");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        app.edit("scenarios/s.yaml", "[code]", "[code, z]");
        assertThat(run()).startsWith("exit 2");

        runFirst("--resend");

        app.edit("scenarios/s.yaml", "found.code", "found.z");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|7");
    }

    @Test
    void aFieldOfTheSourceThatIsNotSentIsFoundAsItWasLastRead() throws Exception {
        String rest = "steps: [{ map: { code: '${code}' } }]\ntarget: { connection: db, table: a, key: code }";
        first(2, "id as phone", rest);
        follower("phone", "[{\"ref\":1}]");
        runFirst();
        first(2, "3 - id as phone", rest);
        runFirst();

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|C2");
    }

    @Test
    void aValueFromTheTableHasTheTypeThatWasSentOrStopsTheRun() throws Exception {
        first(1, "0 as z", """
                steps: [{ map: { id: '${id}', code: '${id == 1}', tags: [a, b] } }]
                target: { connection: db, table: a, key: id }""");
        runFirst();
        follower("id", "[{\"ref\":1}]");
        app.edit("scenarios/s.yaml", "as: found", "fields: [code, tags], as: found");
        assertThat(run()).startsWith("exit 2").contains("tags as text", "--resend");

        app.edit("scenarios/s.yaml", "[code, tags]", "[code]");
        app.edit("scenarios/s.yaml", "found.code", "found.code ? 'yes' : 'no'");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|yes");
    }

    @Test
    void aTableThatIsReplacedMustBeLookedInItself() throws Exception {
        first(1, "0 as z", "target: { connection: db, table: a, replace: true }");
        follower("id", "[{\"ref\":1}]");
        runFirst();

        assertThat(run()).startsWith("exit 2").contains("look in the table");
    }
}
