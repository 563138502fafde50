package io.bactrian.connectors.kingdee;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.connectors.Grammar;
import io.bactrian.connectors.TargetSettings;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The settings of a Kingdee target.
 *
 * @param options passed to BatchSave
 * @param allocate the numbers of the organisations that get a copy
 */
record Choices(
        String form,
        List<String> keyFields,
        boolean audit,
        int batchSize,
        ObjectNode options,
        Set<String> overwrite,
        List<String> allocate,
        String withdraw) {
    static final Section SETTINGS = Grammar.TARGET
            .needs("form", "key")
            .flags("audit")
            .choices("overwrite", Bills.AUDITED, Bills.EDITED, Bills.FOREIGN)
            .and("allocate", "batch", "options");

    static final int DEFAULT_BATCH = 20;
    static final int MAX_BATCH = 500;

    static Choices of(Settings target, ZoneId zone) {
        SETTINGS.check(target);
        Choices choices = new Choices(
                form(target),
                fields(target.require("key")),
                TargetSettings.flag(target, "audit"),
                TargetSettings.batchSize(target, DEFAULT_BATCH, MAX_BATCH),
                target.find("options").map(options -> options(options, zone)).orElseGet(Json.MAPPER::createObjectNode),
                items(target, "overwrite")
                        .map(word -> word.oneOf(Bills.AUDITED, Bills.EDITED, Bills.FOREIGN))
                        .collect(Collectors.toSet()),
                items(target, "allocate").map(Settings::text).toList(),
                TargetSettings.withdraw(target));
        boolean bill = KingdeeForm.isBill(choices.form, choices.keyFields);
        if (!choices.allocate.isEmpty() && (bill || !choices.audit)) {
            throw target.require("allocate").error(Message.of("kingdee.master-data-needs-audit"));
        }
        if (!bill && !choices.overwrite.isEmpty()) {
            throw target.require("overwrite").error(Message.of("kingdee.bills-master-data-always"));
        }
        if (bill && choices.forbids()) {
            throw target.require("withdraw").error(Message.of("kingdee.can-report-delete-bill"));
        }
        return choices;
    }

    boolean forbids() {
        return withdraw.equals("forbid");
    }

    private static Stream<Settings> items(Settings owner, String name) {
        return owner.find(name).stream().flatMap(given -> given.items().stream());
    }

    static String form(Settings owner) {
        Settings form = owner.require("form");
        if (!KingdeeForm.FORM_ID.matcher(form.source()).matches()) {
            throw form.error(Message.of("kingdee.must-form-id-such"));
        }
        return form.source();
    }

    /** A list, or names between commas as Kingdee's own FieldKeys has them. */
    static List<String> fields(Settings setting) {
        List<String> names = setting.items().stream()
                .flatMap(item -> Stream.of(item.source().split("[,，]")))
                .map(String::strip)
                .toList();
        if (names.isEmpty() || !names.stream().allMatch(KingdeeForm.FIELD.asMatchPredicate())) {
            throw setting.error(Message.of("kingdee.must-field-name-such"));
        }
        return names;
    }

    private static ObjectNode options(Settings options, ZoneId zone) {
        Vocabulary constants = new Vocabulary(Set.of(), Vocabulary.Fields.NONE, zone);
        ObjectNode values = Json.MAPPER.createObjectNode();
        options.entries().forEach((name, value) -> {
            if (name.equalsIgnoreCase("Model")) {
                throw value.error(Message.of("kingdee.made-mapped-records-delete"));
            }
            values.set(
                    name,
                    Json.MAPPER.valueToTree(Template.compile(value, constants).evaluate(Scope.of(Map.of()))));
        });
        return values;
    }
}
