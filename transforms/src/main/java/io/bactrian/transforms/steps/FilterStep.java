package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Keeps the records for which a condition is true. */
final class FilterStep implements Step {

    private final Template condition;

    FilterStep(Settings setting, AllowedNames allowedNames) {
        String source = setting.source().strip();
        if (!source.startsWith("${") || !source.endsWith("}") || source.matches("(?s)[^'\"]*}[^'\"]*\\$\\{.*")) {
            throw setting.error("step.must-one-expression-whole");
        }

        this.condition = Template.compile(setting, allowedNames.where(AllowedNames.Fields.REQUIRED));
    }

    @Override
    public List<StepRecord> apply(List<StepRecord> pieces, LookupCache lookups) {
        pieces.forEach(piece -> piece.attempt(() -> {
            if (!keeps(piece.scope())) {
                piece.drop(reason(piece.row()));
            }
        }));
        return pieces;
    }

    private Message reason(Row record) {
        String values = condition
                .fields()
                .distinct()
                .map(field -> field + " = "
                        + StringUtils.abbreviate(Json.keep(record.valueOf(field).orElse(null)), 60))
                .collect(Collectors.joining(", "));
        return Message.of(
                "step.filter-is-false",
                condition.setting().location(),
                condition.setting().source().strip(),
                values.isEmpty() ? "" : " (" + values + ")");
    }

    private boolean keeps(EvaluationScope scope) {
        Object verdict = condition.evaluate(scope);
        try {
            return Values.truth(verdict);
        } catch (RecordException e) {
            throw new RecordException(Message.text(condition.setting().location(), ": filter: ", e.reason()));
        }
    }

    @Override
    public Stream<Template> templates() {
        return Stream.of(condition);
    }
}
