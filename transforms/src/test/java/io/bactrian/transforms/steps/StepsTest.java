package io.bactrian.transforms.steps;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.Fixtures;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StepsTest {
    private static StepChain steps(String yaml) {
        return StepChain.compile(
                Fixtures.yaml(yaml).items(),
                StepChain.Place.SCENARIO,
                AllowedNames.ofRecord(AllowedNames.Fields.OPTIONAL, Fixtures.SHANGHAI),
                StepResourceFactory.NONE);
    }

    private static StepRecord through(StepChain steps, EvaluationScope scope) {
        return steps.apply(List.of(scope), new LookupCache(Runnable::run), (record, step) -> {})
                .get(0)
                .get(0);
    }

    private static Optional<String> apply(String yaml, String json) {
        StepRecord piece = through(steps(yaml), Fixtures.scope(json));
        piece.failure().ifPresent(reason -> {
            throw new RecordException(reason);
        });
        return Optional.of(piece.row().toJson()).filter(any -> piece.isLive());
    }

    @Test
    void mapBuildsANewRecordInTheOrderWrittenAndKeepsLiteralsAsTyped() {
        String yaml = """
                - map:
                    Org.Number: I0111
                    Code: 0405
                    Quoted: "1"
                    Org.Name: ${name}
                    Amount: 12345678901234567.890
                    Flag: true
                    Norway: no
                    Looks: 1E3
                    Absent: ${nothing}
                    Head: { Unit.Number: Pcs }
                    Lines: [{ Qty: "${qty}" }]
                """;

        assertThat(apply(yaml, "{\"name\":\"主仓\",\"qty\":2}")).contains("""
                {"Org":{"Number":"I0111","Name":"主仓"},"Code":"0405","Quoted":"1","Amount":12345678901234567.890,\
                "Flag":true,"Norway":"no","Looks":"1E3","Absent":null,"Head":{"Unit":{"Number":"Pcs"}},\
                "Lines":[{"Qty":2}]}""");
    }

    @Test
    void setAddsSeesItsEarlierLinesAndLeavesTheSourceRecordAlone() {
        EvaluationScope scope = Fixtures.scope("{\"a\":1,\"shop\":{\"id\":5}}");

        StepRecord result = through(steps("""
                - set:
                    b: ${a + 1}
                    shop.twice: ${b * 2}
                """), scope);
        assertThat(result.row().toJson()).isEqualTo("{\"a\":1,\"shop\":{\"id\":5,\"twice\":4},\"b\":2}");
        assertThat(scope.row().toJson()).isEqualTo("{\"a\":1,\"shop\":{\"id\":5}}");
    }

    @Test
    void aFilterDropsOnlyWhatItsConditionSays() {
        assertThat(apply("- filter: ${off == 0}", "{\"off\":\"0\"}")).isPresent();
        assertThat(apply("- filter: ${off == 0}", "{\"off\":1}")).isEmpty();
        assertThat(apply("- filter: ${(off ?? 0) == 0}", "{}")).isPresent();
        assertThat(apply("- filter: >\n    ${off == 0\n    && true}\n", "{\"off\":0}"))
                .isPresent();
    }

    @Test
    void aTypoInAFilterIsAnErrorNotADroppedRecord() {
        assertThatThrownBy(() -> apply("- filter: ${of == 0}", "{\"off\":0}"))
                .hasMessageStartingWith("s.yaml:1: filter: the record has no field of");
        assertThatThrownBy(() -> apply("- filter: ${off}", "{\"off\":0}"))
                .hasMessageStartingWith("s.yaml:1: filter: 0 is not true or false");
    }

    @Test
    void fieldsThatNoRecordHadAreNamed() {
        StepChain steps = steps("- map: { a: '${tel}', b: '${adress}' }");
        EvaluationScope scope = Fixtures.scope("{}");

        through(steps, scope);
        through(steps, scope.with(Row.fromJson("{\"tel\":null}")));

        assertThat(scope.usage().neverFound()).containsExactly("adress");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", textBlock = """
            - filter: off == 0                  → 1: filter must be one expression
            - filter: ${off} == 0               → 1: filter must be one expression
            - filter: ${a} == ${b}              → 1: filter must be one expression
            - fliter: ${a}                      → 1: fliter is not a setting of the file; did you mean filter?
            - map:¶  a: 1                       → 1: each step is one
            - map:¶    a: 1¶    A.b: 2          → 3: A.b would overwrite line 2
            - map:¶    a:¶    b: 2              → 2: a has no value
            - map:¶    a..b: 1                  → 2: a..b has a dot
            """)
    void aWrongStepIsRefused(String yaml, String message) {
        assertThatThrownBy(() -> steps(yaml.replace('¶', '\n'))).hasMessageStartingWith("s.yaml:" + message);
    }

    @Test
    void anOutlineKeepsWhatDoesNotDependOnALineThatFailed() {
        StepChain steps = steps("[ filter: '${false}', set: { n: '${1 / 0}' }, map: { a: '${id}', b: '${id}-${n}' } ]");
        assertThat(through(steps, Fixtures.scope("{\"id\":7}")).row().toJson()).isEqualTo("{\"a\":7,\"b\":null}");
    }
}
