package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a dead letter with its source record.")
final class DeadLetterShowCommand implements CommandAction {
    @Parameters(paramLabel = "ID", description = "Its number in dead list.")
    private long id;

    @Override
    public ExitCode perform(CommandSession session) {
        DeadLetter letter = DeadLetterCommand.find(session, id);
        CommandOutput output = session.output();
        DeadLetterJson view = DeadLetterJson.of(letter, session);
        List<Message> lines = new ArrayList<>(new TextTable()
                .row(output.label("label.dead-letter"), id + ", " + output.say(CommonMessages.label(view.status())))
                .row(output.label("label.scenario"), letter.scenario())
                .row(output.label("label.source-key"), letter.key())
                .row(output.label("label.target-key"), letter.targetKey())
                .row(output.label("label.parked"), session.time(letter.parkedAt()))
                .row(output.label("label.reason"), output.say(letter.reason()))
                .row(output.label("label.next"), output.say(next(letter, session)))
                .row(output.label("label.source-record"))
                .lines());
        Row source = Row.fromJson(letter.source());
        source.fields().forEach((name, value) -> lines.add(Message.text("  " + name + ": " + Json.keep(value))));
        session.output().answer(view, lines);
        return ExitCode.DONE;
    }

    private Message next(DeadLetter letter, CommandSession session) {
        String replay = session.command("dead replay", Long.toString(id));
        if (letter.closedAs().isPresent()) {
            return Message.of("cli.nothing");
        }
        if (letter.held()) {
            return Message.of("cli.look-target-if-record", replay);
        }
        Optional<String> due = letter.retry().at().map(session::time);
        Message retry =
                due.isEmpty() ? Message.NONE : Message.text(" ", Message.of("cli.runs-try-unless-replay", due.get()));
        return Message.of("cli.mend-cause", replay, retry);
    }
}
