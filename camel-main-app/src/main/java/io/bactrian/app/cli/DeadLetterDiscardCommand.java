package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "discard",
        description = "Give up on dead letters. Each record is tried again once it changes in the source.")
final class DeadLetterDiscardCommand implements CommandAction {
    private record View(List<Long> discarded) {}

    @Parameters(paramLabel = "ID", arity = "1..*", description = "Their numbers in dead list, or a range such as 5-90.")
    private List<String> ids = List.of();

    @Override
    public ExitCode perform(CommandSession session) {
        List<DeadLetter> letters = DeadLetterIdParser.expand(ids, List.of()).stream()
                .distinct()
                .map(id -> DeadLetterCommand.findOpen(session, DeadLetterIdParser.parse(id)))
                .toList();
        List<Long> discarded = new ArrayList<>();
        for (DeadLetter letter : letters) {
            try (LockedScenario writer = session.ledger().lock(letter.scenario())) {
                if (writer.discard(letter, "", Instant.now())) {
                    discarded.add(letter.id());
                    session.output().line(Message.of("cli.discarded-dead-letter", letter.id(), letter.number()));
                }
            }
        }
        session.output().answer(new View(discarded));
        return ExitCode.DONE;
    }
}
