package io.bactrian.connectors.kingdee;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.connectors.Fixtures;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class KingdeeSignaturesTest {
    static List<JsonNode> logins() throws IOException {
        return Fixtures.vectors("kingdee", "loginBySign");
    }

    static List<JsonNode> headers() throws IOException {
        return Fixtures.vectors("kingdee", "headerSigning");
    }

    private static KingdeeAccount account(JsonNode input, KingdeeLoginMethod login, String... appData) {
        return new KingdeeAccount(
                URI.create("https://erp.example"),
                appData[0],
                appData[1],
                login,
                input.path("appId").asText(),
                input.path("appSecret").asText(),
                Integer.parseInt(appData[2]),
                appData[3]);
    }

    @ParameterizedTest
    @MethodSource("logins")
    void aLoginIsSignedAsOthersSignIt(JsonNode vector) {
        JsonNode input = vector.path("input");
        String[] appData = {
            input.path("acctId").asText(), input.path("username").asText(), "2052", "0"
        };
        String timestamp = input.path("timestamp").asText();

        assertThat(KingdeeSignatures.forLogin(account(input, KingdeeLoginMethod.SIGN, appData), timestamp))
                .isEqualTo(vector.path("expectedSign").asText());
        assertThat(KingdeeSignatures.forLogin(account(input, KingdeeLoginMethod.SIGN_SHA1, appData), timestamp))
                .isEqualTo(vector.path("legacySha1Sign").asText());
    }

    @ParameterizedTest
    @MethodSource("headers")
    void headersAreSignedAsTheVendorsSdksSignThem(JsonNode vector) {
        JsonNode input = vector.path("input");
        JsonNode expected = vector.path("expectedHeaders");

        Map<String, String> headers = KingdeeSignatures.headers(
                account(
                        input,
                        KingdeeLoginMethod.HEADER,
                        vector.path("appData").asText().split(",")),
                input.path("path").asText(),
                expected.path("x-api-timestamp").asText());

        assertThat(headers).hasSize(expected.size()).allSatisfy((name, value) -> {
            // The two SDKs spell the list of signed headers in different letter case.
            String wanted = expected.path(name).asText();
            assertThat(value).isEqualTo(name.equals("x-api-signheaders") ? wanted.toLowerCase(Locale.ROOT) : wanted);
        });
    }
}
