package io.bactrian.app.console.pages;

import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.p;
import static j2html.TagCreator.pre;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.export.FileDifference;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.PromotedScenarios;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.ScenarioCopy;
import io.bactrian.routes.plan.ChangePlanner;
import io.bactrian.routes.plan.PromotionCheck;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a scenario's file would change, and its promotion where the service runs a named environment. */
public record ChangesPage(ConsoleRequest request) {
    private static final int PROMOTIONS_SHOWN = 20;

    /** It may be only a file, or only a promoted copy. */
    private String name() {
        return request.project().scenarioNames().contains(request.value("name"))
                ? request.value("name")
                : request.project().written().scenarioName(request.required("name"));
    }

    public ConsoleResponse show() {
        String name = name();
        String title =
                request.t(request.project().promoted().isPresent() ? "console.plan-and-promote" : "console.plan");
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.block(
                        "row title",
                        h1(
                                request.project().scenarioNames().contains(name)
                                        ? HtmlWidgets.scenarioLink(name)
                                        : text(name),
                                text(" · " + title))),
                HtmlWidgets.card(
                        request.t("console.plan"),
                        Form.post(request, "/plan", "name", name)
                                .period()
                                .mainButton("console.make-plan")
                                .render(),
                        HtmlWidgets.quiet(request.t("console.plan-hint"))),
                HtmlWidgets.ifPresent(request.project().promoted(), copies -> promotion(copies, name)),
                HtmlWidgets.live(
                        2,
                        TaskPage.list(
                                request,
                                "console.plans",
                                task -> task.kind() == ConsoleTask.Kind.PLAN
                                        && task.scenario().equals(name))));
    }

    private DomContent promotion(PromotedScenarios copies, String name) {
        String environment = request.project().folder().environment().orElseThrow();
        ScenarioCopy today = copies.today(name);
        List<String> difference = FileDifference.lines(name, copies.copy(name), today);
        DomContent promote = Form.post(request, "/promote", "name", name, "seen", fingerprint(copies.copy(name), today))
                .button(
                        request.t("console.promote"),
                        "/promote",
                        request.t(
                                today.isEmpty() ? "console.take-out-question" : "console.promote-question",
                                name,
                                environment))
                .render();
        DomContent undo = HtmlWidgets.ifPresent(
                copies.before(name),
                before -> details(
                        summary(request.t("console.go-back")),
                        lines(FileDifference.lines(name, copies.copy(name), before)),
                        Form.post(
                                        request,
                                        "/promote/undo",
                                        "name",
                                        name,
                                        "seen",
                                        fingerprint(copies.copy(name), before))
                                .button(
                                        request.t("console.go-back"),
                                        "/promote/undo",
                                        request.t("console.undo-question"))
                                .render()));
        return HtmlWidgets.card(
                request.t("console.promote"),
                difference.isEmpty()
                        ? HtmlWidgets.quiet(request.t("promote.nothing-differs", environment))
                        : each(lines(difference), promote),
                undo,
                DataTable.of(
                                request,
                                request.ledger().promotions().history(name).stream()
                                        .limit(PROMOTIONS_SHOWN)
                                        .toList())
                        .text("console.promoted-at", promotion -> request.when(promotion.at()))
                        .wide("console.who", promotion -> text(promotion.by()))
                        .render());
    }

    static DomContent lines(List<String> lines) {
        return pre(each(
                lines,
                line -> div(line)
                        .withCondClass(
                                line.startsWith("+") || line.startsWith("-"),
                                line.startsWith("+") ? "added" : "removed")));
    }

    private static String fingerprint(ScenarioCopy running, ScenarioCopy next) {
        return Digests.fingerprint(Json.write(List.of(running.texts(), next.texts())));
    }

    public ConsoleResponse plan() {
        Scenario scenario = request.project().written().scenario(name());
        ConsoleRequest.Period period = request.periodOf(scenario);
        return request.console()
                .tasks()
                .start(
                        request,
                        ConsoleTask.Kind.PLAN,
                        scenario.name(),
                        Message.of("console.plan-of", request.describe(period)),
                        (task, launcher) -> {
                            PlanView plan = new PlanView(
                                    planner(launcher, scenario).plan(period.from(), period.to()),
                                    scenario.withdrawal());
                            return viewer -> each(
                                    plan.render(viewer),
                                    p(HtmlWidgets.link(viewer.t("console.back"), "/changes", "name", scenario.name())));
                        });
    }

    private ChangePlanner planner(RunLauncher launcher, Scenario scenario) {
        return new ChangePlanner(launcher, scenario, request.project().folder().stateFolder());
    }

    public ConsoleResponse promote(boolean undo) {
        String name = name();
        PromotedScenarios copies =
                request.project().promoted().orElseThrow(() -> new ConfigException("promote.needs-env"));
        ScenarioCopy next = asSeen(copies, name, undo);
        Project after = copies.with(Map.of(name, next));
        PromotionCheck.refuseNewFaults(request.project(), after);
        return request.console()
                .tasks()
                .start(
                        request,
                        ConsoleTask.Kind.PLAN,
                        name,
                        Message.of(undo ? "console.go-back" : "console.promote"),
                        (task, launcher) -> {
                            List<Message> remarks = new ArrayList<>();
                            Optional<Scenario> scenario =
                                    next.isEmpty() ? Optional.empty() : Optional.of(after.scenario(name));
                            Optional<PlanView> plan = scenario.flatMap(own -> PromotionCheck.plan(
                                            own,
                                            undo,
                                            from -> planner(launcher, own).plan(from, Optional.empty()),
                                            remarks::add)
                                    .map(made -> new PlanView(made, own.withdrawal())));
                            synchronized (copies) {
                                task.requireNotStopped();
                                asSeen(copies, name, undo);
                                if (undo) {
                                    copies.undo(List.of(name), task.user());
                                } else {
                                    copies.promote(Map.of(name, next), task.user());
                                }
                            }
                            scenario.flatMap(own -> ScenarioStatus.backfillAdvice(own, after, request.ledger()))
                                    .ifPresent(remarks::add);
                            return viewer -> each(
                                    HtmlWidgets.remark(
                                            Tone.GOOD,
                                            viewer.t(
                                                    next.isEmpty() ? "promote.is-taken-out" : "console.is-promoted",
                                                    name)),
                                    each(remarks, remark -> p(viewer.say(remark))),
                                    HtmlWidgets.ifPresent(plan, view -> view.render(viewer)));
                        });
    }

    private ScenarioCopy asSeen(PromotedScenarios copies, String name, boolean undo) {
        return (undo ? copies.before(name) : Optional.of(copies.today(name)))
                .filter(next -> fingerprint(copies.copy(name), next).equals(request.value("seen")))
                .orElseThrow(() -> new ConfigException("console.files-have-changed"));
    }
}
