package io.bactrian.app.console;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.h3;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordTrace;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.lookup.RecordContent;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.transforms.data.Row;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** What became of one record. */
record RecordTracePage(ConsoleRequest request) {
    private static final int MOST_RECORDS = 20;
    private static final int MOST_EVENTS = 50;

    ConsoleResponse show() {
        String key = request.value("key");
        List<RecordTrace> traces =
                key.isEmpty() ? List.of() : request.ledger().history().trace(key);
        String title = request.t("label.search");
        if (traces.isEmpty()) {
            String hint = key.isEmpty()
                    ? request.t("label.type-record-key-source")
                    : request.t("label.no-run-read-record", key);
            return new ConsoleResponse.Screen(title, HtmlWidgets.card(title, HtmlWidgets.quiet(hint)));
        }
        int more = traces.size() - MOST_RECORDS;
        DomContent records = each(traces.stream().limit(MOST_RECORDS).map(this::record));
        return new ConsoleResponse.Screen(
                title, records, iff(more > 0, HtmlWidgets.quiet(request.t("label.and-more", more))));
    }

    private DomContent record(RecordTrace trace) {
        TrackedRecord record = trace.record();
        List<RecordHistoryEvent> events = new ArrayList<>(trace.events());
        Collections.reverse(events);
        List<RecordHistoryEvent> shown = events.stream().limit(MOST_EVENTS).toList();
        RecordContent content = RecordContent.of(trace, request.project());
        DomContent sent = each(trace.lastSent().stream().map(event -> sent(record, event)));
        DomContent inTable = each(content.inTable().stream().map(row -> side("label.in-the-table", Optional.of(row))));
        DomContent trouble = each(content.trouble().stream().map(words -> HtmlWidgets.quiet(request.say(words))));
        return section(
                        heading(trace),
                        each(record.letter().stream().map(this::letter)),
                        h3(request.t("label.history")),
                        HtmlWidgets.grid(request, "label.time|label.event|")
                                .rows(shown, this::row, "label.nothing-more-kept"),
                        HtmlWidgets.block("sides", side("label.as-read", content.asRead()), sent, inTable),
                        trouble)
                .withClass("card");
    }

    private DomContent heading(RecordTrace trace) {
        TrackedRecord record = trace.record();
        String scenario = StringUtils.substringBefore(trace.scenario(), RunStore.PARTS);
        String handled = request.t(
                scenario.equals(trace.scenario()) ? "label.source-key-last-handled" : "label.part-last-handled-run",
                record.sourceKey(),
                record.lastRead().orElseThrow().run());
        DomContent key = h1(StringUtils.defaultIfEmpty(record.targetKey().value(), record.sourceKey()));
        DomContent state =
                HtmlWidgets.badge(request, record.lastRead().orElseThrow().state());
        return HtmlWidgets.block(
                "row title", key, state, HtmlWidgets.scenarioLink(scenario), HtmlWidgets.hint(handled));
    }

    private DomContent row(RecordHistoryEvent event) {
        return tr(
                HtmlWidgets.brief(request.when(event.at())),
                td(HtmlWidgets.badge(request, event.kind())).withClass("brief"),
                td(request.say(event.detail())).withClass("wide"));
    }

    private DomContent sent(TrackedRecord record, RecordHistoryEvent event) {
        return each(
                side("label.as-sent", event.sent()),
                div(h3(request.t("label.as-answered")), p(request.say(event.detail())), answer(record, event)));
    }

    private DomContent answer(TrackedRecord record, RecordHistoryEvent event) {
        return event.kind() == RecordHistoryEvent.Kind.DELIVERED
                        && RecordSnapshot.of(record.snapshot()).result() instanceof Map<?, ?> result
                ? HtmlWidgets.fields(request, Row.of(result))
                : text("");
    }

    private DomContent side(String heading, Optional<String> json) {
        Optional<DomContent> fields = json.map(text -> HtmlWidgets.fields(request, Row.fromJson(text)));
        return div(h3(request.t(heading)), fields.orElse(HtmlWidgets.quiet(request.t("label.not-kept"))));
    }

    private DomContent letter(DeadLetter letter) {
        FormTag decision = DeadLettersPage.decision(request, letter.scenario(), "letter", letter.id());
        decision.with(HtmlWidgets.link(
                request.t("label.edit-the-mapping"), "/mapping", "name", letter.scenario(), "sample", letter.key()));
        return HtmlWidgets.block("parked", p(request.say(letter.reason())), decision);
    }
}
