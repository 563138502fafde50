package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.RecordListReader;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RunStore;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A scenario's records, by day, state and any field. */
public record RecordListPage(ConsoleRequest request) {
    private static final int PAGE = 50;

    /** No index has every field, so a page ends when its time is up, and says where to go on. */
    private static final Duration PATIENCE = Duration.ofMillis(500);

    private static final List<String> QUERY =
            List.of("name", "from", "to", "state", "field", "value", "field2", "value2");
    private static final List<RecordStatus> STATES = List.of(
            RecordStatus.DELIVERED,
            RecordStatus.DEAD,
            RecordStatus.FILTERED,
            RecordStatus.DISCARDED,
            RecordStatus.PENDING);

    public ConsoleResponse show() {
        String title = request.t("console.records");
        Map<String, String> lists = lists();
        Map<String, String> states = new LinkedHashMap<>(Map.of("", request.t("console.any-state")));
        STATES.forEach(state -> states.put(state.name(), request.t(state)));
        Form form = Form.post(request, "/records")
                .showingTheQuery()
                .select("name", "label.scenario-heading", lists, "")
                .period()
                .select("state", "label.status-heading", states, "");
        for (String suffix : RecordQuery.CONDITIONS) {
            form.text(
                            "field" + suffix,
                            request.t(suffix.isEmpty() ? "console.field" : "console.and-field"),
                            "",
                            request.t("console.any-field"))
                    .text(
                            "value" + suffix,
                            request.t("console.has-value"),
                            "",
                            suffix.isEmpty()
                                    ? request.t("console.value-example")
                                    : request.t("console.such-as", "2026-03-01"));
        }
        form.mainButton("label.show").button(request.t("console.export-all"), "/records/export", "");
        String hint = request.t("console.records-hint");
        Optional<String> chosen =
                request.value("name").isEmpty() ? lists.keySet().stream().findFirst() : Optional.of(records());
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(title, form.render(), HtmlWidgets.quiet(hint)),
                HtmlWidgets.ifPresent(chosen.filter(any -> request.refused().isEmpty()), this::results));
    }

    /** The form is sent, and not put into the address, so that its other button exports just what it shows. */
    public ConsoleResponse choose() {
        new RecordQuery(request, records()).close();
        return new ConsoleResponse.Redirect(ConsoleRequest.url("/records", query(records())));
    }

    private Map<String, String> lists() {
        Map<String, String> lists = new LinkedHashMap<>();
        for (String name : request.project().scenarioNames()) {
            lists.put(name, name);
            request.ledger()
                    .history()
                    .state(name + RunStore.PARTS)
                    .ifPresent(any -> lists.put(name + RunStore.PARTS, request.t("console.bills-of", name)));
        }
        return lists;
    }

    private String records() {
        String name = request.project().scenarioName(ListedRecord.scenarioOf(request.value("name")));
        return request.value("name").endsWith(RunStore.PARTS) ? name + RunStore.PARTS : name;
    }

    private Object[] query(String records, Object... more) {
        return Stream.concat(
                        QUERY.stream()
                                .flatMap(name -> Stream.of(name, name.equals("name") ? records : request.value(name))),
                        Stream.of(more))
                .toArray();
    }

    private DomContent results(String records) {
        Instant deadline = Instant.now().plus(PATIENCE);
        Optional<RecordListReader.Position> next = Optional.of(new RecordListReader.Position(
                request.value("compact").equals("true"),
                Objects.toString(request.values().get("after"), "")));
        List<ListedRecord> found = new ArrayList<>();
        try (RecordQuery query = new RecordQuery(request, records)) {
            do {
                RecordQuery.Page page = query.read(next.get(), false);
                found.addAll(page.records());
                next = page.next();
            } while (next.isPresent()
                    && found.size() <= PAGE
                    && (next.get().key().isEmpty() || Instant.now().isBefore(deadline)));
            boolean timeIsUp = next.isPresent() && found.size() <= PAGE;
            List<ListedRecord> shown = found.stream().limit(PAGE).toList();
            Optional<RecordListReader.Position> after = found.size() > PAGE
                    ? Optional.of(RecordListReader.after(shown.get(PAGE - 1).trace()))
                    : next;
            DataTable<ListedRecord> table = ListedRecord.columns(request, DataTable.of(request, shown));
            return section(
                            h2(request.t("console.records-on-page", shown.size())),
                            warnings(request, query.warnings()),
                            timeIsUp ? table.render() : table.renderOr("console.no-record-matches"),
                            iff(timeIsUp, HtmlWidgets.remark(Tone.WARN, request.t("console.not-all-searched"))),
                            HtmlWidgets.ifPresent(
                                    after,
                                    position -> HtmlWidgets.nextPage(
                                            request,
                                            "/records",
                                            query(records, "compact", position.compact(), "after", position.key()))))
                    .withClass("card");
        }
    }

    public ConsoleResponse export() {
        String records = records();
        RecordQuery query = new RecordQuery(request, records);
        Message title = Message.of("console.export-of", query.describe());
        return request.console()
                .tasks()
                .start(request, ConsoleTask.Kind.EXPORT, ListedRecord.scenarioOf(records), title, (task, launcher) -> {
                    try (query) {
                        String file = TaskPage.fileName(records + " " + request.say(query.describe())) + ".csv";
                        long count = new RecordCsvExport(request, query, task)
                                .write(task.folder().resolve(file));
                        List<Message> warnings = query.warnings();
                        return viewer -> each(
                                warnings(viewer, warnings),
                                p(TaskPage.fileLink(task, file, viewer.t("console.download-records", count))));
                    }
                });
    }

    private static DomContent warnings(ConsoleRequest request, List<Message> warnings) {
        return each(warnings, words -> HtmlWidgets.remark(Tone.WARN, request.say(words)));
    }
}
