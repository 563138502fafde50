package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import java.util.function.UnaryOperator;

/** Opens what a step's settings describe, wherever that needs more than the settings themselves. */
public interface StepResourceFactory {
    StepResourceFactory NONE = (lookup, question) -> {
        throw lookup.error("step.needs-one-connection-scenario");
    };

    LookupSource lookupSource(Settings lookup, LookupSource.Question question);

    default UnaryOperator<Row> processor(Settings uri) {
        throw uri.error("step.must-camel-uri-such");
    }
}
