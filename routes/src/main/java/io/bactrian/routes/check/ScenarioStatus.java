package io.bactrian.routes.check;

import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.ledger.UnresolvedTargetProblems;
import io.bactrian.routes.alert.IncidentAlerter;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.Recheck;
import io.bactrian.routes.schedule.ScenarioDependencies;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How a scenario stands, by its file and the ledger.
 *
 * @param scenario absent if its file is broken or gone
 * @param advice what a person should know or do
 */
public record ScenarioStatus(
        String name,
        Optional<Scenario> scenario,
        Health health,
        Optional<RunSummary> lastRun,
        Optional<Instant> watermark,
        long dead,
        long findings,
        long backlog,
        List<Message> advice) {
    public enum Health {
        OK,
        NEVER_RUN,
        RUNNING,
        PAUSED,
        DEAD_LETTERS,
        HELD,
        DOUBLED,
        DIFFERS,
        NOT_PROMOTED,
        INTERRUPTED,
        FAILED,
        TARGET_CHANGED,
        BROKEN,
        NO_FILE
    }

    /** With any file that is not promoted yet, and any scenario whose file is gone while calls wait for it. */
    public static List<ScenarioStatus> ofAll(Project project, Ledger ledger) {
        List<String> names = project.scenarioNames();
        return Stream.of(
                        names.stream().map(name -> of(name, project, ledger)),
                        project.promoted().stream()
                                .flatMap(copies -> copies.written().scenarioNames().stream()
                                        .filter(name -> !names.contains(name))
                                        .map(name -> notRunning(
                                                name,
                                                Health.NOT_PROMOTED,
                                                0,
                                                copies.notice(name).orElseThrow()))),
                        ledger.inbox().backlogs().entrySet().stream()
                                .filter(waiting -> !names.contains(waiting.getKey()))
                                .map(waiting -> notRunning(
                                        waiting.getKey(),
                                        Health.NO_FILE,
                                        waiting.getValue(),
                                        IncidentAlerter.orphanedCalls(waiting.getKey(), waiting.getValue()))))
                .flatMap(some -> some)
                .toList();
    }

    private static ScenarioStatus notRunning(String name, Health health, long calls, Message advice) {
        return new ScenarioStatus(
                name, Optional.empty(), health, Optional.empty(), Optional.empty(), 0, 0, calls, List.of(advice));
    }

    public static ScenarioStatus of(String name, Project project, Ledger ledger) {
        Optional<RunSummary> last = ledger.history().lastRun(name);
        Optional<ScenarioState> state = ledger.history().state(name);
        long dead = ledger.deadLetters().countOpen(name);
        long backlog = ledger.inbox().backlog(name);
        ConfigErrors faults = new ConfigErrors();
        Optional<Scenario> scenario = faults.attempt(() -> project.scenario(name));
        List<Message> advice = new ArrayList<>(faults.all());
        last.flatMap(RunSummary::error).ifPresent(advice::add);
        UnresolvedTargetProblems outstanding = ledger.outstanding(name);
        advice.addAll(outstanding.describe(project.folder().command("run", name) + " --yes"));
        Health health = health(last, dead, outstanding);
        if (ledger.ticks().isPaused(name)) {
            if (health == Health.FAILED || health == Health.HELD || health == Health.DOUBLED) {
                advice.add(Message.of("check.is-paused"));
            } else {
                health = Health.PAUSED;
            }
        }
        long findings = ledger.findings().countOpen(name);
        if (findings > 0) {
            health = health == Health.OK || health == Health.DEAD_LETTERS || health == Health.NEVER_RUN
                    ? Health.DIFFERS
                    : health;
            advice.add(Message.of(
                    "recheck.findings-are-open", findings, project.folder().command("findings list", name)));
        }
        project.promoted().flatMap(copies -> copies.notice(name)).ifPresent(advice::add);
        if (scenario.isEmpty()) {
            health = Health.BROKEN;
        } else if (state.filter(known -> !scenario.get().identity().keepsTargetsOf(known.identity()))
                .isPresent()) {
            health = Health.TARGET_CHANGED;
            advice.add(Message.of("check.target-changed-since-last"));
        } else {
            backfillAdvice(scenario.get(), project, ledger).ifPresent(advice::add);
        }

        last.filter(run -> run.status() == RunSummary.Status.INTERRUPTED)
                .ifPresent(run -> advice.add(Message.of("check.last-run-cut-off")));
        scenario.filter(known ->
                        known.timing().enabled() && (known.timing().schedule().isPresent() || backlog > 0))
                .flatMap(known -> ScenarioDependencies.neverSucceeded(known, ledger))
                .ifPresent(leader -> advice.add(ScenarioDependencies.waitsFor(leader, project)));
        if (backlog > 0) {
            advice.add(Message.of("check.accepted-not-yet-written", backlog));
        }
        scenario.filter(known -> !known.timing().enabled())
                .ifPresent(any -> advice.add(Message.of("check.is-disabled")));
        ledger.rechecks().find(name).ifPresent(recheck -> advice.addAll(recheck.remarks()));
        scenario.filter(known -> known.timing().recheck().automatic())
                .flatMap(Recheck::blindSpot)
                .ifPresent(advice::add);
        return new ScenarioStatus(
                name, scenario, health, last, state.flatMap(ScenarioState::watermark), dead, findings, backlog, advice);
    }

    /** Present while some records have not been through today's steps. */
    public static Optional<Message> backfillAdvice(Scenario scenario, Project project, Ledger ledger) {
        String steps = scenario.identity().stepsDigest();
        Instant from = scenario.input().window().from();
        Optional<ScenarioState> state = ledger.history().state(scenario.name());
        String command = project.folder().command("run", scenario.name());
        return state.filter(known -> scenario.isIncremental())
                .filter(known -> !steps.equals(known.identity().stepsDigest())
                        || known.readFrom().filter(from::isBefore).isPresent())
                .map(any -> Message.of(
                        "check.steps-source-settings-changed", command, LocalDate.ofInstant(from, project.zone())));
    }

    private static Health health(Optional<RunSummary> last, long dead, UnresolvedTargetProblems outstanding) {
        if (last.filter(run -> run.status() != RunSummary.Status.DONE).isEmpty() && !outstanding.isEmpty()) {
            return outstanding.doubled().count() > 0 ? Health.DOUBLED : Health.HELD;
        }
        return last.map(run -> switch (run.status()) {
                    case RUNNING -> Health.RUNNING;
                    case FAILED -> Health.FAILED;
                    case INTERRUPTED -> Health.INTERRUPTED;
                    case DONE -> dead > 0 ? Health.DEAD_LETTERS : Health.OK;
                })
                .orElse(dead > 0 ? Health.DEAD_LETTERS : Health.NEVER_RUN);
    }
}
