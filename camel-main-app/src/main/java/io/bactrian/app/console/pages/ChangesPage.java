package io.bactrian.app.console.pages;

import static j2html.TagCreator.h1;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.plan.ChangePlanner;
import io.bactrian.transforms.message.Message;

/** What a scenario's file would change, and its promotion where the service runs a named environment. */
public record ChangesPage(ConsoleRequest request) {
    /** It may be only a file, or only a promoted copy. */
    static String name(ConsoleRequest request) {
        return request.project().scenarioNames().contains(request.value("name"))
                ? request.value("name")
                : request.project().written().scenarioName(request.required("name"));
    }

    public ConsoleResponse show() {
        String name = name(request);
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
                HtmlWidgets.ifPresent(
                        request.project().promoted(),
                        any -> PromotionCard.of(request).render()),
                HtmlWidgets.card(
                        request.t("console.plan"),
                        Form.post(request, "/plan", "name", name)
                                .period()
                                .button("console.make-plan")
                                .render(),
                        HtmlWidgets.quiet(request.t("console.plan-hint"))),
                HtmlWidgets.live(
                        2,
                        TaskPage.list(
                                request,
                                "console.plans",
                                task -> task.kind() == ConsoleTask.Kind.PLAN
                                        && task.scenario().equals(name))));
    }

    public ConsoleResponse plan() {
        Scenario scenario = request.project().written().scenario(name(request));
        ConsoleRequest.Period period = request.periodOf(scenario);
        return request.console()
                .tasks()
                .start(
                        request,
                        ConsoleTask.Kind.PLAN,
                        scenario.name(),
                        Message.of("console.plan-of", request.describe(period)),
                        (task, launcher) -> new PlanView(
                                new ChangePlanner(
                                                launcher,
                                                scenario,
                                                request.project().folder().stateFolder())
                                        .plan(period.from(), period.to()),
                                scenario.withdrawalToCome()));
    }
}
