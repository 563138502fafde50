package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Writer;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "discard",
        description = "Give up on dead letters. Each record is tried again once it changes in the source.")
final class DeadDiscardCommand implements Action {
    private record View(List<Long> discarded) {}

    @Parameters(paramLabel = "ID", arity = "1..*", description = "Their numbers in dead list, or a range such as 5-90.")
    private List<String> ids = List.of();

    @Override
    public Exit perform(Session session) {
        List<DeadLetter> letters = Ids.expand(ids, List.of()).stream()
                .distinct()
                .map(id -> DeadCommand.findOpen(session, Ids.parse(id)))
                .toList();
        List<Long> discarded = new ArrayList<>();
        for (DeadLetter letter : letters) {
            try (Writer writer = session.ledger().writer(letter.scenario())) {
                if (writer.discard(letter, "", Instant.now())) {
                    discarded.add(letter.id());
                    session.output().line(Message.of("cli.discarded-dead-letter", letter.id(), Words.key(letter)));
                }
            }
        }
        session.output().answer(new View(discarded), List.of());
        return Exit.DONE;
    }
}
