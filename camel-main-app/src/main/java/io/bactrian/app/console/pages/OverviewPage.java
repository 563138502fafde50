package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Every scenario at a glance. */
public record OverviewPage(ConsoleRequest request) {
    public ConsoleResponse show() {
        List<ScenarioStatus> all = ScenarioStatus.ofAll(request.project(), request.ledger());
        HourlyChart chart = HourlyChart.recent(request);
        DomContent table = DataTable.of(request, all)
                .keyedBy(ScenarioStatus::name)
                .wide("label.scenario-heading", this::name)
                .brief("label.health", status -> health(request, status))
                .text("label.lag", this::lag)
                .text(
                        "label.last-run",
                        status -> status.lastRun()
                                .map(RunSummary::started)
                                .map(request::shortly)
                                .orElse("–"))
                .text(
                        "label.next-run",
                        status -> status.scenario()
                                .filter(any -> !request.ledger().ticks().isPaused(status.name()))
                                .map(this::next)
                                .orElse("–"))
                .number("label.dead-letters", status -> countLink(status.dead(), "/letters", status))
                .number("console.findings", status -> countLink(status.findings(), "/findings", status))
                .named(
                        request.t("label.hours"),
                        "brief optional",
                        status -> chart.of(status.name()).small())
                .actions(status -> iff(status.scenario().isPresent(), RunActions.controls(request, status.name())))
                .renderOr("label.no-scenario-yet-bactrian");
        DomContent scenarios = section(
                        HtmlWidgets.block(
                                "row spread",
                                h2(request.t("label.scenarios")),
                                HtmlWidgets.linkIfAllowed(request, "console.new-scenario", "/new")),
                        table)
                .withClass("card");
        return new ConsoleResponse.Screen(
                request.t("label.overview"),
                HtmlWidgets.live(
                        5,
                        scenarios,
                        HtmlWidgets.card(
                                request.t("label.records-last-hours"), HtmlWidgets.block("scrolls", chart.large()))),
                RunActions.backfillCard(
                        request,
                        all.stream()
                                .filter(status -> status.scenario()
                                        .filter(Scenario::isIncremental)
                                        .isPresent())
                                .map(ScenarioStatus::name)
                                .toList()));
    }

    private static DomContent countLink(long count, String path, ScenarioStatus status) {
        return count == 0
                ? HtmlWidgets.hint("0")
                : HtmlWidgets.link(HtmlWidgets.count(count), path, "name", status.name())
                        .withClass("bad");
    }

    private DomContent name(ScenarioStatus status) {
        boolean hasPage = status.health() != ScenarioStatus.Health.NO_FILE
                && status.health() != ScenarioStatus.Health.NOT_PROMOTED;
        Optional<Message> advice = otherRun(request, status)
                .flatMap(RunSummary::error)
                .or(() -> status.advice().stream().findFirst());
        return each(
                hasPage ? HtmlWidgets.scenarioLink(status.name()) : text(status.name() + " "),
                iff(
                        status.health() == ScenarioStatus.Health.NOT_PROMOTED,
                        HtmlWidgets.linkIfAllowed(
                                request, "console.plan-and-promote", "/changes", "name", status.name())),
                small(status.scenario().map(Scenario::description).orElse("")),
                HtmlWidgets.ifPresent(
                        advice,
                        words -> small(StringUtils.abbreviate(request.say(words), 200))
                                .withClass("advice")));
    }

    /** Health is that of the ordinary runs. A pause, and a backfill or a replay that is under way or did not end well, stand beside it. */
    static DomContent health(ConsoleRequest request, ScenarioStatus status) {
        return HtmlWidgets.block(
                "badges",
                HtmlWidgets.badge(request, status.health()),
                iff(
                        status.health() != ScenarioStatus.Health.PAUSED
                                && request.ledger().ticks().isPaused(status.name()),
                        HtmlWidgets.badge(request, ScenarioStatus.Health.PAUSED)),
                HtmlWidgets.ifPresent(
                        otherRun(request, status),
                        run -> HtmlWidgets.badge(
                                run.status() == RunSummary.Status.RUNNING ? Tone.PLAIN : Tone.BAD,
                                request.t(run.kind()) + ": " + request.t(run.status()))));
    }

    private static Optional<RunSummary> otherRun(ConsoleRequest request, ScenarioStatus status) {
        return request.ledger().history().runs(Optional.of(status.name()), 20).stream()
                .filter(run -> run.kind() != RunSummary.Kind.RUN && run.kind() != RunSummary.Kind.PUSH)
                .findFirst()
                .filter(run -> run.status() != RunSummary.Status.DONE);
    }

    /** How old the newest change may be that has not been read. */
    private String lag(ScenarioStatus status) {
        if (status.backlog() > 0 || status.scenario().filter(Scenario::isPushed).isPresent()) {
            return request.t("label.waiting", HtmlWidgets.count(status.backlog()));
        }
        return status.watermark()
                .or(() -> request.ledger().history().lastSuccess(status.name(), 0))
                .map(this::age)
                .orElse("–");
    }

    private String age(Instant read) {
        long minutes = Math.max(0, Duration.between(read, Instant.now()).toMinutes());
        if (minutes < 120) {
            return request.t("label.min", minutes);
        }
        return minutes < 48 * 60 ? request.t("label.h", minutes / 60) : request.t("label.days", minutes / (24 * 60));
    }

    private String next(Scenario scenario) {
        if (!scenario.timing().enabled()) {
            return request.t("label.not-enabled");
        }
        return scenario.timing()
                .schedule()
                .map(schedule -> request.shortly(schedule.next(
                        request.ledger().ticks().last(scenario.name()).orElseGet(Instant::now), scenario.zone())))
                .orElseGet(() -> request.t(scenario.isPushed() ? "label.as-records-come" : "label.by-hand"));
    }
}
