package io.bactrian.routes.config;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.GroupStep;
import java.util.List;

/** Refuses a scenario whose parts are each sound, and together could lose or double records. */
final class ScenarioValidator {
    private ScenarioValidator() {}

    static void checkTogether(Scenario scenario, Settings file) {
        boolean incremental = scenario.isIncremental();
        for (Scenario.Output output : scenario.outputs()) {
            boolean replaces = output.spec().has(TargetSpec.Feature.REPLACES);
            if (replaces && scenario.outputs().size() > 1) {
                throw output.location().error("project.target-replace-cannot-one");
            }
            if (replaces && (incremental || scenario.isPushed())) {
                Message last = incremental ? Message.of("project.window") : Message.of("project.message");
                throw output.location().error("project.replace-would-keep-only", last);
            }
        }
        if (incremental && scenario.isKeyless()) {
            throw file.require("source").error("project.needs-key-since-windows");
        }
        if (scenario.isPushed() && scenario.timing().schedule().isPresent()) {
            throw file.require("schedule").error("project.does-nothing-here-since");
        }
    }

    static void checkGroups(Scenario scenario) {
        List<GroupStep> groups = scenario.groups();
        for (int place = 0; place < groups.size(); place++) {
            FileLocation at = groups.get(place).location();
            if (scenario.isPushed()) {
                throw at.error("project.group-needs-source-read");
            }
            if (place > 0
                    && !groups.get(place - 1).by().containsAll(groups.get(place).by())) {
                throw at.error("project.later-group-must-some");
            }
            if (scenario.isIncremental()
                    && !scenario.input().window().wholeDays()
                    && groups.stream().noneMatch(GroupStep::isComplete)) {
                throw at.error("project.window-could-cut-group");
            }
        }
    }
}
