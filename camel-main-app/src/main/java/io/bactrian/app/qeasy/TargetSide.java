package io.bactrian.app.qeasy;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The scenario's {@code target}, and the steps that make its record. */
record TargetSide(Map<String, Object> settings, List<Object> steps) {
    static TargetSide of(Metadata metadata, Reach reach) {
        Notes notes = reach.notes();
        metadata.checkKeys("target", "EXECUTE", notes, "operation", "groupCalculate");
        Map<String, Object> settings =
                YamlText.mapping("connection", metadata.vendor().connection());
        Map<String, Object> fields = metadata.vendor() == Metadata.Vendor.KINGDEE
                ? KingdeeCall.save(metadata, reach, settings)
                : new Mapping(reach, Message.text(Message.of("qeasy.target-field"), " "), true).of(metadata.fields());
        if (metadata.vendor() == Metadata.Vendor.HTTP) {
            HttpCall.place(metadata, settings, notes);
            notes.warn(Message.of("qeasy.target-no-key-add"));
        } else if (metadata.vendor() == Metadata.Vendor.JACKYUN) {
            settings.put("method", metadata.api());
            notes.refuse(Message.of("qeasy.target-writing-jackyun-not"));
        }
        if (fields.isEmpty()) {
            notes.refuse(Message.of("qeasy.target-no-field-mapped"));
        }
        notes.attempt(Message.text("operation " + metadata.get("operation")), () -> batch(metadata, settings, notes));
        return new TargetSide(settings, reach.stepsTo(fields));
    }

    private static void batch(Metadata metadata, Map<String, Object> settings, Notes notes) {
        JsonNode operation = metadata.get("operation");
        String method = operation.path("method").asText("");
        if (Metadata.given(operation) && !method.matches("batchArraySave|merge")) {
            throw new Untranslatable(Message.of("qeasy.method-neither-batcharraysave-nor"));
        }
        notes.refuseOtherKeys(
                Message.text("operation"),
                operation,
                method.equals("merge")
                        ? Set.of("method", "rows", "rowsKey", "field", "header", "body", "bodyName")
                        : Set.of("method", "rows", "rowsKey"));
        if (Metadata.given(operation.path("rows"))) {
            settings.put("batch", Metadata.count(operation.path("rows").asText()));
        }
        if (metadata.vendor() == Metadata.Vendor.HTTP
                && (method.equals("batchArraySave") || settings.containsKey("batch"))) {
            String rowsKey = operation.path("rowsKey").asText("");
            if (rowsKey.isEmpty() || Metadata.given(metadata.get("otherRequest"))) {
                throw new Untranslatable(Message.of("qeasy.shape-batch-not-certain"));
            }
            settings.put("body", Map.of(rowsKey, "${records}"));
        }
    }
}
