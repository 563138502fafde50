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

import io.bactrian.app.shell.ExcelCsv;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.Counts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.project.Scenario;
import io.bactrian.routes.workbench.Standing;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.MappingEdit;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.Mapping;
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
record ScenarioPage(Visit visit) {
    private static final int RUNS_SHOWN = 20;

    Answer show() {
        String name = visit.scenario();
        Standing standing = Standing.of(name, visit.project(), visit.ledger());
        List<RunSummary> runs = visit.ledger().history().runs(Optional.of(name), RUNS_SHOWN);
        long chosen = visit.number("run", -1);
        Optional<RunSummary> shown = runs.stream()
                .filter(run -> run.id() == chosen)
                .findFirst()
                .or(() -> runs.stream()
                        .filter(run -> run.counts().read() > 0 || run.status() == RunSummary.Status.RUNNING)
                        .findFirst());
        return new Answer.Screen(
                name,
                each(
                        Widgets.live(
                                Visit.url("/scenario", "name", name, "run", chosen),
                                2,
                                div(
                                                h1(name),
                                                Widgets.badge(visit, standing.health()),
                                                span(standing.scenario()
                                                                .map(Scenario::description)
                                                                .orElse(""))
                                                        .withClass("quiet grow"),
                                                iff(
                                                        standing.dead() > 0,
                                                        a(visit.t("label.dead-letters") + " "
                                                                        + Widgets.count(standing.dead()))
                                                                .withHref(Visit.url("/letters", "name", name))
                                                                .withClass("bad")),
                                                OverviewPage.controls(visit, name, "/scenario"))
                                        .withClass("row title"),
                                each(
                                        standing.advice(),
                                        advice -> p(visit.say(advice)).withClass("news")),
                                each(standing.scenario().stream().map(scenario -> flow(scenario, shown))),
                                Widgets.card(
                                        visit.t("label.runs"),
                                        Widgets.grid(
                                                visit,
                                                "Run|Kind|Started|Status|#read|#filtered|#unchanged|#delivered|#dead|#pending|",
                                                runs.stream().map(this::row).toList(),
                                                "label.nothing-run-yet"))),
                        each(standing.scenario().stream()
                                .map(scenario -> each(
                                        mapping(scenario),
                                        iff(
                                                scenario.input().origin().incremental(),
                                                OverviewPage.backfill(visit, List.of(name))))))));
    }

    private DomContent flow(Scenario scenario, Optional<RunSummary> run) {
        Map<String, Long> passed =
                run.map(found -> visit.ledger().history().passed(found.id())).orElse(Map.of());
        Optional<Counts> counts = run.map(RunSummary::counts);
        List<DomContent> boxes = new ArrayList<>(List.of(box(
                visit.t("label.source"),
                scenario.input().caption(),
                counts.map(Counts::read),
                " " + visit.t("label.read"))));
        scenario.steps()
                .labels()
                .forEach(step -> boxes.add(box(
                        step.setting().name(), gist(step.setting()), Optional.ofNullable(passed.get(step.id())), "")));
        for (Scenario.Output output : scenario.outputs()) {
            boxes.add(box(
                    visit.t("label.target"),
                    output.caption(),
                    counts.filter(any ->
                                    boxes.size() == scenario.steps().labels().size() + 1)
                            .map(Counts::delivered),
                    " " + visit.t("label.delivered")));
        }
        return Widgets.card(
                run.map(found -> visit.t("label.flow-of-run", found.id())).orElse(visit.t("label.flow")),
                ol().with(boxes).withClass("flow"),
                each(counts.stream().map(all -> Widgets.quiet(visit.say(Words.counts(all))))));
    }

    private static DomContent box(String kind, String gist, Optional<Long> count, String unit) {
        return li(
                        strong(kind),
                        small(StringUtils.abbreviate(gist, 60)),
                        span(count.map(Widgets::count).orElse("–") + unit))
                .withCondClass(!unit.isEmpty(), "end");
    }

    private String gist(Settings step) {
        if (!step.isMapping()) {
            return step.source();
        }
        return switch (step.name()) {
            case "map", "set" -> visit.t("label.fields", step.entries().size());
            case "group" ->
                step.require("by").items().stream().map(Settings::source).collect(Collectors.joining(", "));
            default -> step.require(step.name().equals("each") ? "in" : "as").source();
        };
    }

    private DomContent row(RunSummary run) {
        Counts counts = run.counts();
        return tr(
                td(a(Long.toString(run.id()))
                        .withHref(Visit.url("/scenario", "name", run.scenario(), "run", run.id()))),
                Widgets.brief(visit.t(run.kind())),
                Widgets.brief(visit.when(run.started())),
                td(Widgets.badge(visit, run.status())),
                each(Stream.of(
                                counts.read(),
                                counts.filtered(),
                                counts.unchanged(),
                                counts.delivered(),
                                counts.dead(),
                                counts.pending())
                        .map(Widgets::number)),
                td(StringUtils.abbreviate(visit.say(run.error().orElse(Message.NONE)), 300)));
    }

    private DomContent mapping(Scenario scenario) {
        List<Mapping.Line> lines = scenario.steps().result().orElse(List.of());
        Optional<String> template = scenario.steps().mappings().stream()
                .map(map -> map.location().file())
                .filter(file -> !file.startsWith("scenarios/"))
                .findFirst();
        return Widgets.card(
                visit.t("label.field-mapping"),
                iff(
                        !lines.isEmpty(),
                        div(
                                        template.<DomContent>map(
                                                        file -> span(file).withClass("quiet"))
                                                .orElse(a(visit.t("label.edit-the-mapping"))
                                                        .withHref(Visit.url("/mapping", "name", scenario.name()))),
                                        a(visit.t("label.download-as-csv"))
                                                .withHref(Visit.url("/mapping.csv", "name", scenario.name())))
                                .withClass("row corner")),
                Widgets.grid(
                        visit,
                        "label.target-field|label.value|#label.line",
                        lines.stream()
                                .map(line -> tr(
                                        td(line.name()),
                                        td(code(MappingEdit.typed(line.value()))),
                                        Widgets.number(line.value().location().line())))
                                .toList(),
                        "label.no-map-step-records"));
    }

    Answer download() throws IOException {
        Scenario scenario = visit.project().scenario(visit.scenario());
        StringWriter text = new StringWriter();
        try (ExcelCsv csv = new ExcelCsv(text, scenario.secrets())) {
            csv.row(visit.t("label.target-field"), visit.t("label.value"), visit.t("label.line"));
            for (Mapping.Line line : scenario.steps().result().orElse(List.of())) {
                csv.row(
                        line.name(),
                        MappingEdit.typed(line.value()),
                        line.value().location().line());
            }
        }
        return new Answer.Csv(scenario.name() + ".csv", text.toString());
    }
}
