package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Collection;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The method that lists stock on hand. Assumed: in order of quantityId. {@code stocks} is a live view. */
record StockQueryHandler(PagingBehaviour pages, Collection<StockQueryHandler.Stock> stocks)
        implements ApiMethodHandler {
    static final String METHOD = "erp.stockquantity.get";

    record Stock(long id, String warehouseCode, String goodsNo, BigDecimal quantity, Instant modified) {}

    @Override
    public JsonNode answer(FormPost post) {
        Request request = post.request();
        int size = pages.size(post, request.pageIndex(), request.pageSize());
        Window window = Window.of(post, "gmtModifiedStart", "gmtModifiedEnd");
        Predicate<String> warehouses = post.filter("warehouseCode");
        Predicate<String> goods = post.filter("goodsNo").and(post.filter("goodsNos"));
        Stream<ObjectNode> found = stocks.stream()
                .filter(stock -> warehouses.test(stock.warehouseCode()) && goods.test(stock.goodsNo()))
                .filter(stock -> window.holds(stock.modified()))
                .skip((long) request.pageIndex() * size)
                .limit(size)
                .map(StockQueryHandler::row);
        return pages.reply(request.pageIndex(), found, rows -> Json.object().set("goodsStockQuantity", rows));
    }

    /** A row can be selected by its time of modification, but does not show it. */
    private static ObjectNode row(Stock stock) {
        ObjectNode row = Json.object().set("quantityId", PagingBehaviour.id(stock.id()));
        return row.put("warehouseCode", stock.warehouseCode())
                .put("goodsNo", stock.goodsNo())
                .put("skuName", SkuImport.DEFAULT_NAME)
                .put("unitName", "件")
                .put("currentQuantity", stock.quantity())
                .put("useQuantity", stock.quantity())
                .put("lockedQuantity", 0)
                .put("defectiveQuanity", 0);
    }
}
