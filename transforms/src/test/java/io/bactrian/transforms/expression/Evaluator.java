package io.bactrian.transforms.expression;

import io.bactrian.transforms.Fixtures;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Evaluates one expression on a record, in Shanghai. */
final class Evaluator {
    private Evaluator() {}

    static @Nullable Object value(String expression, Map<String, ?> record) {
        return Template.compile(
                        Fixtures.yaml("v: " + Json.write("${" + expression + "}"))
                                .require("v"),
                        AllowedNames.ofRecord(AllowedNames.Fields.OPTIONAL, Fixtures.SHANGHAI))
                .evaluate(EvaluationScope.of(Map.of()).with(Row.of(record)));
    }
}
