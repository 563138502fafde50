package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import picocli.CommandLine.Command;

@Command(
        name = "dead",
        description = "List, show, replay or discard dead letters.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            DeadLetterListCommand.class,
            DeadLetterShowCommand.class,
            DeadLetterReplayCommand.class,
            DeadLetterDiscardCommand.class
        })
public final class DeadLetterCommand {
    static DeadLetter find(CommandSession session, long id) {
        return session.ledger()
                .deadLetters()
                .find(id)
                .orElseThrow(() -> new ConfigException("cli.no-dead-letter-see", id, session.command("dead", "list")));
    }

    static DeadLetter findOpen(CommandSession session, long id) {
        DeadLetter letter = find(session, id);
        letter.closedAs().ifPresent(closing -> {
            throw new ConfigException("cli.dead-letter-closed", id, Message.state(closing));
        });
        return letter;
    }
}
