package io.bactrian.routes.plan;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.Window;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectCheck;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.TimeWindowRule;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** What is checked before copies are promoted. */
public final class PromotionCheck {
    /** The run that follows the promotion has an option for these. */
    private static final List<String> CURED_BY_A_RUN = List.of(
            "delivery.target-now-ledger-remembers",
            "delivery.source-key-changed",
            "delivery.key-would-now",
            "delivery.split-or-group-changed",
            "delivery.wrote-target-file-gone",
            "delivery.sent-same-source-target",
            "delivery.table-empty-although-ledger");

    private static final Message REFUSED = Message.of("promote.nothing-was-promoted");

    private PromotionCheck() {}

    /** Also of other scenarios, which may name one that is taken out. */
    public static void refuseNewFaults(Project before, Project after) {
        List<Message> faults = new ArrayList<>(new ProjectCheck(after).faults());
        faults.removeAll(new ProjectCheck(before).faults());
        if (!faults.isEmpty()) {
            faults.add(REFUSED);
            throw new ConfigException(faults);
        }
    }

    /**
     * The plan of the last few days. An outage does not keep a cure from going live, but a file that does not suit its systems is
     * refused. An undo is never refused.
     *
     * @param planner makes the plan from a time on
     */
    public static Optional<ChangePlan> plan(
            Scenario scenario,
            boolean undo,
            Function<Optional<Instant>, ChangePlan> planner,
            Consumer<Message> notices) {
        TimeWindowRule window = scenario.input().window();
        Window days = scenario.timing().recheck().lastDays(window, window.endAt(Instant.now()));
        if (scenario.isPushed() || days.start().equals(days.end())) {
            return Optional.empty();
        }
        try {
            return Optional.of(planner.apply(Optional.of(days.start()).filter(any -> scenario.isIncremental())));
        } catch (ConfigException | FatalFailure | TransientFailure e) {
            if (e instanceof ConfigException && !undo && CURED_BY_A_RUN.stream().noneMatch(e.message()::has)) {
                throw new ConfigException(List.of(e.message(), REFUSED));
            }
            notices.accept(Message.of("promote.no-plan", scenario.name(), e.message()));
            return Optional.empty();
        }
    }
}
