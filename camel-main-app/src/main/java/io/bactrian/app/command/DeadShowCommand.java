package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Output;
import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Table;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a dead letter with its source record.")
final class DeadShowCommand implements Action {
    @Parameters(paramLabel = "ID", description = "Its number in dead list.")
    private long id;

    @Override
    public Exit perform(Session session) {
        DeadLetter letter = DeadCommand.find(session, id);
        Output output = session.output();
        LetterView view = LetterView.of(letter, session);
        List<Message> lines = new ArrayList<>(new Table()
                .row(output.label("label.dead-letter"), id + ", " + output.say(Words.label(view.status())))
                .row(output.label("label.scenario"), letter.scenario())
                .row(output.label("label.source-key"), letter.key())
                .row(output.label("label.target-key"), letter.targetKey())
                .row(output.label("label.parked"), session.time(letter.parkedAt()))
                .row(output.label("label.reason"), output.say(letter.reason()))
                .row(output.label("label.next"), output.say(next(letter, session)))
                .row(output.label("label.source-record"))
                .lines());
        Row.fromJson(letter.source())
                .fields()
                .forEach((name, value) -> lines.add(Message.text("  " + name + ": " + Json.keep(value))));
        session.output().answer(view, lines);
        return Exit.DONE;
    }

    private Message next(DeadLetter letter, Session session) {
        String replay = session.command("dead replay", Long.toString(id));
        if (letter.closedAs().isPresent()) {
            return Message.of("cli.nothing");
        }
        if (letter.held()) {
            return Message.of("cli.look-target-if-record", replay);
        }
        return Message.of(
                "cli.mend-cause",
                replay,
                letter.retry()
                        .at()
                        .map(due -> Message.text(" ", Message.of("cli.runs-try-unless-replay", session.time(due))))
                        .orElse(Message.NONE));
    }
}
