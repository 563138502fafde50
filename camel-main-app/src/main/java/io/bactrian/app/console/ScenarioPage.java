package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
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
import java.util.stream.Stream;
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
        return new ConsoleResponse.Screen(
                name,
                each(
                        Widgets.live(
                                ConsoleRequest.url("/scenario", "name", name, "run", chosen),
                                2,
                                div(
                                                h1(name),
                                                Widgets.badge(request, status.health()),
                                                span(status.scenario()
                                                                .map(Scenario::description)
                                                                .orElse(""))
                                                        .withClass("quiet grow"),
                                                iff(
                                                        status.dead() > 0,
                                                        a(request.t("label.dead-letters") + " "
                                                                        + Widgets.count(status.dead()))
                                                                .withHref(ConsoleRequest.url("/letters", "name", name))
                                                                .withClass("bad")),
                                                OverviewPage.controls(request, name, "/scenario"))
                                        .withClass("row title"),
                                each(
                                        status.advice(),
                                        advice -> p(request.say(advice)).withClass("news")),
                                each(status.scenario().stream().map(scenario -> flow(scenario, shown))),
                                Widgets.card(
                                        request.t("label.runs"),
                                        Widgets.grid(
                                                request,
                                                "label.run-heading|label.kind-heading|label.started-at|label.status-heading|#label.read|#state.filtered|#state.unchanged|#state.delivered|#state.dead|#state.pending|",
                                                runs.stream().map(this::row).toList(),
                                                "label.nothing-run-yet"))),
                        each(status.scenario().stream()
                                .map(scenario -> each(
                                        mapping(scenario),
                                        iff(
                                                scenario.input().origin().incremental(),
                                                OverviewPage.backfill(request, List.of(name))))))));
    }

    private DomContent flow(Scenario scenario, Optional<RunSummary> run) {
        Map<String, Long> passed =
                run.map(found -> request.ledger().history().passed(found.id())).orElse(Map.of());
        Optional<RunCounts> counts = run.map(RunSummary::counts);
        List<DomContent> boxes = new ArrayList<>(List.of(box(
                request.t("label.source"),
                scenario.input().caption(),
                counts.map(RunCounts::read),
                " " + request.t("label.read"))));
        scenario.steps()
                .labels()
                .forEach(step -> boxes.add(box(
                        step.setting().name(),
                        summary(step.setting()),
                        Optional.ofNullable(passed.get(step.id())),
                        "")));
        for (Scenario.Output output : scenario.outputs()) {
            boxes.add(box(
                    request.t("label.target"),
                    output.caption(),
                    counts.filter(any ->
                                    boxes.size() == scenario.steps().labels().size() + 1)
                            .map(RunCounts::delivered),
                    " " + request.t("label.delivered")));
        }
        return Widgets.card(
                run.map(found -> request.t("label.flow-of-run", found.id())).orElse(request.t("label.flow")),
                ol().with(boxes).withClass("flow"),
                each(counts.stream().map(all -> Widgets.quiet(request.say(CommonMessages.counts(all))))));
    }

    private static DomContent box(String kind, String summary, Optional<Long> count, String unit) {
        return li(
                        strong(kind),
                        small(StringUtils.abbreviate(summary, 60)),
                        span(count.map(Widgets::count).orElse("–") + unit))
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
                td(a(Long.toString(run.id()))
                        .withHref(ConsoleRequest.url("/scenario", "name", run.scenario(), "run", run.id()))),
                Widgets.brief(request.t(run.kind())),
                Widgets.brief(request.when(run.started())),
                td(Widgets.badge(request, run.status())),
                each(Stream.of(
                                counts.read(),
                                counts.filtered(),
                                counts.unchanged(),
                                counts.delivered(),
                                counts.dead(),
                                counts.pending())
                        .map(Widgets::number)),
                td(StringUtils.abbreviate(request.say(run.error().orElse(Message.NONE)), 300)));
    }

    private DomContent mapping(Scenario scenario) {
        List<MapStepDefinition.Line> lines = scenario.steps().result().orElse(List.of());
        Optional<String> template = scenario.steps().mappings().stream()
                .map(map -> map.location().file())
                .filter(file -> !file.startsWith("scenarios/"))
                .findFirst();
        return Widgets.card(
                request.t("label.field-mapping"),
                iff(
                        !lines.isEmpty(),
                        div(
                                        template.<DomContent>map(
                                                        file -> span(file).withClass("quiet"))
                                                .orElse(a(request.t("label.edit-the-mapping"))
                                                        .withHref(ConsoleRequest.url(
                                                                "/mapping", "name", scenario.name()))),
                                        a(request.t("label.download-as-csv"))
                                                .withHref(ConsoleRequest.url("/mapping.csv", "name", scenario.name())))
                                .withClass("row corner")),
                Widgets.grid(
                        request,
                        "label.target-field|label.value|#label.line",
                        lines.stream()
                                .map(line -> tr(
                                        td(line.name()),
                                        td(code(YamlMappingEditor.typed(line.value()))),
                                        Widgets.number(line.value().location().line())))
                                .toList(),
                        "label.no-map-step-records"));
    }

    ConsoleResponse download() throws IOException {
        Scenario scenario = request.project().scenario(request.scenario());
        StringWriter text = new StringWriter();
        try (ExcelCsvWriter csv = new ExcelCsvWriter(text, scenario.secrets())) {
            csv.row(request.t("label.target-field"), request.t("label.value"), request.t("label.line"));
            for (MapStepDefinition.Line line : scenario.steps().result().orElse(List.of())) {
                csv.row(
                        line.name(),
                        YamlMappingEditor.typed(line.value()),
                        line.value().location().line());
            }
        }
        return new ConsoleResponse.Csv(scenario.name() + ".csv", text.toString());
    }
}
