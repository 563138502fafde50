package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "rename", description = "Give a scenario's ledger to its new name.")
public final class RenameCommand implements CommandAction {
    private record View(String status, String scenario) {}

    @Parameters(index = "0", paramLabel = "OLD", description = "The name that it had.")
    private String old = "";

    @Parameters(index = "1", paramLabel = "NEW", description = "The name of its file now.")
    private String name = "";

    @Override
    public ExitCode perform(CommandSession session) {
        List<String> files = session.project().scenarioNames();
        if (files.contains(old)) {
            throw new ConfigException("cli.scenarios-yaml-still-rename", old);
        }
        String renamed = session.project().scenarioName(name);
        session.ledger().names().rename(old, renamed);
        session.output().answer(new View("done", renamed), Message.of("cli.now-ledger", renamed, old));
        return ExitCode.DONE;
    }
}
