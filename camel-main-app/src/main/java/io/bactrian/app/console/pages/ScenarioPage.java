package io.bactrian.app.console.pages;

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

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;

/** One scenario: its flow, its runs and its mapping. */
public record ScenarioPage(ConsoleRequest request) {
    private static final int RUNS_SHOWN = 20;

    public ConsoleResponse show() {
        String name = request.scenario();
        ScenarioStatus status = ScenarioStatus.of(name, request.project(), request.ledger());
        List<RunSummary> runs = request.ledger().history().runs(Optional.of(name), RUNS_SHOWN);
        Optional<RunSummary> shown = request.ledger()
                .history()
                .run(request.number("run", 0))
                .filter(run -> run.scenario().equals(name))
                .or(() -> runs.stream()
                        .filter(run -> run.counts().read() > 0 || run.status() == RunSummary.Status.RUNNING)
                        .findFirst());
        Optional<Message> error = status.lastRun().flatMap(RunSummary::error);
        DomContent advice = div(each(
                        status.advice(),
                        words -> HtmlWidgets.remark(
                                status.scenario().isEmpty() || error.equals(Optional.of(words)) ? Tone.BAD : Tone.PLAIN,
                                request.say(words))))
                .withId("advice");
        return new ConsoleResponse.Screen(
                name,
                HtmlWidgets.live(
                        2,
                        heading(status),
                        advice,
                        new BrakeCard(request).render(name),
                        TaskPage.list(
                                request,
                                "console.unfinished-requests",
                                task -> task.kind() == ConsoleTask.Kind.RUN
                                        && task.scenario().equals(name)
                                        && isUnfinished(task)),
                        HtmlWidgets.ifPresent(status.scenario(), scenario -> flow(scenario, shown)),
                        HtmlWidgets.card(request.t("label.runs"), runs(runs))),
                RunActions.backfillCard(
                        request,
                        status.scenario().filter(Scenario::isIncremental).map(Scenario::name).stream()
                                .toList()),
                HtmlWidgets.ifPresent(status.scenario(), new MappingTableCard(request)::render));
    }

    private static boolean isUnfinished(ConsoleTask task) {
        return task.status() == RunSummary.Status.RUNNING
                || (task.status() == RunSummary.Status.FAILED
                        && task.started().isAfter(Instant.now().minus(Duration.ofDays(1))));
    }

    private DomContent heading(ScenarioStatus status) {
        String name = status.name();
        return each(
                HtmlWidgets.block(
                        "row title",
                        h1(name),
                        OverviewPage.health(request, status),
                        span(status.scenario().map(Scenario::description).orElse(""))
                                .withClass("quiet grow"),
                        RunActions.controls(request, name)),
                p(
                                HtmlWidgets.link(request.t("console.records"), "/records", "name", name),
                                countLink(request.t("label.dead-letters"), status.dead(), "/letters", name),
                                countLink(request.t("console.findings"), status.findings(), "/findings", name),
                                HtmlWidgets.linkIfAllowed(
                                        request,
                                        request.project().promoted().isPresent()
                                                ? "console.plan-and-promote"
                                                : "console.plan",
                                        "/changes",
                                        "name",
                                        name))
                        .withClass("row"));
    }

    private DomContent runs(List<RunSummary> runs) {
        return DataTable.of(request, runs)
                .keyedBy(RunSummary::id)
                .brief(
                        "label.run-heading",
                        run -> HtmlWidgets.link(
                                Long.toString(run.id()), "/scenario", "name", run.scenario(), "run", run.id()))
                .text("label.kind-heading", run -> request.t(run.kind()))
                .text("label.started-at", run -> request.when(run.started()))
                .brief("label.status-heading", run -> HtmlWidgets.badge(request, run.status()))
                .count("label.read", run -> run.counts().read())
                .count("state.filtered", run -> run.counts().filtered())
                .count("state.unchanged", run -> run.counts().unchanged())
                .count("state.delivered", run -> run.counts().delivered())
                .count("state.dead", run -> run.counts().dead())
                .count("state.pending", run -> run.counts().pending())
                .named("", "wide", this::remark)
                .renderOr("label.nothing-run-yet");
    }

    private DomContent remark(RunSummary run) {
        return each(
                iff(
                        run.status() == RunSummary.Status.RUNNING,
                        Form.post(request, "/stop", "run", run.id())
                                .button("console.stop")
                                .render()),
                iff(
                        run.kind() == RunSummary.Kind.BACKFILL
                                && run.windowStart().isPresent(),
                        small(request.say(
                                request.describe(new ConsoleRequest.Period(run.windowStart(), run.windowEnd()))))),
                HtmlWidgets.ifPresent(
                        run.error(),
                        error -> span(StringUtils.abbreviate(request.say(error), 300))
                                .withClass("bad")));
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
                        MappingTableCard.stepName(request, step.setting().name()),
                        summary(step.setting()),
                        Optional.ofNullable(passed.get(step.id())),
                        "")));
        // A target gets the parts, where records are split or grouped. Only the first has a count.
        Optional<Long> delivered = scenario.reshaping().isPresent()
                ? Optional.ofNullable(passed.get(RunStore.PARTS))
                : counts.map(RunCounts::delivered);
        for (Scenario.Output output : scenario.outputs()) {
            boxes.add(box(request.t("label.target"), output.caption(), delivered, " " + request.t("label.delivered")));
            delivered = Optional.empty();
        }
        return HtmlWidgets.card(
                run.map(found -> request.t("label.flow-of-run", found.id())).orElse(request.t("label.flow")),
                ol().with(boxes).withClass("flow"),
                HtmlWidgets.ifPresent(
                        counts,
                        all -> HtmlWidgets.quiet(request.t("console.source-records", CommonMessages.counts(all)))));
    }

    private static DomContent box(String kind, String summary, Optional<Long> count, String unit) {
        return li(
                        strong(kind),
                        small(StringUtils.abbreviate(summary, 60)),
                        span(count.map(number -> HtmlWidgets.count(number) + unit)
                                .orElse("–")))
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
            default ->
                step.find(step.name().equals("each") ? "in" : "as")
                        .map(Settings::source)
                        .orElse("");
        };
    }

    private static DomContent countLink(String label, long count, String path, String scenario) {
        return HtmlWidgets.link(label + " " + HtmlWidgets.count(count), path, "name", scenario)
                .withCondClass(count > 0, "bad");
    }
}
