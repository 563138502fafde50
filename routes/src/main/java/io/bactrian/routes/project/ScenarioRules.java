package io.bactrian.routes.project;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.transforms.settings.Location;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.Group;
import java.util.List;

/** Refuses a scenario whose parts are each sound, and together could lose or double records. */
final class ScenarioRules {
    private ScenarioRules() {}

    static void checkTogether(Scenario scenario, Settings file) {
        boolean incremental = scenario.input().origin().incremental();
        for (Scenario.Output output : scenario.outputs()) {
            if (output.spec().has(TargetSpec.Feature.REPLACES)
                    && scenario.outputs().size() > 1) {
                throw output.location()
                        .error(
                                "a target with replace cannot be one of a list; put what follows it in a scenario with 'after'");
            }
            if (output.spec().has(TargetSpec.Feature.REPLACES) && (incremental || scenario.isPushed())) {
                throw output.location()
                        .error("replace would keep only the last " + (incremental ? "window" : "message")
                                + "'s rows; use a key, or read the source whole");
            }
        }
        if (incremental && scenario.isKeyless()) {
            throw file.require("source")
                    .error("needs a 'key:', since windows overlap and the target has no key to tell a repeat by");
        }
        if (scenario.isPushed() && scenario.timing().schedule().isPresent()) {
            throw file.require("schedule")
                    .error("does nothing here, since records are written as they arrive; delete it");
        }
    }

    static void checkGroups(Scenario scenario) {
        List<Group> groups = scenario.groups();
        for (int place = 0; place < groups.size(); place++) {
            Location at = groups.get(place).location();
            if (scenario.isPushed()) {
                throw at.error(
                        "group needs a source that is read, since no call can say that a group is whole; write to a table, and group from there");
            }
            if (place > 0
                    && !groups.get(place - 1).by().containsAll(groups.get(place).by())) {
                throw at.error("a later group must be by some of the fields that the one before is by");
            }
            if (scenario.input().origin().incremental()
                    && !scenario.input().window().wholeDays()
                    && groups.stream().noneMatch(Group::isComplete)) {
                throw at.error(
                        "a window could cut a group in two; add 'align: day' to the window, or 'complete: true' here if the source sends every member whenever one changes");
            }
        }
    }
}
