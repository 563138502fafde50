package io.bactrian.transforms.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.Fixtures;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MappingEditTest {
    private static final String FILE = """
            # 仓库 😀
            steps:
              - map:
                  A: ${a}   # 😀 kept
                  Head:
                    B: 1
                  Long: >-
                    two
                    lines

              # next
              - map: { X: "😀", Y: 2 }
            """;

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            3  → A      → ${b}          → A: ${a}                        → A: ${b}
            3  → A      → ${b ? 1 : 2}  → A: ${a}                        → A: "${b ? 1 : 2}"
            3  → A      → 付款 #${id}    → A: ${a}                        → A: "付款 #${id}"
            3  → A      → ``            → `      A: ${a}   # 😀 kept¶`   → ``
            3  → Head.B → "1"           → B: 1                           → B: "1"
            3  → Head.C → 0405          → B: 1                           → B: 1¶        C: 0405
            3  → Head.B → ``            → `      Head:¶        B: 1¶`    → ``
            3  → Long   → x             → >-¶        two¶        lines   → x
            3  → N.M    → true          → `  lines`                      → `  lines¶      N.M: true`
            12 → Y      → ${y}          → Y: 2                           → Y: "${y}"
            12 → Z      → a             → Y: 2                           → Y: 2, Z: a
            12 → X      → ``            → `X: "😀", `                    → ``
            12 → Y      → ``            → `, Y: 2`                       → ``
            """)
    void onlyTheChosenLineChanges(int line, String name, String typed, String before, String after) {
        for (String lineEnd : List.of("\n", "\r\n")) {
            assertThat(new YamlMappingEditor(FILE.replace("\n", lineEnd), "map", line).with(name, typed))
                    .isEqualTo(FILE.replace(before.replace('¶', '\n'), after.replace('¶', '\n'))
                            .replace("\n", lineEnd));
        }
    }

    @Test
    void whateverIsTypedIsReadBackAsThatOneValue() {
        Random random = new Random(7);
        List<String> pieces = List.of(
                "a", "仓", " ", ":", "#", "\"", "'", "\\", "{", "}", "[", ",", "-", "*", "&", "!", "\n", "${x}", "1",
                "：", "“", "\u3000", "|", "%");
        for (int round = 0; round < 3000; round++) {
            String typed = "b"
                    + random.ints(random.nextInt(6), 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining());
            String text = round % 2 == 0 ? typed : typed.substring(1) + "b";
            Settings map = Fixtures.yaml(new YamlMappingEditor(
                                    round % 3 == 0 ? "map: { a: 1, z: 2 }" : "map:\n  a: 1\n  z: 2", "map", 1)
                            .with("a", text))
                    .require("map");

            assertThat(map.data()).as(text).isEqualTo(Map.of("a", text, "z", BigDecimal.valueOf(2)));
        }
    }

    @Test
    void aValueThatIsSharedByAnAliasIsLeftToAPerson() {
        assertThatThrownBy(() -> new YamlMappingEditor("org: &org I0111\nmap:\n  a: *org", "map", 2).with("a", "x"))
                .hasMessageContaining("edit it in the file itself");
    }
}
