package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The list that a {@code split} or an {@code each} goes through: a field, or an expression. */
final class ListSelector {
    private final Settings setting;
    private final Function<EvaluationScope, @Nullable Object> value;

    ListSelector(Settings setting, AllowedNames allowedNames) {
        this.setting = setting;
        this.value = Template.fieldOrExpression(setting, allowedNames.where(AllowedNames.Fields.REQUIRED));
    }

    /** As it is written, without the braces of an expression. */
    String name() {
        return setting.source().replaceFirst("^\\$\\{(.*)}$", "$1");
    }

    /** An absent field is an error, so that a typo cannot drop every line unseen. Null is an empty list. */
    List<?> elements(EvaluationScope scope) {
        if (!setting.source().contains("${")
                && !setting.source().contains(".")
                && Values.spelling(scope.row().fields(), setting.text()).isEmpty()) {
            throw new RecordException("step.record-no-list-mend", setting.location(), setting.text());
        }
        Object found = value.apply(scope);
        return Values.asList(found == null ? List.of() : found)
                .orElseThrow(() -> new RecordException("step.not-list", setting.location(), Values.describe(found)));
    }
}
