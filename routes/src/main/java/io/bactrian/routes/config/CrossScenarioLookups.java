package io.bactrian.routes.config;

import io.bactrian.connectors.Target;
import io.bactrian.routes.lookup.DeliveredRecordsLookup;
import io.bactrian.routes.lookup.DeliveredRecordsLookup.LookedUpScenario;
import io.bactrian.routes.lookup.DeliveredTable;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.TimeZoneConverter;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.KeyExtractor;
import io.bactrian.transforms.steps.LookupSource;
import java.util.Optional;
import java.util.function.Predicate;

/** How a project's scenarios look in each other's deliveries. */
record CrossScenarioLookups(Project project) {
    LookupSource lookupSource(String owner, Settings reference, LookupSource.Question question) {
        LookupSource lookupSource =
                new DeliveredRecordsLookup(reference, question, project::deliveries, () -> lookedUp(reference.text()));
        if (!owner.equals(reference.text())) {
            return lookupSource;
        }
        // A scenario that looks in itself must see what this run has delivered so far.
        return keys -> {
            try {
                return lookupSource.find(keys);
            } finally {
                lookupSource.release();
            }
        };
    }

    private LookedUpScenario lookedUp(String name) {
        try {
            Scenario scenario = project.scenario(name);
            Target target = scenario.outputs().get(0).target();
            Optional<KeyExtractor> sourceKey =
                    scenario.reshaping().isEmpty() ? scenario.input().key() : Optional.empty();
            Predicate<String> isKey =
                    field -> target.spec().keyFields().stream().limit(1).anyMatch(field::equalsIgnoreCase)
                            || (sourceKey.isPresent() && sourceKey.get().isField(field));
            boolean hasSteps = scenario.reshaping().isPresent()
                    || !scenario.steps().labels().isEmpty();
            return new LookedUpScenario(
                    isKey,
                    DeliveredTable.of(scenario),
                    hasSteps,
                    scenario.replaces(),
                    copy -> inProjectZone(copy, scenario));
        } catch (ConfigException e) {
            return LookedUpScenario.UNKNOWN;
        }
    }

    /** The ledger has each side as that system wrote it, or was sent it. The parts of a record were made by steps. */
    private static RecordSnapshot inProjectZone(RecordSnapshot copy, Scenario scenario) {
        TimeZoneConverter fromSource = scenario.input().connection().zone().inward();
        TimeZoneConverter fromTarget =
                scenario.outputs().get(0).connection().zone().inward();
        return new RecordSnapshot(
                scenario.reshaping().isPresent()
                        ? copy.source()
                        : fromSource.apply(copy.newestSource()).fields(),
                copy.rows().stream().map(row -> fromTarget.apply(row).fields()).toList(),
                fromTarget.applyToValue(copy.result()),
                null,
                null);
    }

    boolean isLookedIn(String name) {
        return project.scenarioNames().stream().anyMatch(other -> {
            try {
                return ScenarioCopy.lookups(project.settingsOf(other))
                        .anyMatch(lookup ->
                                lookup.find("scenario").map(Settings::text).equals(Optional.of(name)));
            } catch (ConfigException mayDoSoOnceMended) {
                return true;
            }
        });
    }
}
