package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.app.export.FileDifference;
import io.bactrian.ledger.PromotionStore;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.PromotedScenarios;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.ScenarioCopy;
import io.bactrian.routes.plan.ChangePlan;
import io.bactrian.routes.plan.PromotionCheck;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "promote",
        description = "Have the environment that --env names run the files as they are now.",
        sortOptions = false)
public final class PromoteCommand implements CommandAction {
    private record View(String status, List<String> promoted, List<PlanPrinter.View> plans) {}

    private record HistoryView(String scenario, @Nullable String at, String by, List<String> files) {}

    @Parameters(
            paramLabel = "NAME",
            arity = "0..*",
            description = "The scenarios. One whose file is gone is taken out.")
    private List<String> names = List.of();

    @Option(names = "--all", description = "Every scenario whose files differ.")
    private boolean all;

    @Option(names = "--undo", description = "Go back to the copy that ran before. The files stay as they are.")
    private boolean undo;

    @Option(names = "--history", description = "Only list the promotions, newest first.")
    private boolean history;

    @Override
    public ExitCode perform(CommandSession session) {
        if (session.folder().environment().isEmpty()) {
            throw new ConfigException("promote.needs-env");
        }
        if (history) {
            return history(session);
        }
        if (all == !names.isEmpty() || (all && undo)) {
            throw new ConfigException("promote.name-some");
        }
        boolean isFirst = !session.ledger().promotions().isUsed();
        PromotedScenarios copies = session.running().promoted().orElseThrow();
        Map<String, ScenarioCopy> next = chosen(session, copies);
        Project after = copies.with(next);
        PromotionCheck.refuseNewFaults(session.running(), after);
        List<PlanPrinter.View> plans = new ArrayList<>();
        next.forEach((name, copy) -> {
            if (copy.isEmpty()) {
                session.output().line(Message.of("promote.is-taken-out", name));
            } else {
                FileDifference.lines(name, copies.copy(name), copy)
                        .forEach(line -> session.output().line(Message.text(line)));
                plan(session, after.scenario(name)).ifPresent(plans::add);
            }
        });
        if (undo) {
            copies.undo(next.keySet(), PromotedScenarios.systemUser());
        } else {
            copies.promote(next, PromotedScenarios.systemUser());
        }
        List<String> promoted = isFirst ? session.running().scenarioNames() : List.copyOf(next.keySet());
        session.output().answer(new View("done", promoted, plans), ending(session, promoted, isFirst));
        next.keySet().stream()
                .filter(after.scenarioNames()::contains)
                .flatMap(name -> ScenarioStatus.backfillAdvice(after.scenario(name), after, session.ledger()).stream())
                .forEach(session.output()::line);
        List<String> others = copies.waiting().stream()
                .filter(name -> !next.containsKey(name))
                .toList();
        if (!others.isEmpty()) {
            session.output().line(Message.of("promote.others-wait", String.join(", ", others)));
        }
        return ExitCode.DONE;
    }

    private Map<String, ScenarioCopy> chosen(CommandSession session, PromotedScenarios copies) {
        Map<String, ScenarioCopy> next = new TreeMap<>();
        for (String typed : all ? copies.waiting() : names) {
            String name = session.ledger().promotions().current(typed).isPresent()
                    ? typed
                    : session.project().scenarioName(typed);
            if (undo) {
                next.put(
                        name,
                        copies.before(name).orElseThrow(() -> new ConfigException("promote.nothing-to-undo", name)));
            } else if (!copies.today(name).equals(copies.copy(name))) {
                next.put(name, copies.today(name));
            }
        }
        return next;
    }

    private Optional<PlanPrinter.View> plan(CommandSession session, Scenario scenario) {
        Optional<ChangePlan> plan = PromotionCheck.plan(
                scenario,
                undo,
                from -> PlanCommand.plan(session, scenario, from, Optional.empty()),
                session.output()::aside);
        plan.ifPresent(made -> PlanPrinter.lines(scenario, made, session).forEach(session.output()::line));
        return plan.map(made -> PlanPrinter.json(scenario, made, session));
    }

    private Message ending(CommandSession session, List<String> promoted, boolean isFirst) {
        String environment = session.folder().environment().orElseThrow();
        if (isFirst) {
            return Message.of("promote.first-use", environment, promoted.size());
        }
        if (promoted.isEmpty()) {
            return Message.of("promote.nothing-differs", environment);
        }
        return undo
                ? Message.of("promote.undone", environment, String.join(", ", promoted))
                : Message.of(
                        "promote.done",
                        environment,
                        String.join(", ", promoted),
                        session.command("promote --undo", promoted.size() == 1 ? promoted.get(0) : "NAME"));
    }

    private ExitCode history(CommandSession session) {
        PromotionStore store = session.ledger().promotions();
        List<PromotionStore.Promotion> promotions = (names.isEmpty() ? store.scenarios() : names)
                .stream()
                        .flatMap(typed -> store
                                .history(
                                        store.current(typed).isPresent()
                                                ? typed
                                                : session.project().scenarioName(typed))
                                .stream())
                        .sorted(Comparator.comparing(PromotionStore.Promotion::at)
                                .reversed())
                        .toList();
        TextTable table = session.output()
                .table("promote.column-when", "label.column-scenario", "promote.column-by", "promote.column-files");
        List<HistoryView> views = new ArrayList<>();
        for (PromotionStore.Promotion promotion : promotions) {
            List<String> files = promotion.files().entrySet().stream()
                    .map(file -> ScenarioCopy.shownPath(promotion.scenario(), file.getKey()) + " "
                            + StringUtils.left(Digests.fingerprint(file.getValue()), 6))
                    .toList();
            views.add(new HistoryView(
                    promotion.scenario(), session.isoTime(Optional.of(promotion.at())), promotion.by(), files));
            table.row(
                    session.time(promotion.at()),
                    promotion.scenario(),
                    promotion.by(),
                    files.isEmpty() ? "-" : String.join(", ", files));
        }
        session.output().answer(views, table.lines());
        return ExitCode.DONE;
    }
}
