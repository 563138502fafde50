package io.bactrian.app.console.pages;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.PartMembership;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** One record's story: when it was read, what became of it, and which bill it is on or which orders are on it. */
public record RecordPage(ConsoleRequest request, long mark) {
    private static final int MOST_EVENTS = 100;
    private static final int LINKS = 100;

    public RecordPage(ConsoleRequest request) {
        this(request, request.ledger().causes().mark());
    }

    public ConsoleResponse show() {
        RecordTrace trace = request.ledger()
                .history()
                .trace(request.value("name"), Objects.toString(request.values().get("key"), ""))
                .orElseThrow(() -> new ConfigException("console.no-such-record"));
        return new ConsoleResponse.Screen(
                ListedRecord.of(trace, request.project().secrets()).number(), render(trace));
    }

    DomContent render(RecordTrace trace) {
        ListedRecord record = ListedRecord.of(trace, request.project().secrets());
        String scenario = ListedRecord.scenarioOf(trace.scenario());
        List<RecordHistoryEvent> events = new ArrayList<>(trace.events());
        Collections.reverse(events);
        boolean mayResend = record.state() != RecordStatus.DEAD
                && record.state() != RecordStatus.FILTERED
                && request.project().scenarioNames().contains(scenario);
        return section(
                        HtmlWidgets.block(
                                "row title",
                                h1(record.number()),
                                HtmlWidgets.badge(request, record.state()),
                                HtmlWidgets.scenarioLink(scenario),
                                span(lastRead(record)).withClass("quiet grow"),
                                iff(
                                        mayResend,
                                        RunActions.resendButton(
                                                request,
                                                trace.scenario(),
                                                trace.record().sourceKey(),
                                                record.number()))),
                        verdict(record),
                        HtmlWidgets.ifPresent(
                                Optional.ofNullable(request.ledger()
                                                .findings()
                                                .of(
                                                        trace.scenario(),
                                                        List.of(trace.record().sourceKey()))
                                                .get(trace.record().sourceKey()))
                                        .filter(finding -> finding.note().isEmpty()),
                                finding -> HtmlWidgets.remark(
                                        Tone.WARN, request.t(finding.kind()) + ": " + request.say(finding.detail()))),
                        record.isPart() ? sources(record, scenario) : parts(record, scenario),
                        h2(request.t("label.history")),
                        DataTable.of(request, events.stream().limit(MOST_EVENTS).toList())
                                .text("label.time", event -> request.when(event.at()))
                                .brief("label.event", event -> HtmlWidgets.badge(request, event.kind()))
                                .words("console.what-happened", RecordHistoryEvent::detail)
                                .renderOr("label.nothing-more-kept"),
                        iff(
                                events.size() > MOST_EVENTS,
                                HtmlWidgets.quiet(request.t("label.and-more", events.size() - MOST_EVENTS))),
                        contents(trace))
                .withClass("card");
    }

    private String lastRead(ListedRecord record) {
        long run = record.trace().record().lastRead().orElseThrow().readIn();
        String time = request.when(request.ledger().history().run(run).map(RunSummary::started));
        return record.isPart()
                ? request.t("console.last-made", time, run)
                : request.t(
                        "console.last-read", time, run, record.trace().record().sourceKey());
    }

    private DomContent verdict(ListedRecord record) {
        TrackedRecord tracked = record.trace().record();
        if (tracked.letter().isPresent()) {
            DeadLetter letter = tracked.letter().get();
            return HtmlWidgets.block(
                    "remark bad",
                    p(request.say(letter.reason())),
                    HtmlWidgets.block(
                            "row",
                            DeadLetterActions.form(request, letter, mark),
                            iff(
                                    !isOfLaterTarget(letter.reason()),
                                    HtmlWidgets.linkIfAllowed(
                                            request,
                                            "label.edit-the-mapping",
                                            "/mapping",
                                            "name",
                                            letter.scenario(),
                                            "sample",
                                            letter.key()))));
        }
        boolean stillThere = tracked.targetState().inTarget()
                && !tracked.targetState().digest().equals(Optional.of(TargetState.WITHDRAWN));
        String earlier = stillThere ? " " + request.t("console.earlier-version-stays") : "";
        return switch (record.state()) {
            case FILTERED ->
                HtmlWidgets.remark(
                        Tone.PLAIN,
                        request.t("console.is-filtered") + earlier + "\n"
                                + request.say(record.lastEvent()
                                        .filter(event -> event.kind() != RecordHistoryEvent.Kind.DELIVERED)
                                        .map(RecordHistoryEvent::detail)
                                        .orElse(Message.NONE)));
            case DISCARDED -> HtmlWidgets.remark(Tone.WARN, request.t("console.is-discarded") + earlier);
            case PENDING -> HtmlWidgets.remark(Tone.WARN, request.t("console.is-pending"));
            case DEAD -> HtmlWidgets.remark(Tone.BAD, request.say(record.detail()));
            case DELIVERED, UNCHANGED -> each();
        };
    }

    private static boolean isOfLaterTarget(Message reason) {
        return reason.code().equals("delivery.target")
                ? !reason.arguments().get(0).equals("1")
                : reason.arguments().stream().anyMatch(part -> part instanceof Message inner && isOfLaterTarget(inner));
    }

    private DomContent parts(ListedRecord record, String scenario) {
        List<PartMembership.Link> links = request.ledger()
                .membership(scenario)
                .partsOf(record.trace().record().sourceKey(), LINKS);
        boolean shared = links.stream()
                .limit(1)
                .anyMatch(link -> request.ledger().membership(scenario).sharesItsGroup(link.sourceKey()));
        return each(
                linked(
                        shared ? "console.on-one-of" : "console.on-bills",
                        scenario + RunStore.PARTS,
                        links.stream().filter(PartMembership.Link::sent).toList()),
                linked(
                        "console.meant-for",
                        scenario + RunStore.PARTS,
                        links.stream().filter(link -> !link.sent()).toList()));
    }

    private DomContent sources(ListedRecord part, String scenario) {
        String key = part.trace().record().sourceKey();
        PartMembership membership = request.ledger().membership(scenario);
        List<PartMembership.Link> found = membership.sourcesOf(key, request.value("after"), LINKS + 1);
        List<PartMembership.Link> links = found.stream().limit(LINKS).toList();
        return each(
                linked(
                        membership.sharesItsGroup(key) ? "console.sources-of-group" : "console.sources-on-it",
                        scenario,
                        links.stream().filter(PartMembership.Link::sent).toList()),
                linked(
                        "console.sources-waiting",
                        scenario,
                        links.stream().filter(link -> !link.sent()).toList()),
                found.size() > LINKS
                        ? HtmlWidgets.nextPage(
                                request,
                                "/record",
                                "name",
                                part.trace().scenario(),
                                "key",
                                key,
                                "after",
                                links.get(LINKS - 1).sourceKey())
                        : each());
    }

    private DomContent linked(String heading, String records, List<PartMembership.Link> links) {
        List<ListedRecord> listed =
                request
                        .ledger()
                        .recordList(records)
                        .load(links.stream().map(PartMembership.Link::sourceKey).toList())
                        .stream()
                        .map(trace -> ListedRecord.of(trace, request.project().secrets()))
                        .toList();
        return listed.isEmpty()
                ? each()
                : each(
                        h2(request.t(heading)),
                        ListedRecord.columns(request, DataTable.of(request, listed))
                                .render());
    }

    private DomContent contents(RecordTrace trace) {
        RecordContent content = RecordContent.of(trace, request.project());
        Optional<Row> answer = trace.lastSent()
                .filter(event -> event.kind() == RecordHistoryEvent.Kind.DELIVERED)
                .map(any -> RecordSnapshot.of(trace.record().snapshot()).past().result())
                .filter(result -> !result.fields().isEmpty());
        return each(
                HtmlWidgets.block(
                        "sides",
                        iff(
                                !trace.isPart() || trace.lastSent().isEmpty(),
                                side("label.as-read", content.asRead().map(Row::fromJson))),
                        HtmlWidgets.ifPresent(
                                trace.lastSent(),
                                event -> side(
                                        event.kind() == RecordHistoryEvent.Kind.DELIVERED
                                                ? "label.as-sent"
                                                : "console.as-mapped",
                                        event.sent().map(Row::fromJson))),
                        HtmlWidgets.ifPresent(answer, result -> side("label.as-answered", answer)),
                        HtmlWidgets.ifPresent(
                                content.inTable(), row -> side("label.in-the-table", Optional.of(Row.fromJson(row))))),
                HtmlWidgets.ifPresent(content.trouble(), words -> HtmlWidgets.remark(Tone.WARN, request.say(words))));
    }

    private DomContent side(String heading, Optional<Row> record) {
        return div(
                h2(request.t(heading)),
                record.map(new FieldTables(request)::render).orElse(HtmlWidgets.quiet(request.t("label.not-kept"))));
    }
}
