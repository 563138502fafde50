package io.bactrian.transforms.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.transforms.message.Message;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class EnvironmentVariablesTest {
    private static final FileLocation HERE = new FileLocation("bactrian.yaml", 4);

    private static EnvironmentVariables environment(String text) {
        return new EnvironmentVariables(Map.of("REAL", "real"), new TextFile(".env", text), new SecretMasker());
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            A=b=c#d            → b=c#d
            export A = b # why → b
            A="b # c" # why    → b # c
            A='$x\\n'          → $x\\n
            """)
    void readsAValueAsTyped(String line, String value) {
        assertThat(environment("# secrets\r\n\r\n" + line + "\r\n").require("A", HERE))
                .isEqualTo(value);
    }

    @Test
    void theRealEnvironmentWinsAndTheClashIsNamed() {
        assertThat(environment("REAL=file").require("REAL", HERE)).isEqualTo("real");
        assertThat(environment("REAL=file").clashes())
                .map(Message::toString)
                .containsExactly(
                        "REAL has one value in .env and another in the environment, which is used; remove one of them");
        assertThat(environment("REAL=real").clashes()).isEmpty();
        assertThat(environment("REAL=").clashes()).isEmpty();
    }

    @Test
    void everyClashIsNamed() {
        EnvironmentVariables both = new EnvironmentVariables(
                Map.of("A", "1", "B", "1"), new TextFile(".env", "B=2\nA=2"), new SecretMasker());
        assertThat(both.clashes()).map(clash -> clash.toString().charAt(0)).containsExactly('A', 'B');
    }

    @ParameterizedTest
    @ValueSource(strings = {"USER", "USERNAME", "PWD", "HOST", "HOSTNAME", "Path"})
    void theShellsOwnNamesNeverWin(String name) {
        EnvironmentVariables environment = new EnvironmentVariables(
                Map.of(name, "shell"), new TextFile(".env", name + "=etl"), new SecretMasker());

        assertThat(environment.require(name, HERE)).isEqualTo("etl");
        assertThat(environment.clashes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
            query: { cred: '${upper(env.A)}' }        → a1b2c3 → ***
            path: /x/${env.A}                         → a1b2c3 → ***
            headers: { X-Tenant: 'T ${env.A}' }       → a1b2c3 → ***
            auth: { basic: { user: '${env.A}' } }     → a1b2c3 → ***
            url: https://h.example/${env.A}           → a1b2c3 → ***
            url: ${env.B}/${env.A}                    → a1b2c3 → ***
            uri: https://h.example/x?cred=${env.A}    → a1b2c3 → ***
            url: ${env.A}                             → https://h.example/hook/a1b2c3d4e5f6 → https://h.example/hook/***
            url: https://${env.A}/api                 → h.example → h.example
            uri: file:${env.A}                        → exports → exports
            steps: [{ map: { path: '${env.A}' } }]    → I0111 → I0111
            """)
    void whatGoesIntoARequestIsMaskedWhateverItsName(String setting, String value, String shown) {
        EnvironmentVariables environment = environment("B=https://h.example\nA=" + value);

        YamlParser.parse(new TextFile("s.yaml", setting), environment).maskRequestParts();

        assertThat(environment.secrets().mask(value)).isEqualTo(shown);
        assertThat(environment.secrets().maskCredentials(value)).isEqualTo(value);
    }

    @Test
    void oldTokensAreForgottenAndNoOtherSecretIs() {
        SecretMasker secrets = new SecretMasker();
        secrets.add("hunter2");
        secrets.addToken("quiet", "only-one");

        IntStream.range(100, 200).forEach(number -> secrets.addToken("busy", "token" + number));

        assertThat(secrets.mask("hunter2 only-one token100 token199")).isEqualTo("*** *** token100 ***");
    }

    @ParameterizedTest
    @ValueSource(strings = {"A: hunter2", "A＝hunter2", "A=\"hunter2", "A=“hunter2”", "B=hunter2"})
    void aWrongLineIsLocatedAndNotShown(String line) {
        assertThatThrownBy(() -> environment("B=1\n" + line))
                .hasMessageStartingWith(".env:2: ")
                .hasMessageNotContaining("hunter2");
    }

    @Test
    void aSecretIsMaskedInEverySpellingThatAServerMightEcho() {
        SecretMasker secrets = new SecretMasker();
        secrets.add("Se/cret\"1");

        assertThat(secrets.mask("Se/cret\"1 se/cret\"1 Se%2Fcret%221 Se/cret\\\"1"))
                .isEqualTo("*** *** *** ***");
    }
}
