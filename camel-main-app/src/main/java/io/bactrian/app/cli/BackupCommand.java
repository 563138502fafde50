package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.Backups;
import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "backup",
        description = "Copy the ledger to a new file, as it stands at one moment. The service may be running.")
public final class BackupCommand implements CommandAction {
    private record View(String status, String file) {}

    @Parameters(paramLabel = "FILE", description = "A file that does not exist yet.")
    private Path file = Path.of("");

    @Override
    public ExitCode perform(CommandSession session) {
        NoOverwriteCheck.require(file);
        Backups.save(session.ledger(), file);
        session.output().answer(new View("done", file.toString()), Message.of("cli.wrote", file));
        return ExitCode.DONE;
    }
}
