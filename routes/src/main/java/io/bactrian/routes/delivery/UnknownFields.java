package io.bactrian.routes.delivery;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.UnknownField;
import io.bactrian.routes.project.MappedFields;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.settings.Faults;
import io.bactrian.transforms.settings.Location;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps from a target the records with a name that it would ignore. */
final class UnknownFields {
    private UnknownFields() {}

    /**
     * @return the rejections of records whose own data has such a name
     * @throws ConfigException if the scenario gives the name, since every record would then have it
     */
    static Map<Parcel, Outcome> check(Desk desk, List<Parcel> parcels) {
        Scenario.Output output = desk.output();
        Map<Parcel, Outcome> rejected = new LinkedHashMap<>();
        if (parcels.get(0).isWithdrawal()) {
            return rejected;
        }
        // With no map, a source that is read gives the names, as a query's columns do.
        Optional<Location> otherwise = Optional.of(output.location())
                .filter(any -> !desk.scenario().isPushed() && !output.allSteps().fixesFields());
        Faults faults = new Faults();
        for (Parcel parcel : parcels) {
            for (UnknownField field : desk.session().unknownIn(parcel.content().row())) {
                new MappedFields(output.allSteps())
                        .locate(field.path())
                        .or(() -> otherwise)
                        .ifPresentOrElse(
                                line -> faults.add(line.error(field.message())),
                                () -> rejected.putIfAbsent(parcel, new Outcome.Rejected(field.message(), false)));
            }
            faults.throwIfAny();
        }
        return rejected;
    }
}
