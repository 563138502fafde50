package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.jackyun.PagingBehaviour.Quirk;
import io.bactrian.sandbox.wire.Json;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The method that lists warehouses. {@code warehouses} is a live view. */
record WarehouseQueryHandler(PagingBehaviour pages, Collection<Warehouse> warehouses) implements ApiMethodHandler {
    static final String METHOD = "erp.warehouse.get";

    @Override
    public JsonNode answer(FormPost post) {
        int page = post.request().pageIndex();
        int size = pages.size(post, page, post.request().pageSize());
        List<Warehouse> selected = select(post);
        int index = pages.has(Quirk.IGNORE_PAGE_INDEX) ? 0 : page;
        if (pages.has(Quirk.REPEAT_LAST_PAGE)) {
            index = Math.min(index, Math.max(selected.size() - 1, 0) / size);
        }
        Stream<Warehouse> found = selected.stream().skip((long) index * size).limit(size);
        return pages.reply(
                page,
                found.map(WarehouseQueryHandler::row),
                rows -> Json.object().set("warehouseInfo", rows));
    }

    private List<Warehouse> select(FormPost post) {
        Window window = Window.of(post, "gmtModifiedStart", "gmtModifiedEnd");
        boolean showHidden = post.parameter("includeDeleteAndBlockup").equals(Optional.of("1"));
        Comparator<Warehouse> byId = Comparator.comparingLong(Warehouse::id);
        Comparator<Warehouse> byModified = Comparator.comparing(Warehouse::modified);
        return warehouses.stream()
                .filter(warehouse -> showHidden || !(warehouse.disabled() || warehouse.deleted()))
                .filter(warehouse -> matches(post, "code", warehouse.code()) && matches(post, "name", warehouse.name()))
                .filter(warehouse -> within(warehouse.modified(), window.start(), window.end()))
                .sorted(pages.has(Quirk.ORDER_BY_MODIFIED) ? byModified.thenComparing(byId) : byId)
                .toList();
    }

    private static boolean matches(FormPost post, String parameter, String value) {
        return post.parameter(parameter).map(value::equals).orElse(true);
    }

    private boolean within(Instant time, Instant start, Instant end) {
        return pages.has(Quirk.EXCLUSIVE_WINDOW_ENDS)
                ? time.isAfter(start) && time.isBefore(end)
                : !time.isBefore(start) && !time.isAfter(end);
    }

    private static ObjectNode row(Warehouse warehouse) {
        ObjectNode row = Json.object().set("warehouseId", PagingBehaviour.id(warehouse.id()));
        return row.put("warehouseCode", warehouse.code())
                .put("warehouseName", warehouse.name())
                .put("warehouseTypeCode", "1")
                .put("warehouseCompanyName", "示例公司")
                .put("address", "")
                .put("linkMan", "")
                .put("tel", "")
                .put("isBlockup", warehouse.disabled() ? 1 : 0)
                .put("isDelete", warehouse.deleted() ? "1" : "0")
                .put("isNegativeStock", "1")
                .put("gmtCreate", "1529489773000")
                .put("gmtModified", Long.toString(warehouse.modified().toEpochMilli()));
    }
}
