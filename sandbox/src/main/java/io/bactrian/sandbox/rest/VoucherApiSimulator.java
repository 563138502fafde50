package io.bactrian.sandbox.rest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.List;

/** An invented expense system on loopback, which pages by number and refuses with HTTP 200. */
public final class VoucherApiSimulator extends SingleEndpointSimulator {
    public static final String TOKEN = "Example-Voucher-Token-Not-Real";

    private static final int MAX_SIZE = 50;
    private static final int MAX_DAYS = 31;

    private VoucherApiSimulator(List<Voucher> vouchers) {
        super("POST", "/api/vouchers", "X-Api-Key", TOKEN, call -> Reply.json(answer(call, vouchers)));
    }

    public static VoucherApiSimulator start() {
        return new VoucherApiSimulator(Voucher.ofLastTwentyDays());
    }

    private static JsonNode answer(ReceivedRequest call, List<Voucher> vouchers) {
        JsonNode request = Json.parse(call.body());
        LocalDate start;
        LocalDate end;
        try {
            start = LocalDate.parse(request.path("startDate").asText());
            end = LocalDate.parse(request.path("endDate").asText());
        } catch (DateTimeParseException e) {
            return refusal("开始日期和结束日期的格式应为yyyy-MM-dd");
        }
        if (end.isBefore(start)) {
            return refusal("结束日期不能早于开始日期");
        }
        if (ChronoUnit.DAYS.between(start, end) > MAX_DAYS) {
            return refusal("查询跨度不能超过" + MAX_DAYS + "天");
        }
        long page = count(request.path("page"));
        long size = count(request.path("size"));
        if (page < 1 || size < 1 || size > MAX_SIZE) {
            return refusal("页码应从1开始，每页条数应为1至" + MAX_SIZE);
        }
        List<Voucher> found =
                vouchers.stream().filter(voucher -> voucher.within(start, end)).toList();
        ObjectNode reply = Json.object().put("code", 0).put("total", found.size());
        ArrayNode data = reply.putArray("data");
        found.stream().skip((page - 1) * size).limit(size).map(Voucher::json).forEach(data::add);
        return reply;
    }

    private static int count(JsonNode value) {
        return value.isInt() ? value.intValue() : 0;
    }

    private static JsonNode refusal(String message) {
        return Json.object().put("code", 400).put("msg", message).set("data", Json.array());
    }
}
