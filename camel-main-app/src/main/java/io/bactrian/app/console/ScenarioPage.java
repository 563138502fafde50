package io.bactrian.app.console;

import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.li;
import static j2html.TagCreator.ol;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.td;
import static j2html.TagCreator.tr;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.export.ExcelCsvWriter;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.YamlMappingEditor;
import io.bactrian.transforms.steps.MapStepDefinition;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** One scenario: its flow, its runs and its mapping. */
record ScenarioPage(ConsoleRequest request) {
    private static final int RUNS_SHOWN = 20;

    ConsoleResponse show() {
        String name = request.scenario();
        ScenarioStatus status = ScenarioStatus.of(name, request.project(), request.ledger());
        List<RunSummary> runs = request.ledger().history().runs(Optional.of(name), RUNS_SHOWN);
        long chosen = request.number("run", -1);
        Optional<RunSummary> shown = runs.stream()
                .filter(run -> run.id() == chosen)
                .findFirst()
                .or(() -> runs.stream()
                        .filter(run -> run.counts().read() > 0 || run.status() == RunSummary.Status.RUNNING)
                        .findFirst());
        DomContent table = HtmlWidgets.grid(
                        request,
                        "label.run-heading|label.kind-heading|label.started-at|label.status-heading|#label.read|#state.filtered|#state.unchanged|#state.delivered|#state.dead|#state.pending|")
                .rows(runs, this::row, "label.nothing-run-yet");
        DomContent live = HtmlWidgets.live(
                ConsoleRequest.url("/scenario", "name", name, "run", chosen),
                2,
                heading(name, status),
                each(status.advice(), advice -> p(request.say(advice)).withClass("news")),
                each(status.scenario().stream().map(scenario -> flow(scenario, shown))),
                HtmlWidgets.card(request.t("label.runs"), table));
        DomContent mapping = each(status.scenario().stream().map(this::mapping));
        DomContent backfill = iff(OverviewPage.isWindowed(status), OverviewPage.backfill(request, List.of(name)));
        return new ConsoleResponse.Screen(name, live, mapping, backfill);
    }

    private DomContent heading(String name, ScenarioStatus status) {
        String dead = request.t("label.dead-letters") + " " + HtmlWidgets.count(status.dead());
        DomContent letters = HtmlWidgets.link(dead, "/letters", "name", name).withClass("bad");
        return HtmlWidgets.block(
                "row title",
                h1(name),
                HtmlWidgets.badge(request, status.health()),
                span(status.scenario().map(Scenario::description).orElse("")).withClass("quiet grow"),
                iff(status.dead() > 0, letters),
                OverviewPage.controls(request, name, "/scenario"));
    }

    private DomContent flow(Scenario scenario, Optional<RunSummary> run) {
        Map<String, Long> passed =
                run.map(found -> request.ledger().history().passed(found.id())).orElse(Map.of());
        Optional<RunCounts> counts = run.map(RunSummary::counts);
        Optional<Long> read = counts.map(RunCounts::read);
        List<DomContent> boxes = new ArrayList<>();
        boxes.add(box(request.t("label.source"), scenario.input().caption(), read, " " + request.t("label.read")));
        scenario.steps().labels().forEach(step -> {
            Optional<Long> count = Optional.ofNullable(passed.get(step.id()));
            boxes.add(box(step.setting().name(), summary(step.setting()), count, ""));
        });
        Optional<Long> delivered = counts.map(RunCounts::delivered);
        for (Scenario.Output output : scenario.outputs()) {
            boxes.add(box(request.t("label.target"), output.caption(), delivered, " " + request.t("label.delivered")));
            delivered = Optional.empty(); // Only the first target shows the count.
        }
        return HtmlWidgets.card(
                run.map(found -> request.t("label.flow-of-run", found.id())).orElse(request.t("label.flow")),
                ol().with(boxes).withClass("flow"),
                each(counts.stream().map(all -> HtmlWidgets.quiet(request.say(CommonMessages.counts(all))))));
    }

    private static DomContent box(String kind, String summary, Optional<Long> count, String unit) {
        DomContent amount = span(count.map(HtmlWidgets::count).orElse("–") + unit);
        return li(strong(kind), small(StringUtils.abbreviate(summary, 60)), amount)
                .withCondClass(!unit.isEmpty(), "end");
    }

    private String summary(Settings step) {
        if (!step.isMapping()) {
            return step.source();
        }
        return switch (step.name()) {
            case "map", "set" -> request.t("label.fields", step.entries().size());
            case "group" ->
                step.require("by").items().stream().map(Settings::source).collect(Collectors.joining(", "));
            default -> step.require(step.name().equals("each") ? "in" : "as").source();
        };
    }

    private DomContent row(RunSummary run) {
        RunCounts counts = run.counts();
        return tr(
                td(HtmlWidgets.link(Long.toString(run.id()), "/scenario", "name", run.scenario(), "run", run.id())),
                HtmlWidgets.brief(request.t(run.kind())),
                HtmlWidgets.brief(request.when(run.started())),
                td(HtmlWidgets.badge(request, run.status())),
                HtmlWidgets.number(counts.read()),
                HtmlWidgets.number(counts.filtered()),
                HtmlWidgets.number(counts.unchanged()),
                HtmlWidgets.number(counts.delivered()),
                HtmlWidgets.number(counts.dead()),
                HtmlWidgets.number(counts.pending()),
                td(StringUtils.abbreviate(request.say(run.error().orElse(Message.NONE)), 300)));
    }

    private DomContent mapping(Scenario scenario) {
        List<MapStepDefinition.Line> lines = scenario.steps().result().orElse(List.of());
        Optional<String> template = scenario.steps().mappings().stream()
                .map(map -> map.location().file())
                .filter(file -> !file.startsWith("scenarios/"))
                .findFirst();
        DomContent edit = template.map(HtmlWidgets::hint)
                .orElse(HtmlWidgets.link(request.t("label.edit-the-mapping"), "/mapping", "name", scenario.name()));
        DomContent download =
                HtmlWidgets.link(request.t("label.download-as-csv"), "/mapping.csv", "name", scenario.name());
        return HtmlWidgets.card(
                request.t("label.field-mapping"),
                iff(!lines.isEmpty(), HtmlWidgets.block("row corner", edit, download)),
                HtmlWidgets.grid(request, "label.target-field|label.value|#label.line")
                        .rows(lines, ScenarioPage::line, "label.no-map-step-records"));
    }

    private static DomContent line(MapStepDefinition.Line line) {
        int number = line.value().location().line();
        return tr(td(line.name()), td(code(YamlMappingEditor.typed(line.value()))), HtmlWidgets.number(number));
    }

    ConsoleResponse download() throws IOException {
        Scenario scenario = request.project().scenario(request.scenario());
        StringWriter text = new StringWriter();
        try (ExcelCsvWriter csv = new ExcelCsvWriter(text, scenario.secrets())) {
            csv.row(request.t("label.target-field"), request.t("label.value"), request.t("label.line"));
            for (MapStepDefinition.Line line : scenario.steps().result().orElse(List.of())) {
                int number = line.value().location().line();
                csv.row(line.name(), YamlMappingEditor.typed(line.value()), number);
            }
        }
        return new ConsoleResponse.Csv(scenario.name() + ".csv", text.toString());
    }
}
