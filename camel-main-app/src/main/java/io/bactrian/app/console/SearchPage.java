package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.HistoryEvent;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Row;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What became of one record. */
record SearchPage(ConsoleRequest request) {
    private static final int MOST_RECORDS = 20;
    private static final int MOST_EVENTS = 50;

    ConsoleResponse show() {
        String key = request.value("key");
        List<RecordTrace> traces =
                key.isEmpty() ? List.of() : request.ledger().history().trace(key);
        return new ConsoleResponse.Screen(
                request.t("label.search"),
                traces.isEmpty()
                        ? Widgets.card(
                                request.t("label.search"),
                                Widgets.quiet(
                                        key.isEmpty()
                                                ? request.t("label.type-record-key-source")
                                                : request.t("label.no-run-read-record", key)))
                        : each(
                                each(traces.stream().limit(MOST_RECORDS).map(this::record)),
                                iff(
                                        traces.size() > MOST_RECORDS,
                                        Widgets.quiet(request.t("label.and-more", traces.size() - MOST_RECORDS)))));
    }

    private DomContent record(RecordTrace trace) {
        TrackedRecord record = trace.record();
        String scenario = StringUtils.substringBefore(trace.scenario(), RunStore.PARTS);
        Optional<HistoryEvent> last = trace.events().stream()
                .filter(event -> event.source().isPresent())
                .reduce((earlier, later) -> later);
        Optional<HistoryEvent> sent = trace.events().stream()
                .filter(event -> event.sent().isPresent())
                .reduce((earlier, later) -> later);
        List<HistoryEvent> events = new ArrayList<>(trace.events());
        Collections.reverse(events);
        return section(
                        div(
                                        h1(StringUtils.defaultIfEmpty(
                                                record.targetKey().value(), record.sourceKey())),
                                        Widgets.badge(
                                                request,
                                                record.lastRead().orElseThrow().state()),
                                        Widgets.scenarioLink(scenario),
                                        span(request.t(
                                                        scenario.equals(trace.scenario())
                                                                ? "label.source-key-last-handled"
                                                                : "label.part-last-handled-run",
                                                        record.sourceKey(),
                                                        record.lastRead()
                                                                .orElseThrow()
                                                                .run()))
                                                .withClass("quiet"))
                                .withClass("row title"),
                        each(record.letter().stream().map(this::letter)),
                        h3(request.t("label.history")),
                        Widgets.grid(
                                request,
                                "label.time|label.event|",
                                events.stream()
                                        .limit(MOST_EVENTS)
                                        .map(event -> tr(
                                                Widgets.brief(request.when(event.at())),
                                                td(Widgets.badge(request, event.kind()))
                                                        .withClass("brief"),
                                                td(request.say(event.detail())).withClass("wide")))
                                        .toList(),
                                "label.nothing-more-kept"),
                        div(
                                        side(
                                                "label.as-read",
                                                record.letter()
                                                        .map(DeadLetter::source)
                                                        .or(() -> last.flatMap(HistoryEvent::source))),
                                        each(sent.stream()
                                                .map(event -> each(
                                                        side("label.as-sent", event.sent()),
                                                        div(
                                                                h3(request.t("label.as-answered")),
                                                                p(request.say(event.detail())),
                                                                answer(record, event))))))
                                .withClass("sides"))
                .withClass("card");
    }

    private DomContent answer(TrackedRecord record, HistoryEvent event) {
        return event.kind() == HistoryEvent.Kind.DELIVERED
                        && RecordSnapshot.of(record.snapshot()).result() instanceof Map<?, ?> result
                ? Widgets.fields(request, Row.of(result))
                : text("");
    }

    private DomContent side(String heading, Optional<String> json) {
        return div(
                h3(request.t(heading)),
                json.map(text -> Widgets.fields(request, Row.fromJson(text)))
                        .orElse(Widgets.quiet(request.t("label.not-kept"))));
    }

    private DomContent letter(DeadLetter letter) {
        return div(
                        p(request.say(letter.reason())),
                        DeadLettersPage.decision(request, letter.scenario(), "letter", letter.id())
                                .with(a(request.t("label.edit-the-mapping"))
                                        .withHref(ConsoleRequest.url(
                                                "/mapping", "name", letter.scenario(), "sample", letter.key()))))
                .withClass("parked");
    }
}
