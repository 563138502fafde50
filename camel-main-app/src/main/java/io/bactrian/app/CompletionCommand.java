package io.bactrian.app;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Session;
import java.util.List;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print a script by which bash or zsh completes commands and options.")
public final class CompletionCommand implements Action {
    @Override
    public Exit perform(Session session) {

        String script = AutoComplete.bash("bactrian", Bactrian.commandLine());
        session.output().answer(script, List.of());
        if (!session.output().wantsJson()) {
            session.output().terminal().out().println(script);
        }
        return Exit.DONE;
    }
}
