package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.RecordResender;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Instant;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "run", description = "Run a scenario once.", sortOptions = false)
public final class RunCommand implements CommandAction {
    @Parameters(paramLabel = "NAME", description = "The scenario.")
    private String name = "";

    @Mixin
    private final TimeSpanOptions span = new TimeSpanOptions();

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = PositiveNumberConverter.class,
            description = "Stop after N source records. Like --from and --to, this leaves the watermark alone.")
    private @Nullable Integer limit;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            arity = "1..*",
            description = "Send only these records again, by their keys in either system.")
    private List<String> keys = List.of();

    @Option(names = "--resend", description = "Send the unchanged records that this run reads, too.")
    private boolean resend;

    @Option(
            names = "--fresh",
            description = "Forget the watermark, the dead letters and what was sent, and start over.")
    private boolean fresh;

    @Option(
            names = "--moved",
            description = "The target has the same data, although its address or the key has changed.")
    private boolean moved;

    @Option(names = "--yes", description = "Do the deletes, forbids or replace that the brake has held and shown.")
    private boolean yes;

    @Override
    public ExitCode perform(CommandSession session) {
        if (!keys.isEmpty()) {
            return resendKeys(session);
        }
        ZoneId zone = session.project().zone();
        Optional<Instant> from = span.from(zone);
        RunRequest.Pull request = new RunRequest.Pull(
                from, span.to(zone), Optional.ofNullable(limit).map(Long::valueOf), options(), relocation());
        Scenario scenario = session.scenarioToRun(name, request.goesBack());
        long parked = fresh ? session.ledger().deadLetters().countOpen(scenario.name()) : 0;
        RunReport report = session.run(scenario, request);
        if (parked > 0) {
            session.output().aside(Message.of("cli.fresh-closed-dead-run", parked));
        }
        if (resend && report.summary().windowStart().isPresent() && from.isEmpty()) {
            session.output().aside(Message.of("cli.resend-covers-only-changes"));
        }
        boolean isOrdinary = report.summary().kind() != RunSummary.Kind.BACKFILL
                && report.summary().status() == RunSummary.Status.DONE;
        return RunReportPrinter.report(
                session, scenario, report, isOrdinary ? RecheckCommand.ifDue(session, scenario) : Optional.empty());
    }

    private ExitCode resendKeys(CommandSession session) {
        ZoneId zone = session.project().zone();
        if (limit != null
                || fresh
                || moved
                || yes
                || span.from(zone).or(() -> span.to(zone)).isPresent()) {
            throw new ConfigException("resend.takes-no-other-option");
        }
        Scenario scenario = session.scenarioToRun(name, true);
        RunReport report = session.run(
                scenario,
                launcher -> new RecordResender(
                                launcher,
                                scenario,
                                session.folder().stateFolder(),
                                RecordResender.Keys.OF_EITHER_SYSTEM)
                        .resend(keys.stream().map(String::strip).toList()));
        return RunReportPrinter.report(session, scenario, report, Optional.empty());
    }

    private Set<RunOption> options() {
        Set<RunOption> options = EnumSet.noneOf(RunOption.class);
        if (resend) {
            options.add(RunOption.RESEND);
        }
        if (yes) {
            options.add(RunOption.CONFIRM);
        }
        return options;
    }

    private RunRequest.Relocation relocation() {
        if (fresh && moved) {
            throw new ConfigException("cli.choose-fresh-moved-not");
        }
        if (fresh) {
            return RunRequest.Relocation.FRESH;
        }
        return moved ? RunRequest.Relocation.MOVED : RunRequest.Relocation.REFUSE;
    }
}
