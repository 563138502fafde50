package io.bactrian.app.cli;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.OpenProblems;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Tells how a run or a replay ended, and what to do next. */
final class RunReportPrinter {
    private record View(@JsonUnwrapped RunJson run, long held, long doubled, List<String> fieldsNeverFound) {}

    private RunReportPrinter() {}

    static ExitCode report(CommandSession session, Scenario scenario, RunReport report) {
        CommandOutput output = session.output();
        RunSummary run = report.summary();
        RunCounts counts = run.counts();
        List<Message> lines = new ArrayList<>();
        lines.add(Message.text(run.scenario() + ": "
                + output.label(
                        "label.in",
                        output.say(CommonMessages.label(run.kind())),
                        output.say(CommonMessages.label(run.status())),
                        Durations.print(
                                Duration.between(run.started(), run.ended().orElseThrow())))
                + run.windowStart()
                        .map(start -> output.label(
                                "label.changes-from-to",
                                session.time(start),
                                session.time(run.windowEnd().orElseThrow())))
                        .orElse("")));
        lines.add(Message.text("  ", CommonMessages.counts(counts)));
        OpenProblems outstanding = report.outstanding();
        lines.addAll(aboutLetters(session, report));
        outstanding
                .describe(session.command("run", run.scenario()) + " --yes")
                .forEach(line -> lines.add(Message.text("  ", line)));
        ScenarioStatus.backfillAdvice(scenario, session.project(), session.ledger())
                .filter(any -> run.kind() != RunSummary.Kind.REPLAY)
                .ifPresent(advice -> lines.add(Message.text("  ", advice)));
        report.remarks().forEach(remark -> lines.add(Message.text("  ", remark)));
        if (counts.withdrawn() > 0) {
            lines.add(Message.text(
                    "  ",
                    Message.of(
                            "cli.delivered-before-now-filtered",
                            counts.withdrawn(),
                            report.withdrawal(),
                            String.join(", ", report.someWithdrawn()),
                            counts.withdrawn() > report.someWithdrawn().size() ? ", ..." : "")));
        }
        CommonMessages.neverFound(report.fieldsNeverFound()).forEach(line -> lines.add(Message.text("  ", line)));
        session.output()
                .answer(
                        new View(
                                RunJson.of(run, session),
                                outstanding.held(),
                                outstanding.doubled().count(),
                                report.fieldsNeverFound()),
                        lines);
        if (run.error().isPresent()) {
            session.output().aside(run.error().get());
            return report.misconfigured() ? ExitCode.WRONG : ExitCode.FAILED;
        }
        return counts.dead() > 0 || !outstanding.isEmpty() ? ExitCode.ATTENTION : ExitCode.DONE;
    }

    private static List<Message> aboutLetters(CommandSession session, RunReport report) {
        RunSummary run = report.summary();
        RunCounts counts = run.counts();
        List<Message> lines = new ArrayList<>();
        List<DeadLetter> parked = report.someParked().stream()
                .filter(letter -> !letter.isBraked())
                .toList();
        boolean onlyBraked = parked.isEmpty() && report.outstanding().held() > 0;
        parked.forEach(letter -> lines.add(Message.text(
                "  ", Message.of("cli.dead-letter", letter.id(), CommonMessages.key(letter), letter.reason()))));
        if (counts.dead() > parked.size()) {
            lines.add(Message.text(
                    "  ", Message.of("cli.for-all", counts.dead(), session.command("dead list", run.scenario()))));
        }
        if (counts.dead() > 0 && !onlyBraked) {
            lines.add(
                    parked.stream().allMatch(DeadLetter::held)
                            ? Message.text("  ", Message.of("cli.what-to-do-alone", session.command("dead show", "ID")))
                            : Message.text(
                                    "  ",
                                    Message.of(
                                            "cli.mend-cause-sentence",
                                            session.command("dead replay", run.scenario()))));
        }
        return lines;
    }
}
