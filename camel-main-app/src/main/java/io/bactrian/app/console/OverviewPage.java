package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.small;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.project.Scenario;
import io.bactrian.routes.workbench.Standing;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Every scenario at a glance. */
record OverviewPage(Visit visit) {
    Answer show() {
        List<Standing> all = Standing.ofAll(visit.project(), visit.ledger());
        Chart chart = Chart.recent(visit);
        List<String> windowed = all.stream()
                .filter(standing -> standing.scenario()
                        .filter(scenario -> scenario.input().origin().incremental())
                        .isPresent())
                .map(Standing::name)
                .toList();
        return new Answer.Screen(
                visit.t("label.overview"),
                each(
                        Widgets.live(
                                "/",
                                5,
                                Widgets.card(
                                        visit.t("label.scenarios"),
                                        Widgets.grid(
                                                visit,
                                                "label.scenario-2|label.health|label.lag|label.last-run|label.next-run|#label.dead-letters|label.hours|",
                                                all.stream()
                                                        .map(standing -> row(standing, chart))
                                                        .toList(),
                                                "label.no-scenario-yet-bactrian")),
                                Widgets.card(visit.t("label.records-last-hours"), chart.large())),
                        iff(!windowed.isEmpty(), backfill(visit, windowed))));
    }

    private DomContent row(Standing standing, Chart chart) {
        String name = standing.name();
        return tr(
                td(
                        standing.health() == Standing.Health.NO_FILE ? text(name) : Widgets.scenarioLink(name),
                        small(standing.scenario().map(Scenario::description).orElse("")),
                        each(standing.advice().stream()
                                .limit(1)
                                .map(advice -> small(StringUtils.abbreviate(visit.say(advice), 200))
                                        .withClass("advice")))),
                td(Widgets.badge(visit, standing.health())),
                Widgets.brief(lag(standing)),
                Widgets.brief(standing.lastRun()
                        .map(RunSummary::started)
                        .map(visit::shortly)
                        .orElse("–")),
                Widgets.brief(standing.scenario()
                        .filter(any -> standing.health() != Standing.Health.PAUSED)
                        .map(this::next)
                        .orElse("–")),
                standing.dead() == 0
                        ? Widgets.number(0)
                        : td(a(Widgets.count(standing.dead()))
                                        .withHref(Visit.url("/letters", "name", name))
                                        .withClass("bad"))
                                .withClass("number"),
                td(chart.of(name).small()),
                td(iff(standing.scenario().isPresent(), controls(visit, name, "/"))));
    }

    /** How old the newest change may be that has not been read. */
    private String lag(Standing standing) {
        if (standing.backlog() > 0
                || standing.scenario().filter(Scenario::isPushed).isPresent()) {
            return visit.t("label.waiting", Widgets.count(standing.backlog()));
        }
        return standing.watermark()
                .or(() -> visit.ledger().history().lastSuccess(standing.name(), 0))
                .map(read -> {
                    long minutes =
                            Math.max(0, Duration.between(read, Instant.now()).toMinutes());
                    if (minutes < 120) {
                        return visit.t("label.min", minutes);
                    }
                    return minutes < 48 * 60
                            ? visit.t("label.h", minutes / 60)
                            : visit.t("label.days", minutes / (24 * 60));
                })
                .orElse("–");
    }

    private String next(Scenario scenario) {
        if (!scenario.timing().enabled()) {
            return visit.t("label.not-enabled");
        }
        return scenario.timing()
                .schedule()
                .map(schedule -> visit.shortly(schedule.next(
                        visit.ledger().ticks().last(scenario.name()).orElseGet(Instant::now), scenario.zone())))
                .orElseGet(() -> visit.t(scenario.isPushed() ? "label.as-records-come" : "label.by-hand"));
    }

    /** @param back the page to return to */
    static DomContent controls(Visit visit, String name, String back) {
        boolean paused = visit.ledger().ticks().isPaused(name);
        return div(
                        visit.action(Visit.url("/run", "name", name, "back", back), "label.run-now"),
                        visit.action(
                                Visit.url(paused ? "/resume" : "/pause", "name", name, "back", back),
                                paused ? "label.resume" : "label.pause"))
                .withClass("buttons");
    }

    static DomContent backfill(Visit visit, List<String> scenarios) {
        return Widgets.card(
                visit.t("label.backfill"),
                visit.post(
                                "/backfill",
                                Widgets.choose(visit, scenarios),
                                Widgets.period(visit),
                                label(
                                        input().withType("checkbox").withName("resend"),
                                        text(visit.t("label.send-unchanged-records-too"))),
                                button(visit.t("label.read-this-period")))
                        .withClass("row"));
    }
}
