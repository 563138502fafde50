package io.bactrian.sandbox.jackyun;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The method that creates or updates SKUs by outSkuCode. Assumed: an update keeps the fields that it does not send. */
final class SkuImport implements ApiMethodHandler {
    static final String METHOD = "erp.goods.skuimportbatch";
    static final String DEFAULT_NAME = "默认规格";

    private static final int MAX_ROWS = 200;
    private static final String KEY = "outSkuCode";
    private static final String BARCODE = "skuBarcode";
    private static final List<String> REQUIRED = List.of("goodsNo", "goodsName", "unitName", KEY);

    private final Map<String, Map<String, String>> skus = new LinkedHashMap<>();
    private final Map<String, String> keysByBarcode = new HashMap<>();

    List<Map<String, String>> skus() {
        return List.copyOf(skus.values());
    }

    @Override
    public JsonNode answer(FormPost post) {
        JsonNode rows = post.content();
        if (!rows.isArray() || !rows.valueStream().allMatch(JsonNode::isObject)) {
            throw new Refusal(ErrorSubCode.UNREADABLE_CONTENT, "bizcontent解析失败");
        }
        if (rows.isEmpty() || rows.size() > MAX_ROWS) {
            throw new Refusal(ErrorSubCode.BAD_PARAMETER, "每次应导入1至" + MAX_ROWS + "条");
        }
        ArrayNode results = Json.array();
        for (JsonNode row : rows) {
            ObjectNode result = results.addObject().put(KEY, row.path(KEY).asText(""));
            try {
                upsert(row);
                result.put("success", true).putNull("subCode").putNull("errorMessage");
            } catch (Refusal refusal) {
                result.put("success", false)
                        .put("subCode", refusal.subCode().digits())
                        .put("errorMessage", refusal.text());
            }
        }
        return Envelope.success("", results, Set.of());
    }

    private void upsert(JsonNode row) {
        for (String name : REQUIRED) {
            if (row.path(name).asText("").isBlank()) {
                throw new Refusal(ErrorSubCode.BAD_PARAMETER, name + "不能为空");
            }
        }
        String key = row.path(KEY).asText();
        Map<String, String> before = skus.getOrDefault(key, Map.of());
        Map<String, String> sku = new HashMap<>(before);
        row.forEachEntry((name, value) -> sku.put(name, value.asText("")));
        if (sku.getOrDefault("skuName", "").isEmpty()) {
            sku.put("skuName", DEFAULT_NAME);
        }
        String barcode = sku.getOrDefault(BARCODE, "");
        if (!keysByBarcode.getOrDefault(barcode, key).equals(key)) {
            throw new Refusal(ErrorSubCode.BARCODE_TAKEN, "条码" + barcode + "已存在");
        }
        keysByBarcode.remove(before.getOrDefault(BARCODE, ""));
        if (!barcode.isEmpty()) {
            keysByBarcode.put(barcode, key);
        }
        skus.put(key, Map.copyOf(sku));
    }
}
