package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Table;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.Counts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "runs", description = "List what ran, newest first.")
public final class RunsCommand implements Action {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Option(names = "--limit", paramLabel = "N", converter = Positive.class, description = "How many; by default 20.")
    private int limit = 20;

    @Override
    public Exit perform(Session session) {
        List<RunSummary> runs =
                session.ledger().history().runs(Optional.ofNullable(name).map(session::knownScenario), limit);
        Table table = session.output()
                .table(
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
            Counts counts = run.counts();
            table.row(
                    run.id(),
                    run.scenario(),
                    session.output().say(Words.label(run.kind())),
                    session.time(run.started()),
                    session.output().say(Words.label(run.status())),
                    counts.read(),
                    counts.filtered(),
                    counts.unchanged(),
                    counts.delivered(),
                    counts.dead(),
                    counts.pending(),
                    session.output().say(run.error().orElse(Message.NONE)));
        }
        session.output()
                .answer(
                        runs.stream().map(run -> RunView.of(run, session)).toList(),
                        runs.isEmpty() ? List.of(Message.of("cli.nothing-run-yet")) : table.lines());
        return Exit.DONE;
    }
}
