package io.bactrian.transforms.expression;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.settings.ConfigException;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ValueRulesTest {
    private static final Map<String, ?> RECORD = Map.of(
            "one", Map.of("sku", "A", "qty", 2),
            "none", Map.of(),
            "long", "a".repeat(60) + "!",
            "longer", "ab".repeat(50_000));

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            '100.00' >= '99.00'                               → true
            '-5' < '-10'                                      → false
            '10.0' <= '10.00'                                 → true
            '2026/1/4' >= '2026-01-05'                        → false
            '2026-01-05T01:00:00Z' > '2026-01-05 08:30:00'    → true
            '2026-01-05' < 20260106                           → true
            '2026年1月5日' == '2026-01-05 00:00:00'            → true
            date('2026-01-05T01:00:00+0000') == '2026-01-05 09:00:00' → true
            date('2026-01-05 01:00:00 UTC') == '2026-01-05 09:00:00' → true
            date('2026-01-05 09:00:00+08') == '2026-01-05 09:00:00' → true
            date('2026-01-05T06:30:00+05:30') == '2026-01-05 09:00:00' → true
            date('2026-01-05 01:00Z') == '2026-01-05 09:00:00' → true
            date('Mon, 5 Jan 2026 01:00:00 GMT') == '2026-01-05 09:00:00' → true
            '2026-9' < '2026-10'                              → true
            '9:30' < '10:00'                                  → true
            '0000-00-00 00:00:00' < '2026-01-05'              → true
            '' >= '2026-01-05'                                → false
            'A10' < 'A9'                                      → true
            '0405' != '405'                                   → true
            '10.0' == '10.5'                                  → false
            '1,2' == 12                                       → false
            '1,234.50' == 0                                   → false
            '' == 0                                           → false
            number('10.0') == number('10.00')                 → true
            number('1,234.50') == 1234.5                      → true
            number('1.5E3')                                   → 1500
            text('10.0') == text('10.00')                     → false
            text('10.0') =~ ['10.00']                         → false
            text('600101') < '6002'                           → true
            [text(1), [text(2)], text(3) + 1, text(4) == 4]   → ["1",["2"],4,true]
            floor(100 / 3 * 3, 2)                             → 100.00
            ceil(2 / 3 * 3)                                   → 2
            round(1 / 3 * 0.015 * 3, 2)                       → 0.02
            1 / 3 + 1 / 3 + 1 / 3 == 1                        → true
            sum([1 / 3, abs(2 / -3)])                         → 1
            padLeft('12', 6, '00')                            → "000012"
            padLeft('12', 5, 'ab')                            → "aba12"
            padLeft('1234', 2, '0')                           → "1234"
            date('/Date(1772382600000)/')                     → "2026-03-02 00:30:00"
            date('/Date(1772382600000-0500)/')                → "2026-03-02 00:30:00"
            date('/Date(-86400000)/')                         → "1969-12-31 08:00:00"
            date(631123200000)                                → "1990-01-01 00:00:00"
            date(1767542400)                                  → "2026-01-05 00:00:00"
            parseDate('260105093000', 'yyMMddHHmmss')         → "2026-01-05 09:30:00"
            parseDate('5/1/2026 9:30 PM', 'd/M/yyyy h:mm a')  → "2026-01-05 21:30:00"
            date('2026-01-05 09:30:01.5', 'HH:mm:ss.SSS dd/MM') → "09:30:01.500 05/01"
            date(20260105, "yyyy-MM-dd'T'HH:mm'Z'", 'UTC')    → "2026-01-04T16:00Z"
            parseDate('5/1/2026 1:00', 'd/M/yyyy H:mm', 'UTC') → "2026-01-05 09:00:00"
            [size(one), size(none), empty(one)]               → [1,0,false]
            sum(pluck(one, 'qty'))                            → 2
            [at(one, 0) == one, one[0].sku, one[1].sku]       → [true,"A",null]
            matches(longer, '[ab]*')                          → true
            """)
    void givesTheValueThatAPersonMeans(String expression, String json) {
        assertThat(Json.write(Evaluator.value(expression, RECORD))).isEqualTo(json);
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            '10.0' == '10.00'                                 → put both in number(), and as text, in text()
            '10' != '10.0'                                    → one number written in two ways
            '1,234.50' == 1234.5                              → one number written in two ways
            '12,5' == 12.5                                    → one number written in two ways
            '¥0.00' == 0                                      → one number written in two ways
            '１２' == 12                                       → one number written in two ways
            '1.5E3' == '1500'                                 → one number written in two ways
            '10.0' =~ ['10']                                  → one number written in two ways
            contains(['10'], '10.0')                          → one number written in two ways
            '1,234.50' > '99'                                 → no clear order
            'N/A' > '99.00'                                   → no clear order
            '' < '99.00'                                      → no clear order
            '' < '2026-01-05'                                 → no clear order
            '01/02/2026' < '15/01/2026'                       → no clear order
            '20260106' > '20260105093000'                     → no clear order
            number('1,234')                                   → number(replace(amount, ',', ''))
            date('260105093000')                              → parseDate()
            date('4901050930')                                → parseDate()
            fromEpochMillis(1767542400)                       → date() reads epoch seconds
            fromEpochMillis(1767542400000 * 1000)             → not a time in milliseconds
            fromEpochMillis(20260105093000)                   → not a time in milliseconds
            parseDate('x', 'yyyy-MM-dd HH:mm:SS')             → ss is the second
            parseDate('x', 'yyyy-MM-dd HH:ss')                → ss is the second
            date(20260105, 'HH:mm:ss.ss')                     → ss is the second
            date(20260105, 'dd/mm/yyyy HH:mm')                → MM is the month
            date(20260105, 'yyyy-MM-dd HH:MM')                → MM is the month
            date(20260105, 'YYYY-MM-dd')                      → week's year
            date(20260105, 'yyyy-MM-DD')                      → day of the year
            date(20260105, 'KK:mm')                           → 12-hour clock
            date(20260105, 'kk:mm')                           → hour 24
            date(20260105, "yyyy-MM-dd'T'HH:mm:ss'Z'")        → add 'UTC' after the pattern
            date(20260105, 'yyyy', 'Beijing')                 → not a known zone
            parseDate('2026-01-05 PM', 'yyyy-MM-dd a')        → not a date of the pattern
            parseDate('85-01-05', 'yy-MM-dd')                 → no clear century
            parseDate('26-1-5', 'y-M-d')                      → no clear century
            parseDate('2026-01-05 09:30 CST', 'yyyy-MM-dd HH:mm z') → several countries
            padLeft('1', 3, '')                               → a character to fill with
            matches(long, '(.*a){20}')                        → too many steps
            matches(longer, '(a|bc?)*')                       → too many steps
            """)
    void refusesWhatHasTwoReadingsAndNamesTheCure(String expression, String cure) {
        assertThatThrownBy(() -> Evaluator.value(expression, RECORD))
                .isInstanceOfAny(RecordException.class, ConfigException.class)
                .hasMessageContaining(cure);
    }

    @Test
    void aQuotientStaysExactInAField() {
        Map<String, ?> record = Map.of("unit", requireNonNull(Evaluator.value("100 / 3", Map.of())));

        assertThat(Json.write(record)).isEqualTo("{\"unit\":33.33333333333333333333333333333333}");
        assertThat(Evaluator.value("floor(unit * 3, 2)", record)).isEqualTo(new BigDecimal("100.00"));
    }
}
