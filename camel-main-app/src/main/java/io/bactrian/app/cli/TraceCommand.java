package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.PartMembership;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordSearch;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "trace", description = "Show what became of one record.")
public final class TraceCommand implements CommandAction {
    private static final int MOST_BY_NUMBER = 20;

    private record EventView(
            @Nullable String at,
            String event,
            Message detail,
            @Nullable Object source,
            @Nullable Object sent) {}

    private record View(
            String scenario,
            String key,
            String targetKey,
            String state,
            long run,
            @Nullable Long deadLetter,
            List<EventView> events,
            @Nullable Object inTable) {}

    @Parameters(paramLabel = "KEY", description = "Its key in either system, or a number such as the shop's.")
    private String key = "";

    @Override
    public ExitCode perform(CommandSession session) {
        Collection<RecordTrace> traces = traces(session.ledger());
        List<Message> lines = new ArrayList<>();
        List<View> views = new ArrayList<>();
        for (RecordTrace trace : traces) {
            RecordContent content = RecordContent.of(trace, session.project());
            lines.addAll(lines(trace, content, session));
            views.add(view(trace, content, session));
        }
        session.output().answer(views, traces.isEmpty() ? List.of(Message.of("cli.no-run-read-record", key)) : lines);
        return ExitCode.DONE;
    }

    /** Those with this key, and then those with this number, such as the delivery of an order. */
    private Collection<RecordTrace> traces(Ledger ledger) {
        Stream<RecordTrace> byNumber = ledger.search().find(key, MOST_BY_NUMBER).stream()
                .filter(RecordSearch.Hit::exact)
                .flatMap(hit -> ledger.history().trace(hit.records(), hit.sourceKey()).stream());
        Map<List<String>, RecordTrace> traces = new LinkedHashMap<>();
        Stream.concat(ledger.history().trace(key).stream(), byNumber)
                .forEach(trace -> traces.putIfAbsent(
                        List.of(trace.scenario(), trace.record().sourceKey()), trace));
        List.copyOf(traces.values()).stream()
                .filter(trace -> !trace.isPart())
                .flatMap(trace -> partsOf(trace, ledger))
                .forEach(part -> traces.putIfAbsent(
                        List.of(part.scenario(), part.record().sourceKey()), part));
        return traces.values();
    }

    private static Stream<RecordTrace> partsOf(RecordTrace trace, Ledger ledger) {
        return ledger.membership(trace.scenario()).partsOf(trace.record().sourceKey(), MOST_BY_NUMBER).stream()
                .flatMap(part -> ledger.history().trace(trace.scenario() + RunStore.PARTS, part.sourceKey()).stream());
    }

    /** The records that a part has from its group, or the one that it was split from. */
    private static Optional<Message> sourcesOf(RecordTrace part, Ledger ledger) {
        List<String> keys =
                ledger
                        .membership(part.scenarioName())
                        .sourcesOf(part.record().sourceKey(), "", MOST_BY_NUMBER + 1)
                        .stream()
                        .map(PartMembership.Link::sourceKey)
                        .toList();
        List<String> some = keys.stream().limit(MOST_BY_NUMBER).toList();
        return keys.isEmpty()
                ? Optional.empty()
                : Optional.of(Message.of(
                        "cli.made-from", String.join(", ", some), keys.size() > MOST_BY_NUMBER ? ", ..." : ""));
    }

    private static View view(RecordTrace trace, RecordContent content, CommandSession session) {
        TrackedRecord record = trace.record();
        RecordLastRead last = record.lastRead().orElseThrow();
        List<EventView> events = trace.events().stream()
                .map(event -> new EventView(
                        session.isoTime(Optional.of(event.at())),
                        CommonMessages.of(event.kind()),
                        event.detail(),
                        event.source().map(Json::read).orElse(null),
                        event.sent().map(Json::read).orElse(null)))
                .toList();
        Long letter = record.letter().map(DeadLetter::id).orElse(null);
        String targetKey = record.targetKey().value();
        String state = CommonMessages.of(last.state());
        return new View(
                trace.scenario(),
                record.sourceKey(),
                targetKey,
                state,
                last.run(),
                letter,
                events,
                content.inTable().map(Json::reread).orElse(null));
    }

    private static List<Message> lines(RecordTrace trace, RecordContent content, CommandSession session) {
        TrackedRecord record = trace.record();
        RecordLastRead last = record.lastRead().orElseThrow();
        CommandOutput output = session.output();
        Object target = record.targetKey().value().isEmpty()
                ? ""
                : Message.of("cli.target-key", record.targetKey().inWords());
        String state = output.state(last.state());
        List<Message> lines = new ArrayList<>();
        Object scenario = trace.isPart() ? Message.of("cli.part-of", trace.scenarioName()) : trace.scenario();
        lines.add(Message.of("cli.source-key-run", scenario, record.sourceKey(), target, state, last.run()));
        if (last.state() == RecordStatus.PENDING && record.targetState().doubt().isPresent()) {
            lines.add(Message.text("  ", Message.of("cli.sent-no-answer-recorded")));
        }
        TextTable events = new TextTable();
        for (RecordHistoryEvent event : trace.events()) {
            events.row("  " + session.time(event.at()), output.state(event.kind()), output.say(event.detail()));
        }
        lines.addAll(events.lines());
        Stream.of(
                        trace.isPart()
                                ? sourcesOf(trace, session.ledger())
                                : content.asRead().map(json -> Message.of("cli.as-read", json)),
                        trace.lastSent()
                                .flatMap(RecordHistoryEvent::sent)
                                .map(json -> Message.of("cli.as-mapped", json)),
                        content.inTable().map(json -> Message.of("cli.in-table", json)),
                        content.trouble())
                .flatMap(Optional::stream)
                .forEach(line -> lines.add(Message.text("  ", line)));
        record.letter()
                .map(letter -> session.command("dead show", Long.toString(letter.id())))
                .ifPresent(show -> lines.add(Message.text("  ", Message.of("cli.it-is-parked", show))));
        return lines;
    }
}
