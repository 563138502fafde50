package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Instant;
import java.util.EnumSet;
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
        Scenario scenario = session.project().scenario(name);
        Optional<Instant> from = span.from(scenario.zone());
        Optional<Long> most = Optional.ofNullable(limit).map(Long::valueOf);
        RunRequest request = new RunRequest.Pull(from, span.to(scenario.zone()), most, options(), relocation());
        long parked = fresh ? session.ledger().deadLetters().countOpen(scenario.name()) : 0;
        RunReport report = session.run(scenario, request);
        if (parked > 0) {
            session.output().aside(Message.of("cli.fresh-closed-dead-run", parked));
        }
        if (resend && report.summary().windowStart().isPresent() && from.isEmpty()) {
            session.output().aside(Message.of("cli.resend-covers-only-changes"));
        }
        return RunReportPrinter.report(session, scenario, report);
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
