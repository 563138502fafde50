package io.bactrian.sandbox.jackyun;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.Vectors;
import io.bactrian.sandbox.wire.Json;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class GatewayChecksTest extends JackyunFixture {
    static List<JsonNode> vectors() {
        return Vectors.all("jackyun", "vectors");
    }

    static List<JsonNode> wrongSigns() {
        return Vectors.all("jackyun", "wrongSigns");
    }

    @ParameterizedTest
    @MethodSource("vectors")
    void expectsTheSignThatPublicSignersGive(JsonNode vector) {
        FormPost post = FormPost.decode(vector.path("body").asText());

        assertThat(post.expectedSign(vector.path("secret").asText()))
                .isEqualTo(vector.path("sign").asText());
    }

    @ParameterizedTest
    @MethodSource("wrongSigns")
    void expectsNoneOfTheUsualMistakes(JsonNode wrong) {
        JsonNode vector =
                Vectors.named("jackyun", "vectors", wrong.path("vector").asText());
        FormPost post = FormPost.decode(vector.path("body").asText());

        assertThat(post.expectedSign(vector.path("secret").asText()))
                .isNotEqualTo(wrong.path("sign").asText());
    }

    @Test
    void servesAVectorAsItStandsButNotOnceAltered() {
        jackyun.add("WH-East-01", "华东主仓（A区）");
        String body = Vectors.named("jackyun", "vectors", "chinese-and-upper")
                .path("body")
                .asText();

        assertThat(codes(Json.parse(post(body).body()))).containsExactly("WH-East-01");

        JsonNode refused = Json.parse(post(body.replace("East", "West")).body());
        assertRefused(refused, "0139990002");
        assertThat(refused.path("msg").asText()).contains(JackyunSimulator.APP_KEY);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            method      | ''                             | 0139990001
            sign        | ''                             | 0139990001
            version     | 2.0                            | 0139990001
            contenttype | xml                            | 0139990001
            timestamp   | 2026-03-01T09:30:00            | 0139990001
            appkey      | 7                              | 0130020310
            method      | oms.trade.unheardofget         | 0130020310
            bizcontent  | []                             | 0030099001
            bizcontent  | {"pageIndex":0,                | 0030099001
            bizcontent  | {"pageSize":50}                | 0139990001
            bizcontent  | {"pageIndex":0,"pageSize":201} | 0130020327
            bizcontent  | {"pageIndex":0,"pageSize":9,"gmtModifiedEnd":"2026-02-30 00:00:00"} | 0139990001
            """)
    void refusesABadField(String field, String value, String subCode) {
        assertRefused(call(Map.of(field, value)), subCode);
    }

    @Test
    void readsOnlyWellFormedForms() {
        String body = signed(Map.of());

        assertRefused(
                Json.parse(Http.post(jackyun.url(), Map.of("Content-Type", "application/json"), body)
                        .body()),
                "0139990001");
        assertRefused(Json.parse(post(body + "&token=%zz").body()), "0139990001");
    }

    @Test
    void refusesCallsBeyondTheQuotaUntilAnotherDay() {
        jackyun.dailyQuota(0);
        assertRefused(page(0, 50), "0130020806");

        jackyun.dailyQuota(1);
        assertThat(page(0, 50).path("code").asInt()).isEqualTo(200);

        jackyun.clockOffset(Duration.ofDays(1));
        assertThat(page(0, 50).path("code").asInt()).isEqualTo(200);
    }

    @Test
    void refusesOnceUnsubscribed() {
        jackyun.unsubscribe();

        assertRefused(page(0, 50), "0130020310");
    }

    @Test
    void itsClockRulesTheDateHeaderEditsAndTimestamps() {
        jackyun.clockOffset(Duration.ofDays(-30));
        jackyun.add("A", "甲");
        Instant weekAgo = Instant.now().minus(Duration.ofDays(7));

        String date = post(signed(Map.of())).headers().firstValue("Date").orElseThrow();
        assertThat(DateTimeFormatter.RFC_1123_DATE_TIME.parse(date, Instant::from))
                .isBefore(weekAgo);
        assertThat(jackyun.edit("A", Warehouse::asDisabled).modified()).isBefore(weekAgo);

        jackyun.maxClockSkew(Duration.ofHours(1));
        assertRefused(page(0, 50), "0139990003");
        jackyun.clockOffset(Duration.ZERO);
        assertThat(page(0, 50).path("code").asInt()).isEqualTo(200);
    }

    @Test
    void faultsOnlyTheChosenPageAndStillLogsIt() {
        jackyun.onPage(1, Integer.MAX_VALUE, JackyunSimulator.unknownError());

        assertThat(page(0, 50).path("code").asInt()).isEqualTo(200);
        assertRefused(get("{'pageIndex':1,'pageSize':20,'gmtModifiedStart':'2026-03-01 00:00:00'}"), "0130020001");
        assertThat(jackyun.requests())
                .hasSize(2)
                .endsWith(
                        new Request("erp.warehouse.get", 1, 20, Optional.of("2026-03-01 00:00:00"), Optional.empty()));

        jackyun.clearFaults();
        assertThat(page(1, 50).path("code").asInt()).isEqualTo(200);
    }

    private static void assertRefused(JsonNode reply, String subCode) {
        assertThat(reply.required("code").asInt()).isZero();
        assertThat(reply.path("subCode").asText()).isEqualTo(subCode);
        assertThat(reply.at("/result/data").isNull()).isTrue();
    }
}
