package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** The method that lists SKUs, in order of skuId. */
final class SkuSearch implements ApiMethodHandler {
    static final String METHOD = "erp-goods.goods.sku.search";

    private static final String CURSOR = "lastMaxId";

    private final PagingBehaviour pages;
    private final NavigableMap<Long, Goods> goods = new TreeMap<>();
    private final Map<Place, Integer> pagesBefore = new HashMap<>();

    /** A read has no name, so it is known by its other parameters and the last id that it was given. */
    private record Place(JsonNode parameters, String lastId) {
        static Place of(FormPost post, String lastId) {
            JsonNode sent = post.content();
            return new Place(sent instanceof ObjectNode all ? all.deepCopy().without(CURSOR) : sent, lastId);
        }
    }

    SkuSearch(PagingBehaviour pages) {
        this.pages = pages;
    }

    void put(Goods item) {
        goods.put(item.skuId(), item);
    }

    @Override
    public int page(FormPost post) {
        return pagesBefore.getOrDefault(
                Place.of(post, post.parameter(CURSOR).orElse("")), ApiMethodHandler.super.page(post));
    }

    @Override
    public JsonNode answer(FormPost post) {
        int index = post.request().pageIndex();
        int size = pages.size(post, index, post.countOr("pageSize", PagingBehaviour.DEFAULT_SIZE));
        Set<String> columns = post.list("cols");
        if (columns.isEmpty()) {
            throw new Refusal(ErrorSubCode.BAD_PARAMETER, "cols不能为空");
        }
        Window ofSku = Window.of(post, "startDateModifiedSku", "endDateModifiedSku");
        Window ofGoods = Window.of(post, "startDateModifiedGoods", "endDateModifiedGoods");
        boolean showDisabled = post.parameter("isIncludeBlockup").orElse("0").equals("1");
        Predicate<String> numbers = post.filter("goodsNos");
        boolean timed = post.request().modifiedStart().isPresent();
        long after = timed && pages.has(PagingBehaviour.Quirk.IGNORE_LAST_ID_BESIDE_TIMES) ? 0 : lastMaxId(post);
        List<Goods> found = goods.tailMap(after, false).values().stream()
                .filter(item -> (showDisabled || !item.disabled()) && numbers.test(item.goodsNo()))
                .filter(item -> ofSku.holds(item.skuModified()) && ofGoods.holds(item.productModified()))
                .skip((long) index * size)
                .limit(size)
                .toList();
        int page = page(post);
        if (!found.isEmpty()) {
            pagesBefore.put(
                    Place.of(post, Long.toString(found.get(found.size() - 1).skuId())), page + 1);
        }
        return pages.reply(page, found.stream().map(item -> row(item).retain(columns)), rows -> rows);
    }

    private static long lastMaxId(FormPost post) {
        try {
            return Long.parseLong(post.parameter(CURSOR).orElse("0"));
        } catch (NumberFormatException e) {
            throw new Refusal(ErrorSubCode.BAD_PARAMETER, "lastMaxId无效");
        }
    }

    /** Assumed: times are epoch milliseconds, as those of warehouses are. */
    private static ObjectNode row(Goods item) {
        ObjectNode row = Json.object().set("skuId", PagingBehaviour.id(item.skuId()));
        return row.put("goodsId", Long.toString(item.skuId()))
                .put("goodsNo", item.goodsNo())
                .put("goodsName", item.goodsName())
                .put("skuNo", item.goodsNo())
                .put("skuName", SkuImport.DEFAULT_NAME)
                .put("skuBarcode", item.goodsNo())
                .putNull("cateName")
                .putNull("brandName")
                .put("isBlockup", item.disabled() ? 1 : 0)
                .put("isPackageGood", 0)
                .put("gmtModified", item.skuModified().toEpochMilli())
                .put("goodsGmtModified", item.productModified().toEpochMilli());
    }
}
