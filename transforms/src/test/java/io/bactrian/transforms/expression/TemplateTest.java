package io.bactrian.transforms.expression;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.Fixtures;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.settings.ConfigException;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.BigRange;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Scale;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TemplateTest {
    private static final String RECORD = """
            {"id":228930314431312345,"amount":12345678901234567.89,"code":"0405","zero":"0","price":"1.10",
             "仓库":"主仓😀库","size":3,"new":true,"Name":"n","odd name":7,"nothing":null,"blank":"","huge":1e999999,
             "shop":{"名称":"店","size":2},"lines":[{"qty":"1.5"},{"qty":2}],"modified":"1630049129000",
             "trick":"${1+1} {{x}}"}""";

    private static Template compile(String source) {
        return Template.compile(
                Fixtures.yaml("v: " + Json.write(source)).require("v"),
                AllowedNames.ofRecord(AllowedNames.Fields.OPTIONAL, Fixtures.SHANGHAI));
    }

    private static String evaluate(String source) {
        return Json.write(compile(source).evaluate(Fixtures.scope(RECORD)));
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            ${7 * 1.13}                          → 7.91
            ${0.1 + 0.2}                         → 0.3
            ${7 / 2}                             → 3.5
            ${1 / 3}                             → 0.3333333333333333333333333333333333
            ${100 / 0.1}                         → 1000
            ${7 % 4 - -1}                        → 4
            ${id}                                → 228930314431312345
            ${amount + 0.01}                     → 12345678901234567.90
            ${amount * amount}                   → 152415787532388367501905199875019.0521
            ${code}                              → "0405"
            ${0405}                              → "0405"
            ${code + 1}                          → 406
            ${price + price}                     → 2.20
            ${code}-${size}${nothing}            → "0405-3"
            ${zero == 0}                         → true
            ${code == '405'}                     → false
            ${code == 0405}                      → true
            ${仓库 == 0}                          → false
            ${nothing == 0}                      → false
            ${absent == null}                    → true
            ${price > 1.09 and not (size < 3)}   → true
            ${!new || size >= 4}                 → false
            ${zero =~ [1, 0]}                    → true
            ${size !~ [1, 2]}                    → true
            ${new ? code : upper(Name)}          → "0405"
            ${size > 5 ? code : upper(Name)}     → "N"
            ${absent ?? nothing ?? 'x'}          → "x"
            ${absent.deeper}                     → null
            ${shop.名称}${shop.size}              → "店2"
            ${record['odd name']}                → 7
            ${lines[1].qty}                      → 2
            ${env.ORG}                           → "I0111"
            ${trick}                             → "${1+1} {{x}}"
            ${'${'}a}                            → "${a}"
            ${'it\\'s'}                          → "it's"
            ${left(仓库, 3)}|${right(仓库, 2)}     → "主仓😀|😀库"
            ${substring(code, 1, 3)}             → "40"
            ${trim(' a ')}${lower('I')}          → "ai"
            ${replace(code, '0', '$')}           → "$4$5"
            ${padLeft(size, 3, '0')}             → "003"
            ${upper(absent)}                     → null
            ${[empty(blank), empty(absent), empty(size)]} → [true,true,false]
            ${matches(code, '\\d+') && startsWith(code, '04') && endsWith(code, 5)} → true
            ${[contains(code, '40'), contains([1], '1'), contains(absent, 'a')]} → [true,true,false]
            ${[round(2.675, 2), floor(-1.5), ceil(1.01, 1), abs(-2)]} → [2.68,-2,1.1,2]
            ${[min(price, 2), max(price, 2), number(code), text(size)]} → [1.10,2,405,"3"]
            ${sum(pluck(lines, 'qty'))}          → 3.5
            ${join(split('a.b', '.'), '/')}${size(lines)}${at([5, 6], 1)} → "a/b26"
            ${date(modified)}                    → "2021-08-27 15:25:29"
            ${date(blank)}                       → null
            ${date('2026-12-31T16:00:00Z', 'yyyy-MM-dd')} → "2027-01-01"
            ${addDays('2026/2/28', 1)}           → "2026-03-01 00:00:00"
            ${addSeconds(addHours(addMonths('2026年1月31日', 1), 1), 1)} → "2026-02-28 01:00:01"
            ${date(modified) > '2021-8-27'}      → true
            ${parseDate('01/02/2026', 'dd/MM/yyyy')} → "2026-02-01 00:00:00"
            ${[epochMillis(20260101), epochSeconds(fromEpochMillis(5000))]} → [1767196800000,5]
            ${toJson(fromJson('{"a":1.10}'))}    → "{\\"a\\":1.10}"
            ${sortedPairs(shop, '=', '&')}       → "size=2&名称=店"
            ${md5('a')}                          → "0cc175b9c0f1b6a831c399e269772661"
            ${left(sha1('a'), 8)} ${left(sha256('a'), 8)} ${base64('金')} → "86f7e437 ca978112 6YeR"
            ${left(hmacSha256('The quick brown fox jumps over the lazy dog', 'key'), 16)} → "f7bc83f430538424"
            """)
    void evaluates(String source, String json) {
        assertThat(evaluate(source)).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            ${name}                  → the record has Name, not name
            ${name ?? 'x'}           → the record has Name, not name
            ${pluck(lines, 'QTY')}   → the record has qty, not QTY
            ${仓库 + code}            → + adds, and ${a}${b} joins text
            ${absent * 2}            → (amount ?? 0)
            ${absent > 2}            → (amount ?? 0)
            ${1 / zero}              → division by zero
            ${zero ? 1 : 2}          → "0" is not true or false
            ${size && true}          → 3 is not true or false
            ${!zero}                 → "0" is not true or false
            ${new == 1}              → 1 is not true or false
            ${code =~ '.*'}          → needs a [list]
            ${code.length}           → "0405" has no length
            ${huge + 1}              → more than 1000 digits
            ${date('01/02/2026')}    → not a clear date
            ${date('2026-02-30')}    → not a clear date
            ${date(2099030109)}      → not a clear date
            ${date(modified, replace('yyyy-XX-dd', 'X', 'm'))} → MM is the month
            ${date(202603010930)}    → not a clear date
            ${round(仓库)}            → is not a number
            ${addDays(modified, 99999999999999)} → addDays() cannot take
            """)
    void aValueThatCannotBeWorkedOutNamesItsLineAndWhy(String source, String reason) {
        assertThatThrownBy(() -> evaluate(source))
                .isInstanceOf(RecordException.class)
                .hasMessageStartingWith("s.yaml:1: v: ")
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            ${a = 1}                        → write == to compare
            ${a                             → no closing }
            ${}                             → a value is missing
            ${a ==}                         → a value is missing
            ${a * / b}                      → out of place
            ${upper（a）}                    → full-width
            ${uper(a)}                      → did you mean upper?
            ${left(a)}                      → left(text, count)
            ${upper()}                      → upper(text)
            ${date(a, 'YYYY-MM-DD')}        → week's year
            ${matches(a, '(')}              → not a regular expression
            ${a.getClass()}                 → there are no methods
            ${record.clear()}               → there are no methods
            ${new('java.io.File', 'x')}     → there is no function new
            ${while (true) 1}               → there is no function while
            ${x -> x}                       → out of place
            ${a; b}                         → has no meaning
            ${env.MISSING}                  → add a line MISSING=... to .env
            ${window.start}                 → for the source only
            """)
    void aWrongExpressionIsRefusedAtLoading(String source, String cure) {
        assertThatThrownBy(() -> compile(source))
                .isInstanceOf(ConfigException.class)
                .hasMessageStartingWith("s.yaml:1: ")
                .hasMessageContaining(cure);
    }

    @Test
    void theDeepestNestingAllowedCompiles() {
        assertThat(evaluate("${" + "abs((".repeat(10) + "-1" + "))".repeat(10) + "}"))
                .isEqualTo("1");
    }

    @Property(seed = "1", tries = 200)
    void arithmeticLosesNoDigit(
            @ForAll @BigRange(min = "-1e20", max = "1e20") @Scale(8) BigDecimal left,
            @ForAll @BigRange(min = "-1e20", max = "1e20") @Scale(8) BigDecimal right) {
        String source = "${%s * '%s' + %2$s}".formatted(left.toPlainString(), right.toPlainString());

        assertThat(new BigDecimal(evaluate(source)))
                .isEqualByComparingTo(left.multiply(right).add(right));
    }

    @Property(seed = "2", tries = 2000)
    void anyExpressionGivesAValueOrALocatedError(
            @ForAll
                    @Chars({'a', '1', '\'', '(', ')', '[', ']', '?', ':', '.', ',', '-', '!', '=', '<', '>', ' '})
                    @StringLength(max = 8)
                    String inside) {
        try {
            assertThat(evaluate("${" + inside + "}")).isNotEmpty();
        } catch (ConfigException | RecordException e) {
            assertThat(e).hasMessageStartingWith("s.yaml:1: ");
        }
    }
}
