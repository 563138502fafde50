package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;
import java.util.Map;

/** Looks records up in a form. */
final class KingdeeLookup implements LookupSource {
    static final SettingsSchema SETTINGS = ConfigSchema.LOOKUP.needs("form");

    private final KingdeeForm form;
    private final Question question;

    KingdeeLookup(KingdeeClient client, Settings lookup, Question question) {
        this.form = new KingdeeForm(client, KingdeeOptions.form(SETTINGS.check(lookup)), question.match());
        this.question = question;
        if (!question.allNames().stream().allMatch(KingdeeForm.FIELD.asMatchPredicate())) {
            throw lookup.error("kingdee.must-name-kingdee-fields");
        }
    }

    @Override
    public Map<List<String>, List<Row>> find(List<List<String>> keys) {
        String filter = BillQuery.among(question.match(), keys);
        return question.index(form.select(question.allNames(), filter).stream());
    }
}
