package io.bactrian.app.console.pages;

import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.export.FindingsCsvWriter;
import io.bactrian.app.export.StatementWriter;
import io.bactrian.connectors.TargetFields;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.Finding;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.reconcile.Findings;
import io.bactrian.routes.reconcile.Reconciliation;
import io.bactrian.routes.reconcile.RecordDiscrepancy;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Compares a source with its target, and makes the statement. Each comparison has its own page and its own files. */
public record ReconcilePage(ConsoleRequest request) {
    private static final int SHOWN_OF_A_KIND = 50;

    public ConsoleResponse show() {
        List<String> possible = request.console().service().scenarios().stream()
                .filter(scenario ->
                        !scenario.isPushed() && scenario.outputs().get(0).spec().has(TargetSpec.Feature.COMPARES))
                .map(Scenario::name)
                .toList();
        String title = request.t("label.reconciliation");
        DomContent form = each(
                Form.post(request, "/reconcile")
                        .scenario(possible)
                        .period()
                        .text("by", request.t("console.totals-by"), "", request.t("console.by-example"))
                        .mainButton("label.compare")
                        .render(),
                HtmlWidgets.quiet(request.t("console.compare-hint")));
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(
                        title,
                        possible.isEmpty() ? HtmlWidgets.quiet(request.t("label.no-scenario-reads-source")) : form),
                HtmlWidgets.live(
                        2,
                        TaskPage.list(
                                request, "console.comparisons", task -> task.kind() == ConsoleTask.Kind.COMPARISON)));
    }

    public ConsoleResponse start() {
        Scenario scenario = request.project().scenario(request.scenario());
        Reconciliation.requirePossible(scenario);
        ConsoleRequest.Period period = request.periodOf(scenario);
        Optional<String> by = Optional.of(request.value("by")).filter(field -> !field.isEmpty());
        Message title = Message.of("console.comparison-of", request.describe(period));
        return request.console()
                .tasks()
                .start(request, ConsoleTask.Kind.COMPARISON, scenario.name(), title, (task, launcher) -> {
                    try (Reconciliation reconciliation = new Reconciliation(
                            launcher, scenario, request.project().folder().stateFolder(), by)) {
                        return finish(task, scenario, reconciliation.compare(period.from(), period.to()), by);
                    }
                });
    }

    private ConsoleTask.Result finish(ConsoleTask task, Scenario scenario, Findings findings, Optional<String> by)
            throws IOException {
        Message period = request.describe(new ConsoleRequest.Period(
                findings.period().map(Window::start), findings.period().map(Window::end)));
        String file = TaskPage.fileName(scenario.name() + " " + request.say(period));
        Optional<TargetFields> captions = StatementWriter.captionsOf(scenario);
        FindingsCsvWriter.write(
                findings,
                task.folder().resolve(file + ".csv"),
                scenario.secrets(),
                request.language(),
                Optional.of(period));
        new StatementWriter(
                        scenario, findings, task.started(), by, request.ledger().deadLetters(), captions)
                .write(task.folder().resolve(file + ".xlsx"), request.language());
        List<RecordDiscrepancy> some = new ArrayList<>();
        Map<Finding.Kind, Long> counts = new EnumMap<>(Finding.Kind.class);
        for (Finding.Kind kind : Finding.Kind.values()) {
            counts.put(kind, findings.size(kind));
            try (Stream<RecordDiscrepancy> found = findings.of(kind)) {
                found.limit(SHOWN_OF_A_KIND).forEach(some::add);
            }
        }
        return new Comparison(
                task,
                period,
                file,
                findings.same(),
                counts,
                some,
                findings.totals().stream()
                        .map(total -> new Findings.Total(
                                StatementWriter.heading(total.field(), captions), total.source(), total.target()))
                        .toList());
    }

    private record Comparison(
            ConsoleTask task,
            Message period,
            String file,
            long same,
            Map<Finding.Kind, Long> counts,
            List<RecordDiscrepancy> some,
            List<Findings.Total> totals)
            implements ConsoleTask.Result {
        @Override
        public DomContent render(ConsoleRequest request) {
            long all = counts.values().stream().mapToLong(Long::longValue).sum();
            return each(
                    p(request.t("console.compared-period", period)),
                    HtmlWidgets.block(
                            "row",
                            span(request.t("label.the-same", HtmlWidgets.count(same))),
                            each(
                                    counts.entrySet(),
                                    kind -> span(request.t(kind.getKey()) + " " + HtmlWidgets.count(kind.getValue()))
                                            .withClass(kind.getValue() > 0 ? "bad" : "quiet"))),
                    p(
                                    TaskPage.fileLink(task, file + ".xlsx", request.t("console.download-statement")),
                                    TaskPage.fileLink(task, file + ".csv", request.t("label.download-as-csv")))
                            .withClass("row"),
                    DataTable.of(request, totals)
                            .wide("label.total-of", total -> text(total.field()))
                            .number("label.source", total -> text(total.source().toPlainString()))
                            .number("label.target", total -> text(total.target().toPlainString()))
                            .number(
                                    "label.difference",
                                    total -> text(total.difference().toPlainString()))
                            .render(),
                    iff(
                            all > some.size(),
                            HtmlWidgets.remark(
                                    Tone.WARN,
                                    request.t("console.some-are-listed", some.size(), HtmlWidgets.count(all)))),
                    DataTable.of(request, some)
                            .brief("label.finding-heading", found -> HtmlWidgets.badge(request, found.kind()))
                            .brief(
                                    "console.number",
                                    found -> HtmlWidgets.link(
                                            StringUtils.abbreviate(found.key(), 60), "/search", "key", found.key()))
                            .wide(
                                    "console.what-happened",
                                    found -> each(
                                            text(request.say(found.note())),
                                            each(found.differences().stream()
                                                    .limit(5)
                                                    .map(difference -> div(request.say(difference.describe())))),
                                            iff(
                                                    found.differences().size() > 5,
                                                    small(request.t(
                                                            "label.and-more",
                                                            found.differences().size() - 5)))))
                            .renderOr(same == 0 ? "cli.nothing-compare-check-period" : "label.source-target-agree"));
        }
    }
}
