package io.bactrian.app;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print a script by which bash or zsh completes commands and options.")
public final class CompletionCommand implements CommandAction {
    @Override
    public ExitCode perform(CommandSession session) {

        String script = AutoComplete.bash("bactrian", Bactrian.commandLine());
        if (session.output().wantsJson()) {
            session.output().answer(script);
        } else {
            session.output().terminal().out().println(script);
        }
        return ExitCode.DONE;
    }
}
