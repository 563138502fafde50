package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.app.export.DeadLetterSheet;
import io.bactrian.app.export.WorkbookWriter;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List the open dead letters, oldest first.")
final class DeadLetterListCommand implements CommandAction {
    private static final int PAGE = 500;

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Mixin
    private final DeadLetterFilter filter = new DeadLetterFilter();

    @Option(
            names = "--xlsx",
            paramLabel = "FILE",
            description = "Write them to this file, for Excel, in place of the screen.")
    private @Nullable Path xlsx;

    @Override
    public ExitCode perform(CommandSession session) {
        DeadLetterStore letters = session.ledger().deadLetters();
        Optional<String> scenario = Optional.ofNullable(name).map(session::knownScenario);
        Supplier<Stream<DeadLetter>> chosen = () ->
                filter.apply(() -> letters.allOpen(scenario), session.project().zone());
        if (xlsx != null) {
            write(chosen.get(), NoOverwriteCheck.require(xlsx), session);
        }
        if (session.output().wantsJson()) {
            session.output().array(chosen.get().map(letter -> DeadLetterJson.of(letter, session)));
        } else if (xlsx == null) {
            print(chosen.get().iterator(), session);
        }
        return ExitCode.DONE;
    }

    private static void write(Stream<DeadLetter> letters, Path file, CommandSession session) {
        try (WorkbookWriter workbook = new WorkbookWriter(
                session.project().secrets(), session.project().language())) {
            DeadLetterSheet.write(workbook, letters, session.project().zone());
            workbook.save(file);
        } catch (IOException e) {
            throw new FatalFailure("cli.file-cannot-written", Message.from(e));
        }
        session.output().line(Message.of("cli.wrote", file));
    }

    private static void print(Iterator<DeadLetter> letters, CommandSession session) {
        if (!letters.hasNext()) {
            session.output().line(Message.of("cli.no-dead-letters"));
        }
        while (letters.hasNext()) {
            // Each counts as its share of a page, so that a table has no more rows than that.
            table(
                            Batches.firstOf(
                                    letters,
                                    letter -> Math.max(letter.source().length(), Batches.MOST_CHARACTERS / PAGE)),
                            session)
                    .lines()
                    .forEach(session.output()::line);
        }
    }

    private static TextTable table(List<DeadLetter> letters, CommandSession session) {
        CommandOutput output = session.output();
        TextTable table = output.table(
                "label.column-id",
                "label.column-scenario",
                "label.column-source-key",
                "label.column-number",
                "label.column-parked",
                "label.column-reason");
        for (DeadLetter letter : letters) {
            String parked = session.time(letter.parkedAt());
            String reason = (letter.held() ? output.label("label.held") + " " : "") + output.say(letter.reason());
            table.row(letter.id(), letter.scenario(), letter.key(), letter.number(), parked, reason);
        }
        return table;
    }
}
