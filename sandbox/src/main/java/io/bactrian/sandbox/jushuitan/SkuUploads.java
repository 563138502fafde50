package io.bactrian.sandbox.jushuitan;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.ApiRefusal;
import io.bactrian.sandbox.wire.Json;
import io.bactrian.sandbox.wire.Parameters;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;

/** The two calls that upsert {@code skus}. In both, rows fail under code 0. */
record SkuUploads(List<ObjectNode> skus, Predicate<JsonNode> refused) {
    /** The old call reports on every row. */
    JsonNode upload(Parameters biz) {
        ArrayNode results = Json.array();
        for (ObjectNode item : biz.objects(biz.values().path("items"), 200)) {
            Optional<String> error = upsert(item, "sku_id", "i_id", "name");
            results.addObject()
                    .put("sku_id", item.path("sku_id").asText())
                    .put("is_success", error.isEmpty())
                    .put("msg", error.orElse("成功"));
        }
        return Json.object().set("datas", results);
    }

    /** Its successor lists only the rows that failed. */
    JsonNode batchUpload(Parameters biz) {
        ArrayNode failed = Json.array();
        for (ObjectNode item : biz.objects(biz.values().path("items"), 500)) {
            upsert(item, "sku_id", "i_id")
                    .ifPresent(error -> failed.addObject()
                            .put("sku_id", item.path("sku_id").asText())
                            .put("message", error));
        }
        return failed;
    }

    /** Gives the error, if any. An empty value overwrites, and an omitted field stays. */
    private Optional<String> upsert(ObjectNode item, String... required) {
        Parameters sent = new Parameters(item, RefusalCodes.BUSINESS_REFUSAL);
        try {
            sent.require(required);
            sent.check(!refused.test(item), "商品资料不正确");
            skus.stream()
                    .filter(sent.sameAs("sku_id"))
                    .findFirst()
                    .ifPresentOrElse(sku -> sku.setAll(item), () -> skus.add(item));
            return Optional.empty();
        } catch (ApiRefusal refusal) {
            return Optional.of(refusal.text());
        }
    }
}
