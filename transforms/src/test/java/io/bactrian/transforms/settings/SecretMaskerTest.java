package io.bactrian.transforms.settings;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SecretMaskerTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"token":"abcd","data":[{"i":"$1","Password" : "a\\"b"}]} | {"token":"***","data":[{"i":"$1","Password" : "***"}]}
            {"tokens_used":"7","note":"a=b","appKey":"cut off         | {"tokens_used":"7","note":"a=b","appKey":"***
            i=1&password=abcd&name=甲                                 | i=1&password=***&name=甲
            <a><password>abcd</password> <no>7</no></a>               | <a><password>***</password> <no>7</no></a>
            """)
    void aBodyLosesTheValuesWhoseNamesTellOfASecret(String body, String masked) {
        assertThat(new SecretMasker().maskBody(body)).isEqualTo(masked);
    }
}
