package io.bactrian.sandbox.jushuitan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Parameters;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What each read selects, and its reply's {@code data}. */
final class ReadMethods {
    private static final JushuitanPaging DOCUMENTS = new JushuitanPaging("datas", "start_ts", 50);
    private static final JushuitanPaging STOCK = new JushuitanPaging("inventorys", "ts", 100);

    private ReadMethods() {}

    static ObjectNode shipments(Parameters query, Stream<ObjectNode> rows) {
        long type = query.numberOr("date_type", 0, 0, 2);
        query.check(type != 1, "不支持的date_type");
        // Nothing is ever moved to the archive.
        Stream<ObjectNode> current = query.text("archive").equals("true") ? Stream.empty() : rows;
        ObjectNode data = DOCUMENTS.page(
                query,
                current.filter(select(query, type == 0 ? "modified" : "io_date", "io_id")
                        .and(query.sameAs("status", "shop_id", "wms_co_id"))));
        return data.put(
                "max_ts",
                data.path("datas")
                        .valueStream()
                        .mapToLong(JushuitanPaging::version)
                        .max()
                        .orElse(0));
    }

    static ObjectNode refunds(Parameters query, Stream<ObjectNode> rows) {
        // Assumed: the names of the last two fields.
        String time = List.of("modified", "created", "confirm_date").get((int) query.numberOr("date_type", 0, 0, 2));
        return DOCUMENTS.page(
                query,
                rows.filter(
                        select(query, time, "as_id").and(query.sameAs("status", "good_status", "type", "shop_id"))));
    }

    static ObjectNode otherInOut(Parameters query, Stream<ObjectNode> rows) {
        return DOCUMENTS.page(
                query, rows.filter(select(query, "modified", "io_id").and(query.sameAs("status"))));
    }

    /** A row that names a {@code wms_co_id} is listed only for that warehouse. Any other is listed for all. */
    static ObjectNode inventory(Parameters query, Stream<ObjectNode> rows) {
        query.require("page_index", "page_size");
        query.check(query.hasAny("modified_begin", "sku_ids", "ts"), "请指定修改时间、商品编码或ts");
        query.check(query.commaList("sku_ids").size() <= 100, "sku_ids最多100个");
        ObjectNode data = STOCK.page(
                query,
                rows.filter(window(query, "modified").and(query.oneOf("sku_ids", "sku_id")))
                        .filter(row -> !row.has("wms_co_id")
                                || row.path("wms_co_id").asText().equals(query.text("wms_co_id"))));
        data.path("inventorys").forEach(row -> ((ObjectNode) row).remove("wms_co_id"));
        data.remove(List.of("data_count", "page_count"));
        return query.has("ts") ? data.put("has_next", false) : data;
    }

    private static Predicate<JsonNode> select(Parameters query, String time, String key) {
        query.check(query.hasAny("modified_begin", "start_ts", "so_ids", "o_ids", key + "s"), "请指定起止时间、start_ts或单号");
        return window(query, time)
                .and(ids(query, "so_id"))
                .and(ids(query, "o_id"))
                .and(ids(query, key));
    }

    private static Predicate<JsonNode> window(Parameters query, String time) {
        return query.window("modified_begin", "modified_end", time, JushuitanPaging.LONGEST_WINDOW, query.code());
    }

    private static Predicate<JsonNode> ids(Parameters query, String field) {
        String name = field + "s";
        JsonNode ids = query.values().path(name);
        query.check(!query.has(name) || (ids.isArray() && ids.size() <= 50), name + "应为最多50项的数组");
        return Parameters.among(ids.valueStream().map(JsonNode::asText).toList(), field);
    }
}
