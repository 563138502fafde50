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
import io.bactrian.ledger.Event;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.Trace;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.delivery.Copy;
import io.bactrian.transforms.data.Row;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What became of one record. */
record SearchPage(Visit visit) {
    private static final int MOST_RECORDS = 20;
    private static final int MOST_EVENTS = 50;

    Answer show() {
        String key = visit.value("key");
        List<Trace> traces =
                key.isEmpty() ? List.of() : visit.ledger().history().trace(key);
        return new Answer.Screen(
                visit.t("label.search"),
                traces.isEmpty()
                        ? Widgets.card(
                                visit.t("label.search"),
                                Widgets.quiet(
                                        key.isEmpty()
                                                ? visit.t("label.type-record-key-source")
                                                : visit.t("label.no-run-read-record", key)))
                        : each(
                                each(traces.stream().limit(MOST_RECORDS).map(this::record)),
                                iff(
                                        traces.size() > MOST_RECORDS,
                                        Widgets.quiet(visit.t("label.and-more", traces.size() - MOST_RECORDS)))));
    }

    private DomContent record(Trace trace) {
        TrackedRecord record = trace.record();
        String scenario = StringUtils.substringBefore(trace.scenario(), RunLog.PARTS);
        Optional<Event> last = trace.events().stream()
                .filter(event -> event.source().isPresent())
                .reduce((earlier, later) -> later);
        Optional<Event> sent = trace.events().stream()
                .filter(event -> event.sent().isPresent())
                .reduce((earlier, later) -> later);
        List<Event> events = new ArrayList<>(trace.events());
        Collections.reverse(events);
        return section(
                        div(
                                        h1(StringUtils.defaultIfEmpty(
                                                record.targetKey().value(), record.sourceKey())),
                                        Widgets.badge(
                                                visit,
                                                record.sighting().orElseThrow().state()),
                                        Widgets.scenarioLink(scenario),
                                        span(visit.t(
                                                        scenario.equals(trace.scenario())
                                                                ? "label.source-key-last-handled"
                                                                : "label.part-last-handled-run",
                                                        record.sourceKey(),
                                                        record.sighting()
                                                                .orElseThrow()
                                                                .run()))
                                                .withClass("quiet"))
                                .withClass("row title"),
                        each(record.letter().stream().map(this::letter)),
                        h3(visit.t("label.history")),
                        Widgets.grid(
                                visit,
                                "Time|Event|",
                                events.stream()
                                        .limit(MOST_EVENTS)
                                        .map(event -> tr(
                                                Widgets.brief(visit.when(event.at())),
                                                td(Widgets.badge(visit, event.kind()))
                                                        .withClass("brief"),
                                                td(visit.say(event.detail())).withClass("wide")))
                                        .toList(),
                                "label.nothing-more-kept"),
                        div(
                                        side(
                                                "label.as-read",
                                                record.letter()
                                                        .map(DeadLetter::source)
                                                        .or(() -> last.flatMap(Event::source))),
                                        each(sent.stream()
                                                .map(event -> each(
                                                        side("label.as-sent", event.sent()),
                                                        div(
                                                                h3(visit.t("label.as-answered")),
                                                                p(visit.say(event.detail())),
                                                                answer(record, event))))))
                                .withClass("sides"))
                .withClass("card");
    }

    private DomContent answer(TrackedRecord record, Event event) {
        return event.kind() == Event.Kind.DELIVERED && Copy.of(record.copy()).result() instanceof Map<?, ?> result
                ? Widgets.fields(visit, Row.of(result))
                : text("");
    }

    private DomContent side(String heading, Optional<String> json) {
        return div(
                h3(visit.t(heading)),
                json.map(text -> Widgets.fields(visit, Row.fromJson(text)))
                        .orElse(Widgets.quiet(visit.t("label.not-kept"))));
    }

    private DomContent letter(DeadLetter letter) {
        return div(
                        p(visit.say(letter.reason())),
                        LettersPage.decision(visit, letter.scenario(), "letter", letter.id())
                                .with(a(visit.t("label.edit-the-mapping"))
                                        .withHref(Visit.url(
                                                "/mapping", "name", letter.scenario(), "sample", letter.key()))))
                .withClass("parked");
    }
}
