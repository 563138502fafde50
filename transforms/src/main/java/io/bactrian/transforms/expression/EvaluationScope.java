package io.bactrian.transforms.expression;

import io.bactrian.transforms.data.Row;
import java.util.Map;

/** What an expression sees while it runs: the record, and the values of its {@link AllowedNames}'s variables. */
public record EvaluationScope(Row row, Map<String, ?> variables, FieldUsage usage) {
    public static EvaluationScope of(Map<String, ?> variables) {
        return new EvaluationScope(new Row(Map.of()), variables, new FieldUsage());
    }

    public EvaluationScope with(Row other) {
        return new EvaluationScope(other, variables, usage);
    }

    EvaluationScope withAbsentUnknown() {
        return new EvaluationScope(
                row, variables, new FieldUsage(name -> !row.fields().containsKey(name.split("\\.", 2)[0])));
    }
}
