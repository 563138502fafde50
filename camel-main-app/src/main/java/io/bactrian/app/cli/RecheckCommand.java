package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.Recheck;
import io.bactrian.routes.recheck.RecheckReport;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "recheck", description = "Read the last days again, send what was missed, and compare with the target.")
public final class RecheckCommand implements CommandAction {
    private static final int FINDINGS_SHOWN = 20;

    @Parameters(paramLabel = "NAME", description = "The scenario.")
    private String name = "";

    @Override
    public ExitCode perform(CommandSession session) {
        Scenario scenario = session.scenarioToRun(name, false);
        RecheckReport report = recheck(session, scenario);
        session.output().answer(RecheckJson.of(report, session), lines(session, scenario, report));
        return report.open() > 0 || report.sent().dead() > 0 ? ExitCode.ATTENTION : ExitCode.DONE;
    }

    /** After a run. A recheck that fails is told, and does not make that run a failure. */
    static Optional<RecheckReport> ifDue(CommandSession session, Scenario scenario) {
        try {
            return Recheck.isDue(scenario, session.ledger(), Instant.now())
                    ? Optional.of(recheck(session, scenario))
                    : Optional.empty();
        } catch (MessageException e) {
            session.output().aside(Message.of("recheck.failed", e.message()));
            return Optional.empty();
        }
    }

    private static RecheckReport recheck(CommandSession session, Scenario scenario) {
        return session.launch(scenario, Message.of("cli.compared"), launcher -> {
            try {
                RecheckReport report = new Recheck(
                                launcher, scenario, session.folder().stateFolder())
                        .run(() -> session.running().sparing().scenario(scenario.name()));
                session.alert(alerts -> alerts.afterRecheck(scenario.name(), Optional.empty()));
                return report;
            } catch (FatalFailure | TransientFailure e) {
                session.alert(alerts -> alerts.afterRecheck(scenario.name(), Optional.of(e.message())));
                throw e;
            }
        });
    }

    static List<Message> lines(CommandSession session, Scenario scenario, RecheckReport report) {
        CommandOutput output = session.output();
        String window = report.span()
                .map(span ->
                        output.label("label.changes-from-to", session.time(span.start()), session.time(span.end())))
                .orElse("");
        List<Message> details = new ArrayList<>(List.of(Message.of(
                "recheck.counts",
                report.read(),
                report.sent().delivered(),
                report.sent().dead(),
                report.compared(),
                report.open())));
        report.delivery().ifPresent(run -> {
            details.addAll(RunReportPrinter.aboutLetters(session, scenario, run));
            details.addAll(run.outstanding().describe(session.command("run", report.scenario()) + " --yes"));
        });
        if (report.open() > 0) {
            details.addAll(FindingsListCommand.table(
                            session.ledger().findings().open(report.scenario(), 0, FINDINGS_SHOWN), session)
                    .lines());
            details.add(FindingsListCommand.cure(session, report.scenario()));
        }
        if (report.open() > FINDINGS_SHOWN) {
            details.add(Message.of("cli.for-all", report.open(), session.command("findings list", report.scenario())));
        }
        details.addAll(report.remarks());
        Recheck.blindSpot(scenario).ifPresent(details::add);
        return Stream.concat(
                        Stream.of(Message.of("recheck.heading", report.scenario(), window)),
                        details.stream().map(detail -> Message.text("  ", detail)))
                .toList();
    }
}
