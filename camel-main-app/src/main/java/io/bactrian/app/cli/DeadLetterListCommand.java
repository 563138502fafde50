package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List the open dead letters, oldest first.")
final class DeadLetterListCommand implements CommandAction {
    private static final int PAGE = 500;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Override
    public ExitCode perform(CommandSession session) {
        DeadLetterStore letters = session.ledger().deadLetters();
        Optional<String> scenario = Optional.ofNullable(name).map(session::knownScenario);
        List<DeadLetter> first = letters.open(scenario, 0, PAGE);
        Stream<List<DeadLetter>> pages = Stream.iterate(
                first,
                page -> !page.isEmpty(),
                page -> letters.open(scenario, page.get(page.size() - 1).id(), PAGE));
        if (session.output().wantsJson()) {
            session.output().array(pages.flatMap(List::stream).map(letter -> DeadLetterJson.of(letter, session)));
        } else if (first.isEmpty()) {
            session.output().line(Message.of("cli.no-dead-letters"));
        } else {
            pages.forEach(page -> table(page, session).lines().forEach(session.output()::line));
        }
        return ExitCode.DONE;
    }

    private static TextTable table(List<DeadLetter> letters, CommandSession session) {
        CommandOutput output = session.output();
        TextTable table = output.table(
                "label.column-id",
                "label.column-scenario",
                "label.column-source-key",
                "label.column-target-key",
                "label.column-parked",
                "label.column-reason");
        for (DeadLetter letter : letters) {
            String parked = session.time(letter.parkedAt());
            String reason = (letter.held() ? output.label("label.held") + " " : "") + output.say(letter.reason());
            table.row(letter.id(), letter.scenario(), letter.key(), letter.targetKey(), parked, reason);
        }
        return table;
    }
}
