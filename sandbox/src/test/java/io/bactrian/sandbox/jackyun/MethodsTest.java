package io.bactrian.sandbox.jackyun;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MethodsTest extends JackyunFixture {
    private static final Instant START = Instant.parse("2026-03-01T00:00:00Z");
    private static final String WEEK = "'startModified':'2026-03-01 08:00:00','endModified':'2026-03-08 08:00:00'";

    @Test
    void searchesSkusAfterAnIdAndWithinATime() {
        for (int id = 1; id <= 5; id++) {
            jackyun.put(new Goods(id, "G" + id, "货", id == 3, START.plusSeconds(id)));
        }
        assertThat(skus(1).at("/result/data")).isEqualTo(json("[{'goodsNo':'G2'}]"));

        jackyun.onPage(1, 1, JackyunSimulator.unknownError());
        assertThat(skus(2).path("code").asInt()).isZero();
        assertThat(skus(2).findValuesAsText("goodsNo")).containsExactly("G4");
        assertThat(skus(4).at("/result/data")).isEmpty();
        assertThat(ask(SkuSearch.METHOD, "{'pageIndex':0}").path("msg").asText())
                .contains("cols");
    }

    @Test
    void givesOnlyTheNamedFieldsOfOrdersAtBothEndsOfTheWindow() {
        jackyun.put(trade(1, START));
        jackyun.put(trade(2, START.plus(Duration.ofDays(7))));
        jackyun.put(trade(3, START));
        jackyun.put(trade(3, START.minusSeconds(1)));
        jackyun.put(trade(4, START));
        jackyun.removeTrade(4);

        assertThat(ask(
                                TradeQueryHandler.METHOD,
                                "{'scrollId':'','fields':'tradeNo,goodsDetail.sellPrice'," + WEEK + "}")
                        .at("/result/data"))
                .isEqualTo(
                        json(
                                "{'trades':[{'tradeNo':'T1','goodsDetail':[{'sellPrice':0.10}]},{'tradeNo':'T2','goodsDetail':[{'sellPrice':0.10}]}]}"));
        assertThat(ask(TradeQueryHandler.METHOD, "{'fields':'tradeNo'," + WEEK.replace("Modified", "ConsignTime") + "}")
                        .findValuesAsText("tradeNo"))
                .containsExactly("T1", "T2", "T3");
    }

    @Test
    void refusesOrdersWithoutFieldsOrAProperWindow() {
        assertThat(List.of(
                        WEEK,
                        "'fields':'tradeNo'",
                        "'fields':'tradeNo','startModified':'2026-03-01 08:00:00'",
                        "'fields':'tradeNo'," + WEEK.replace("08 08:00:00", "08 08:00:01")))
                .extracting(content -> ask(TradeQueryHandler.METHOD, "{" + content + "}")
                        .path("subCode")
                        .asText())
                .containsOnly("0040139996");
        assertThat(scroll("none").path("msg").asText()).contains("scrollId");
    }

    @Test
    void scrollsThroughManyOrdersAndFaultsAPageByItsCount() {
        IntStream.range(0, 100_000).forEach(id -> jackyun.put(trade(id, START.plusSeconds(id % 1000))));
        jackyun.onPage(2, 1, JackyunSimulator.unknownError());
        Set<String> seen = new TreeSet<>();
        List<Integer> seenAtFaults = new ArrayList<>();
        String cursor = "";
        do {
            JsonNode reply = scroll(cursor);
            if (reply.path("code").asInt() == 0) {
                seenAtFaults.add(seen.size());
                reply = scroll(cursor);
            }
            seen.addAll(reply.findValuesAsText("tradeNo"));
            cursor = reply.at("/result/data/scrollId").asText();
        } while (!cursor.isEmpty());

        assertThat(seen).hasSize(100_000);
        assertThat(seenAtFaults).containsExactly(400);
    }

    @Test
    void pagesTheStockOfAWarehouse() {
        jackyun.putStock(1, "A", "G1", BigDecimal.ONE);
        jackyun.putStock(2, "B", "G1", BigDecimal.ONE);
        jackyun.putStock(3, "A", "G2", new BigDecimal("2.50"));

        assertThat(ask(StockQueryHandler.METHOD, "{'pageIndex':1,'pageSize':1,'warehouseCode':'A'}")
                        .findValuesAsText("currentQuantity"))
                .containsExactly("2.50");
    }

    @Test
    void importsByOuterCodeAndFailsRowsAlone() {
        JsonNode reply = ask(
                SkuImport.METHOD,
                "["
                        + String.join(
                                ",",
                                sku("A", "件", "1"),
                                sku("B", "", "2"),
                                sku("C", "件", "1"),
                                sku("A", "箱", "3"),
                                sku("D", "件", "1"))
                        + "]");

        assertThat(reply.path("code").asInt()).isEqualTo(200);
        assertThat(reply.findValuesAsText("success")).containsExactly("true", "false", "false", "true", "true");
        assertThat(reply.at("/result/data/2/subCode").asText()).isEqualTo("0031310400");
        assertThat(jackyun.importedSkus())
                .extracting(sku -> sku.get("outSkuCode") + sku.get("unitName"))
                .containsExactly("A箱", "D件");
    }

    @Test
    void importsOnlyAnArrayOfAtMost200() {
        String row = sku("A", "件", "1");

        assertThat(ask(SkuImport.METHOD, row).path("subCode").asText()).isEqualTo("0030099001");
        assertThat(ask(SkuImport.METHOD, Collections.nCopies(201, row).toString())
                        .path("code")
                        .asInt())
                .isZero();
        assertThat(jackyun.importedSkus()).isEmpty();
    }

    private JsonNode skus(long after) {
        return ask(
                SkuSearch.METHOD,
                "{'cols':'goodsNo','pageIndex':0,'pageSize':1,'endDateModifiedSku':'2026-03-01 08:00:04','lastMaxId':"
                        + after + "}");
    }

    private JsonNode scroll(String cursor) {
        return ask(
                TradeQueryHandler.METHOD,
                "{'fields':'tradeNo,scrollId','pageSize':200,'scrollId':'" + cursor + "'," + WEEK + "}");
    }

    private JsonNode ask(String method, String content) {
        return call(Map.of("method", method, "bizcontent", content.replace('\'', '"')));
    }

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'));
    }

    private static String sku(String code, String unit, String barcode) {
        return "{'goodsNo':'G','goodsName':'货','outSkuCode':'%s','unitName':'%s','skuBarcode':'%s'}"
                .formatted(code, unit, barcode);
    }

    private static Trade trade(long id, Instant modified) {
        Trade.Line line = new Trade.Line(id, "G1", BigDecimal.TEN, new BigDecimal("0.10"), BigDecimal.ONE);
        return new Trade(id, "T" + id, 6000, "S01", "店", "WH1", START, modified, List.of(line));
    }
}
