package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The scenario's {@code target}, and the steps that make its record. */
record TargetTranslator(Map<String, Object> settings, List<Object> steps) {
    static TargetTranslator of(QeasyMetadata metadata, QeasyFieldScope scope) {
        ImportProblems notes = scope.notes();
        metadata.checkKeys("target", "EXECUTE", notes, "operation", "groupCalculate");
        QeasyMetadata.Vendor vendor = metadata.vendor();
        Map<String, Object> settings = YamlWriter.mapping("connection", vendor.connection());
        Map<String, Object> fields = vendor == QeasyMetadata.Vendor.KINGDEE
                ? KingdeeCallTranslator.save(metadata, scope, settings)
                : new FieldMappingTranslator(scope, "qeasy.target-field", true).of(metadata.fields());
        if (vendor == QeasyMetadata.Vendor.HTTP) {
            HttpCallTranslator.place(metadata, settings, notes);
            notes.warn("qeasy.target-no-key-add");
        } else if (vendor == QeasyMetadata.Vendor.JACKYUN) {
            settings.put("method", metadata.api());
            notes.refuse("qeasy.target-writing-jackyun-not");
        }
        if (fields.isEmpty()) {
            notes.refuse("qeasy.target-no-field-mapped");
        }
        notes.attempt(Message.text("operation " + metadata.get("operation")), () -> batch(metadata, settings, notes));
        return new TargetTranslator(settings, scope.stepsTo(fields));
    }

    private static void batch(QeasyMetadata metadata, Map<String, Object> settings, ImportProblems notes) {
        JsonNode operation = metadata.get("operation");
        String method = operation.path("method").asText("");
        if (QeasyMetadata.given(operation) && !method.matches("batchArraySave|merge")) {
            throw new UntranslatableException("qeasy.method-neither-batcharraysave-nor");
        }
        Set<String> known = method.equals("merge")
                ? Set.of("method", "rows", "rowsKey", "field", "header", "body", "bodyName")
                : Set.of("method", "rows", "rowsKey");
        notes.refuseOtherKeys(Message.text("operation"), operation, known);
        if (QeasyMetadata.given(operation.path("rows"))) {
            settings.put("batch", QeasyMetadata.count(operation.path("rows").asText()));
        }
        if (metadata.vendor() == QeasyMetadata.Vendor.HTTP
                && (method.equals("batchArraySave") || settings.containsKey("batch"))) {
            String rowsKey = operation.path("rowsKey").asText("");
            if (rowsKey.isEmpty() || QeasyMetadata.given(metadata.get("otherRequest"))) {
                throw new UntranslatableException("qeasy.shape-batch-not-certain");
            }
            settings.put("body", Map.of(rowsKey, "${records}"));
        }
    }
}
