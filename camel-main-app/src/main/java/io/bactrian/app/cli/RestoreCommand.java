package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.Backups;
import io.bactrian.routes.config.Project;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Put a backup in the ledger's place, in SQLite or in PostgreSQL. Stop the service first.")
public final class RestoreCommand implements CommandAction {
    private record View(String status, String replaced) {}

    @Parameters(paramLabel = "FILE", description = "What backup wrote.")
    private Path file = Path.of("");

    @Option(names = "--current", description = "Nothing has run since the backup was made, as when moving the ledger.")
    private boolean current;

    @Override
    public ExitCode perform(CommandSession session) {
        if (!Files.isRegularFile(file)) {
            throw new ConfigException("cli.no-file", file);
        }
        Project project = session.project();
        Backups.Age age = current ? Backups.Age.CURRENT : Backups.Age.STALE;
        Path state = project.folder().stateFolder();
        Path kept = Backups.restore(file, age, project.scenarioNames(), project::store, state);
        List<Message> lines = new ArrayList<>(List.of(Message.of("cli.restored-ledger-replaces-kept", kept)));
        if (!current) {
            lines.add(Message.of("cli.each-scenario-next-run"));
        }
        session.output().answer(new View("done", kept.toString()), lines);
        return ExitCode.DONE;
    }
}
