package io.bactrian.app.server;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "serve",
        description = "Run schedules, webhooks, subscriptions and the console until stopped.",
        sortOptions = false)
public final class ServeCommand implements CommandAction {
    @Mixin
    private final PortOptions ports = new PortOptions();

    @Override
    public ExitCode perform(CommandSession session) {
        ports.start(session).serve(() -> {});
        return ExitCode.DONE;
    }
}
