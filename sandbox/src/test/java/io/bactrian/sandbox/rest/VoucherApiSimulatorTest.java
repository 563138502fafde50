package io.bactrian.sandbox.rest;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Http;
import io.bactrian.sandbox.wire.Json;
import java.net.http.HttpResponse;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VoucherApiSimulatorTest {
    private static final ZoneOffset CHINA = ZoneOffset.ofHours(8);

    private final VoucherApiSimulator api = VoucherApiSimulator.start();
    private final LocalDate today = LocalDate.now(CHINA);

    @AfterEach
    void stop() {
        api.close();
    }

    @Test
    void pagesThroughEveryVoucherOnce() {
        List<JsonNode> all = new ArrayList<>();
        for (int page = 1; page <= 6; page++) {
            JsonNode reply = page(today.minusDays(31), today, page);
            assertThat(reply.path("total").asInt()).isEqualTo(240);
            reply.path("data").forEach(all::add);
        }

        assertThat(all)
                .extracting(voucher -> voucher.path("id").textValue())
                .hasSize(240)
                .doesNotHaveDuplicates()
                .contains("0405");
        assertThat(all).allMatch(voucher -> voucher.path("amount").toString().matches("\\d+\\.\\d\\d"));
        assertThat(all).filteredOn(voucher -> !voucher.has("projectName")).hasSize(6);
    }

    @Test
    void takesInTheFirstMidnightInChinaButNotTheLast() {
        LocalDate day = today.minusDays(5);

        JsonNode data = page(day, day.plusDays(1), 1).path("data");

        assertThat(data).hasSize(12);
        assertThat(data.at("/0/approvedAt").longValue())
                .isEqualTo(day.atStartOfDay(CHINA).toInstant().toEpochMilli());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "not JSON",
                "{'startDate':'2026-01-01','endDate':'2026-02-02','page':1,'size':50}",
                "{'startDate':'2026-01-02','endDate':'2026-01-01','page':1,'size':50}",
                "{'startDate':'2026/01/01','endDate':'2026-01-02','page':1,'size':50}",
                "{'startDate':'2026-01-01','endDate':'2026-01-02','page':0,'size':50}",
                "{'startDate':'2026-01-01','endDate':'2026-01-02','page':'1','size':50}",
                "{'startDate':'2026-01-01','endDate':'2026-01-02','page':1,'size':51}"
            })
    void refusesWithHttp200(String body) {
        HttpResponse<String> response = post(VoucherApiSimulator.TOKEN, body.replace('\'', '"'));

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(response.body()).matches("\\{\"code\":400,\"msg\":\"\\p{IsHan}.*\",\"data\":\\[]}");
    }

    @Test
    void refusesAnotherKey() {
        assertThat(post("wrong", "{}").statusCode()).isEqualTo(401);
    }

    private JsonNode page(LocalDate start, LocalDate end, int page) {
        JsonNode body = Json.object()
                .put("startDate", start.toString())
                .put("endDate", end.toString())
                .put("page", page)
                .put("size", 50);
        return Json.parse(post(VoucherApiSimulator.TOKEN, body.toString()).body());
    }

    private HttpResponse<String> post(String key, String body) {
        return Http.post(api.url() + "/api/vouchers", Map.of("X-Api-Key", key), body);
    }
}
