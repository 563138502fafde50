package io.bactrian.app.importer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings that Qeasy keeps among the fields of a Kingdee request. */
final class KingdeeCallTranslator {
    private KingdeeCallTranslator() {}

    static void placeForm(String side, QeasyMetadata metadata, Map<String, Object> settings, ImportProblems notes) {
        metadata.fields().stream()
                .filter(field -> field.is("FormId") && field.value().matches("\\w+"))
                .findFirst()
                .ifPresentOrElse(
                        field -> settings.put("form", field.value()),
                        () -> notes.refuse("qeasy.metadata-no-constant-formid", side));
    }

    /** @return the fields of the record */
    static Map<String, Object> save(QeasyMetadata metadata, QeasyFieldScope scope, Map<String, Object> settings) {
        ImportProblems notes = scope.notes();
        if (!metadata.api().matches("(?i)(batch)?save")) {
            notes.refuse("qeasy.target-kingdee-no-counterpart", metadata.api());
        }
        placeForm("target", metadata, settings, notes);
        List<QeasyField> model = QeasyField.all(metadata.get("request")).stream()
                .filter(field -> !field.is("FormId", "Operation", "IsAutoSubmitAndAudit", "IsVerifyBaseDataField"))
                .toList();
        Map<String, Object> fields = new FieldMappingTranslator(scope, "qeasy.target-field", false).of(model);
        Stream.of("FBillNo", "FNumber")
                .flatMap(key -> fields.keySet().stream().filter(key::equalsIgnoreCase))
                .findFirst()
                .ifPresentOrElse(
                        key -> settings.put("key", key), () -> notes.refuse("qeasy.target-neither-fbillno-nor"));
        List<QeasyField> others = new ArrayList<>(metadata.fields());
        others.removeAll(model);
        options(others, settings, notes);
        return fields;
    }

    private static void options(List<QeasyField> fields, Map<String, Object> settings, ImportProblems notes) {
        List<QeasyField> passed = new ArrayList<>();
        for (QeasyField field : fields) {
            if (field.is("IsAutoSubmitAndAudit") && field.value().matches("(?i)true|false|1|0|")) {
                settings.put("audit", field.value().matches("(?i)true|1"));
            } else if (field.is("IsAutoSubmitAndAudit", "Model")
                    || field.value().matches("(?s)_.*|.*\\{.*")
                    || (field.is("Operation") && !field.value().matches("(?i)(batch)?save|"))) {
                notes.refuse("qeasy.target-option-no-counterpart", field.describe());
            } else if (!field.is("FormId", "Operation")) {
                passed.add(field);
            }
        }
        QeasyFieldScope nothing = new QeasyFieldScope(notes, QeasyVariables.SOURCE, path -> {
            throw new UntranslatableException("qeasy.option-cannot-read-record");
        });
        Map<String, Object> options = new FieldMappingTranslator(nothing, "qeasy.target-option", false).of(passed);
        // Bactrian asks for this anyway.
        options.remove("IsVerifyBaseDataField", true);
        if (!options.isEmpty()) {
            settings.put("options", options);
        }
    }
}
