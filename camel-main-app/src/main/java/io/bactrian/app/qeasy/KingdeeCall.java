package io.bactrian.app.qeasy;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The settings that Qeasy keeps among the fields of a Kingdee request. */
final class KingdeeCall {
    private KingdeeCall() {}

    static void placeForm(String side, Metadata metadata, Map<String, Object> settings, Notes notes) {
        metadata.fields().stream()
                .filter(field -> field.is("FormId") && field.value().matches("\\w+"))
                .findFirst()
                .ifPresentOrElse(
                        field -> settings.put("form", field.value()),
                        () -> notes.refuse(Message.of("qeasy.metadata-no-constant-formid", side)));
    }

    /** @return the fields of the record */
    static Map<String, Object> save(Metadata metadata, Reach reach, Map<String, Object> settings) {
        Notes notes = reach.notes();
        if (!metadata.api().matches("(?i)(batch)?save")) {
            notes.refuse(Message.of("qeasy.target-kingdee-no-counterpart", metadata.api()));
        }
        placeForm("target", metadata, settings, notes);
        List<Field> model = Field.all(metadata.get("request")).stream()
                .filter(field -> !field.is("FormId", "Operation", "IsAutoSubmitAndAudit", "IsVerifyBaseDataField"))
                .toList();
        Map<String, Object> fields =
                new Mapping(reach, Message.text(Message.of("qeasy.target-field"), " "), false).of(model);
        Stream.of("FBillNo", "FNumber")
                .flatMap(key -> fields.keySet().stream().filter(key::equalsIgnoreCase))
                .findFirst()
                .ifPresentOrElse(
                        key -> settings.put("key", key),
                        () -> notes.refuse(Message.of("qeasy.target-neither-fbillno-nor")));
        options(
                metadata.fields().stream()
                        .filter(field -> !model.contains(field))
                        .toList(),
                settings,
                notes);
        return fields;
    }

    private static void options(List<Field> fields, Map<String, Object> settings, Notes notes) {
        List<Field> passed = new ArrayList<>();
        for (Field field : fields) {
            if (field.is("IsAutoSubmitAndAudit") && field.value().matches("(?i)true|false|1|0|")) {
                settings.put("audit", field.value().matches("(?i)true|1"));
            } else if (field.is("IsAutoSubmitAndAudit", "Model")
                    || field.value().matches("(?s)_.*|.*\\{.*")
                    || (field.is("Operation") && !field.value().matches("(?i)(batch)?save|"))) {
                notes.refuse(Message.of("qeasy.target-option-no-counterpart", field.describe()));
            } else if (!field.is("FormId", "Operation")) {
                passed.add(field);
            }
        }
        Reach nothing = new Reach(notes, Variables.SOURCE, path -> {
            throw new Untranslatable(Message.of("qeasy.option-cannot-read-record"));
        });
        Map<String, Object> options =
                new Mapping(nothing, Message.text(Message.of("qeasy.target-option"), " "), false).of(passed);
        // Bactrian asks for this anyway.
        options.remove("IsVerifyBaseDataField", true);
        if (!options.isEmpty()) {
            settings.put("options", options);
        }
    }
}
