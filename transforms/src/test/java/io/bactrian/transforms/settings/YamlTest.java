package io.bactrian.transforms.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.Fixtures;
import java.nio.charset.Charset;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlTest {
    private static final String CLEAN = "name: 主仓 # note\nlist:\n  - 0405\n";

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '~', textBlock = """
            a: 1¶b: { a: ${b} }¶c: 2             → 2 → an expression must be quoted
            a: 1¶b: ${a ? b : c}                 → 2 → "${a ? b : c}"
            a:¶  - ${a ? b : c}                  → 2 → "${a ? b : c}"
            a: 1¶schedule: */10 * * * *          → 2 → a cron that starts with *
            a: 1¶schedule: * * * * *             → 2 → a cron that starts with *
            a: 1¶b: 付款 #${id}                   → 2 → drops everything from the #
            a: 中山路 #12                          → 1 → drops everything from the #
            a: #hunter2                          → 1 → drops everything from the #
            a: 1¶b：2¶c: 3                        → 2 → full-width colon
            a:¶  b：2¶  c: 3                      → 2 → full-width colon
            a: 1¶  b：2                           → 2 → full-width colon
            a: 1¶b:2¶c: 3                        → 2 → a space after the colon
            a: 1¶b: 2¶a: 3                       → 3 → it is on line 1 too
            a:¶⇥b: 2                             → 2 → a tab
            a:¶  b: 1¶  　c: 2                    → 3 → full-width or no-break space
            a: “1”                               → 1 → Chinese quotation marks
            a: {{name}}                          → 1 → ${name}
            a: 1¶b: "hunter2¶c: 2¶d: 3           → 2 → not closed
            a: *hunter2                          → 1 → must be quoted
            a: !hunter2                          → 1 → must be quoted
            a: @hunter2                          → 1 → must be quoted
            a: { password:hunter2 }              → 1 → a space after the colon
            a: { password: hunter2¶b: 1          → 1 → not closed
            a: "C:\\hunter2"                     → 1 → single quotes
            a:¶    b: 1¶  c: hunter2             → 3 → indented like its neighbours
            a: 1¶---¶b: 2                        → 2 → one document
            a: I0111  ＃ note                     → 1 → full-width ＃
            a: { b: I0111，c：2 }                  → 1 → full-width comma
            a: I0111# note                       → 1 → a space before its #
            a:\u00a01¶b: 2                       → 1 → no-break space
            ```yaml¶a: 1                         → 1 → delete it
            a: &x [*x]                           → 1 → past the limit
            """)
    void aTrapIsNamedWithItsLineAndCureAndNoValue(String yaml, int line, String cure) {
        assertThatThrownBy(() -> Fixtures.yaml(yaml.replace('¶', '\n').replace('⇥', '\t')))
                .isInstanceOf(ConfigException.class)
                .hasMessageStartingWith("s.yaml:" + line + ": ")
                .hasMessageContaining(cure)
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void halfOfAPasswordIsNotShownAsAnUnknownKey() {
        assertThatThrownBy(() -> SettingsSchema.of("password").check(Fixtures.yaml("{ password: abc,hunter2 }")))
                .hasMessageContaining("quote a value that holds a comma")
                .hasMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aFileSavedByNotepadReadsLikeTheCleanOne(String charset) {
        byte[] saved = ("\uFEFF" + CLEAN.replace("\n", "\r\n")).getBytes(Charset.forName(charset));

        assertThat(Fixtures.yaml(TextFile.decode("s.yaml", saved).text()).canonical())
                .isEqualTo("{\"name\":\"主仓\",\"list\":[\"0405\"]}");
    }

    @Test
    void aGbkFileIsRefusedRatherThanMisread() {
        assertThatThrownBy(() -> TextFile.decode("s.yaml", CLEAN.getBytes(Charset.forName("GBK"))))
                .hasMessageStartingWith("s.yaml:1: the file is not UTF-8");
    }

    @Test
    void aRareCharacterSurvivesWhereverItFallsInTheFile() {
        String name = "𠮷".repeat(1500);

        assertThat(Fixtures.yaml("a: " + name).require("a").text()).isEqualTo(name);
        assertThat(Fixtures.yaml("ab: " + name).require("ab").text()).isEqualTo(name);
    }

    @Test
    void anchorsAndMergesWork() {
        assertThat(Fixtures.yaml("a: &org { x: 1 }\nb: { <<: *org, y: 2 }")
                        .require("b")
                        .entries())
                .containsOnlyKeys("x", "y");
    }

    @Test
    void settingsReadAsTheirTypes() {
        Settings settings = Fixtures.yaml("{ span: 1H 30m, on: TRUE, org: 'x-${env.ORG}', url: 'https://h/K3Cloud/' }");

        assertThat(settings.require("span").duration(Duration.ZERO)).hasMinutes(90);
        assertThat(settings.require("on").flag()).isTrue();
        assertThat(settings.require("org").text()).isEqualTo("x-I0111");
        assertThat(settings.require("url").url()).hasToString("https://h/K3Cloud");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"host/K3Cloud", "ftp://host", "https://me:hunter2@host", "https://host?key=hunter2", "http://a b"
            })
    void anAddressThatIsWrongOrHoldsASecretIsRefusedUnseen(String url) {
        assertThatThrownBy(() -> Fixtures.yaml("url: " + url).require("url").url())
                .hasMessageStartingWith("s.yaml:1: url must be an http")
                .hasMessageNotContaining("hunter2");
    }

    @Property(seed = "3", tries = 3000)
    void anyTextGivesSettingsOrALocatedError(
            @ForAll
                    @Chars({
                        'a', ':', ' ', '\n', '-', '{', '}', '[', '"', '#', '&', '*', '!', '|', '$', '：', '\\', '%', '<'
                    })
                    @StringLength(max = 14)
                    String text) {
        try {
            assertThat(Fixtures.yaml(text).canonical()).isNotEmpty();
        } catch (ConfigException e) {
            assertThat(e.getMessage()).containsPattern("^s\\.yaml:\\d+: ");
        }
    }
}
