package io.bactrian.app.cli;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.UnresolvedTargetProblems;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.RecheckReport;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Tells how a run or a replay ended, and what to do next. */
final class RunReportPrinter {
    private record View(
            @JsonUnwrapped RunJson run,
            long held,
            long doubled,
            List<String> fieldsNeverFound,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            RecheckJson recheck) {}

    private RunReportPrinter() {}

    /** @param recheck that followed the run */
    static ExitCode report(
            CommandSession session, Scenario scenario, RunReport report, Optional<RecheckReport> recheck) {
        CommandOutput output = session.output();
        RunSummary run = report.summary();
        RunCounts counts = run.counts();
        UnresolvedTargetProblems outstanding = report.outstanding();
        List<Message> lines = new ArrayList<>(List.of(headline(session, run)));
        List<Message> details = new ArrayList<>(List.of(CommonMessages.counts(counts)));
        details.addAll(aboutLetters(session, scenario, report));
        details.addAll(outstanding.describe(session.command("run", run.scenario()) + " --yes"));
        ScenarioStatus.backfillAdvice(scenario, session.project(), session.ledger())
                .filter(any ->
                        run.kind() != RunSummary.Kind.REPLAY && run.error().isEmpty())
                .ifPresent(details::add);
        details.addAll(report.remarks());
        if (counts.withdrawn() > 0) {
            String some = String.join(", ", report.someWithdrawn());
            String more = counts.withdrawn() > report.someWithdrawn().size() ? ", ..." : "";
            details.add(Message.of(
                    "cli.delivered-before-now-filtered", counts.withdrawn(), report.withdrawal(), some, more));
        }
        details.addAll(CommonMessages.neverFound(report.fieldsNeverFound()));
        details.forEach(detail -> lines.add(Message.text("  ", detail)));
        recheck.ifPresent(done -> lines.addAll(RecheckCommand.lines(session, scenario, done)));
        long doubled = outstanding.doubled().count();
        output.answer(
                new View(
                        RunJson.of(run, session),
                        outstanding.held(),
                        doubled,
                        report.fieldsNeverFound(),
                        recheck.map(done -> RecheckJson.of(done, session)).orElse(null)),
                lines);
        if (run.error().isPresent()) {
            output.aside(run.error().get());
            return report.misconfigured() ? ExitCode.WRONG : ExitCode.FAILED;
        }
        return counts.dead() > 0
                        || !outstanding.isEmpty()
                        || recheck.filter(done -> done.hasNew() || done.sent().dead() > 0)
                                .isPresent()
                ? ExitCode.ATTENTION
                : ExitCode.DONE;
    }

    private static Message headline(CommandSession session, RunSummary run) {
        CommandOutput output = session.output();
        Duration took = Duration.between(run.started(), run.ended().orElseThrow());
        String end =
                output.label("label.in", output.state(run.kind()), output.state(run.status()), Durations.print(took));
        String window = run.windowStart()
                .map(start -> output.label(
                        "label.changes-from-to",
                        session.time(start),
                        session.time(run.windowEnd().orElseThrow())))
                .orElse("");
        return Message.text(run.scenario() + ": " + end + window);
    }

    static List<Message> aboutLetters(CommandSession session, Scenario scenario, RunReport report) {
        RunSummary run = report.summary();
        RunCounts counts = run.counts();
        List<Message> lines = new ArrayList<>();
        List<DeadLetter> parked = report.someParked().stream()
                .filter(letter -> !letter.isBraked())
                .toList();
        boolean onlyBraked = parked.isEmpty() && report.outstanding().held() > 0;
        for (DeadLetter letter : parked) {
            lines.add(Message.of("cli.dead-letter", letter.id(), letter.number(), letter.reason()));
        }
        if (counts.dead() > parked.size()) {
            lines.add(Message.of("cli.for-all", counts.dead(), session.command("dead list", run.scenario())));
        }
        if (counts.dead() > 0 && !onlyBraked) {
            lines.add(
                    parked.stream().allMatch(DeadLetter::held)
                            ? Message.of("cli.what-to-do-alone", session.command("dead show", "ID"))
                            : Message.of(
                                    "cli.mend-cause-sentence",
                                    session.command(
                                            scenario.input().origin().isEditedByHand() ? "run" : "dead replay",
                                            run.scenario())));
        }
        return lines;
    }
}
