package io.bactrian.app.demo;

import io.bactrian.sandbox.jackyun.Goods;
import io.bactrian.sandbox.jackyun.Trade;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.IntStream;

/** Goods, and three days of orders of every kind. */
final class DemoShopData {
    static final String RETURN = "TH1";
    static final String WITH_GIFT = "JY2";
    static final String PINDUODUO = "JY3";
    static final String WAREHOUSE_WITH_BINS = "WH002";

    private static final int ORDERS = 120;
    private static final int ARCHIVED = 10;
    private static final List<String> GOODS = List.of("纯棉圆领T恤", "直筒牛仔裤", "轻薄羽绒服", "羊毛围巾", "帆布鞋", "双肩包");
    private static final List<String> SHOPS = List.of("京东旗舰店", "抖音小店", "微信商城", "拼多多专营店");

    private DemoShopData() {}

    static void open(DemoEnvironment sandbox) throws IOException {
        Instant now = Instant.now();
        for (int index = 0; index < GOODS.size(); index++) {
            sandbox.jackyun.put(new Goods(index + 1L, "G00" + index, GOODS.get(index), false, now));
        }
        for (int number = 1; number <= ORDERS; number++) {
            sandbox.jackyun.put(
                    order(number, now.minus(Duration.ofMinutes(36L * (ORDERS + 1 - number))), lines(number)));
        }
        LocalDate firstDay = LocalDate.ofInstant(now, ZoneOffset.UTC).minusDays(4);
        for (String name : List.of("goods", "shops", "orders", "shipments")) {
            sandbox.copy("scenarios/" + name + ".yaml");
            sandbox.edit("scenarios/" + name + ".yaml", "2026-01-01", firstDay.toString());
        }
    }

    /** So that the console has dead letters to show. */
    static void sellAnUnknownProduct(DemoEnvironment sandbox) {
        for (int number : List.of(123, 124)) {
            sandbox.jackyun.put(order(number, Instant.now().minusSeconds(5), List.of(line(0, "G999", 1, 9900))));
        }
    }

    private static Trade order(int number, Instant shipped, List<Trade.Line> lines) {
        String tradeNo = number == 1 ? RETURN : "JY" + number;
        int shop = tradeNo.equals(PINDUODUO) ? 3 : number % 3;
        long id = 2_307_000_000_000_000_000L + number;
        int status = number % 20 == 0 ? 5010 : 6000;
        String warehouse = number == 4 ? WAREHOUSE_WITH_BINS : "WH001";
        Trade order = new Trade(id, tradeNo, status, "S0" + shop, SHOPS.get(shop), warehouse, shipped, shipped, lines);
        return switch (tradeNo) {
            case RETURN -> order.as(Trade.RETURN);
            case PINDUODUO -> order.as(Trade.RETAIL, Trade.Trait.PINDUODUO);
            default -> number > 4 && number <= ARCHIVED ? order.as(Trade.RETAIL, Trade.Trait.ARCHIVED) : order;
        };
    }

    private static List<Trade.Line> lines(int order) {
        return IntStream.rangeClosed(0, order % 3)
                .mapToObj(line -> {
                    int goods = (order / 3 + line) % GOODS.size();
                    boolean gift = ("JY" + order).equals(WITH_GIFT) && line == 2;
                    return line(line, "G00" + goods, 1 + order % 2, gift ? 0 : 5990 + 4000L * goods);
                })
                .toList();
    }

    private static Trade.Line line(int id, String goods, int count, long cents) {
        BigDecimal price = BigDecimal.valueOf(cents, 2);
        return new Trade.Line(id, goods, BigDecimal.valueOf(count), price, BigDecimal.valueOf(cents * count, 2));
    }
}
