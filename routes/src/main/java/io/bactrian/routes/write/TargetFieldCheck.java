package io.bactrian.routes.write;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.UnknownField;
import io.bactrian.routes.config.MappedFieldNames;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.FileLocation;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps from a target the records with a name that it would ignore. */
final class TargetFieldCheck {
    private TargetFieldCheck() {}

    /**
     * @return the rejections of records whose own data has such a name
     * @throws ConfigException if the scenario gives the name, since every record would then have it
     */
    static Map<PendingWrite, Outcome> check(TargetContext context, List<PendingWrite> writes) {
        Scenario.Output output = context.output();
        Map<PendingWrite, Outcome> rejected = new LinkedHashMap<>();
        if (writes.get(0).isWithdrawal()) {
            return rejected;
        }
        // With no map, a source that is read gives the names, as a query's columns do.
        Optional<FileLocation> otherwise = Optional.of(output.location())
                .filter(any ->
                        !context.scenario().isPushed() && !output.allSteps().fixesFields());
        ConfigErrors faults = new ConfigErrors();
        for (PendingWrite write : writes) {
            for (UnknownField field :
                    context.session().unknownIn(write.content().row())) {
                new MappedFieldNames(output.allSteps())
                        .locate(field.path())
                        .or(() -> otherwise)
                        .ifPresentOrElse(
                                line -> faults.add(line.error(field.message())),
                                () -> rejected.putIfAbsent(write, new Outcome.Rejected(field.message(), false)));
            }
            faults.throwIfAny();
        }
        return rejected;
    }
}
