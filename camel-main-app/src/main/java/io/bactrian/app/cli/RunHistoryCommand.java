package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List what ran, newest first.")
public final class RunHistoryCommand implements CommandAction {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = PositiveNumberConverter.class,
            description = "How many; by default 20.")
    private int limit = 20;

    @Override
    public ExitCode perform(CommandSession session) {
        CommandOutput output = session.output();
        List<RunSummary> runs =
                session.ledger().history().runs(Optional.ofNullable(name).map(session::knownScenario), limit);
        TextTable table = output.table(
                "label.column-run",
                "label.column-scenario",
                "label.column-kind",
                "label.column-started",
                "label.column-status",
                "label.column-read",
                "label.column-filtered",
                "label.column-unchanged",
                "label.column-delivered",
                "label.column-dead",
                "label.column-pending");
        for (RunSummary run : runs) {
            RunCounts counts = run.counts();
            table.row(
                    run.id(),
                    run.scenario(),
                    output.state(run.kind()),
                    session.time(run.started()),
                    output.state(run.status()),
                    counts.read(),
                    counts.filtered(),
                    counts.unchanged(),
                    counts.delivered(),
                    counts.dead(),
                    counts.pending(),
                    output.say(run.error().orElse(Message.NONE)));
        }
        output.answer(
                runs.stream().map(run -> RunJson.of(run, session)).toList(),
                runs.isEmpty() ? List.of(Message.of("cli.nothing-run-yet")) : table.lines());
        return ExitCode.DONE;
    }
}
