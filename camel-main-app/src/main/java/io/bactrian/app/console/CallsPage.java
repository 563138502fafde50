package io.bactrian.app.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.td;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.tr;

import io.bactrian.connectors.Hook;
import io.bactrian.ledger.HookCalls;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** Webhook calls with their replies, and a way to make one. */
record CallsPage(Visit visit) {
    private static final int SHOWN = 100;

    Answer show() {
        List<String> hooks = visit.backstage().service().scenarios().stream()
                .filter(scenario -> scenario.input().origin() instanceof Hook)
                .map(Scenario::name)
                .toList();
        List<HookCalls.Logged> calls = visit.ledger().hookCalls().latest(Optional.empty(), SHOWN);
        return new Answer.Screen(
                visit.t("label.webhook-calls"),
                each(
                        iff(
                                !hooks.isEmpty(),
                                Widgets.card(
                                        visit.t("label.test-call"),
                                        visit.post(
                                                "/calls",
                                                textarea()
                                                        .withName("body")
                                                        .withRows("3")
                                                        .withPlaceholder("{\"id\": \"007\"}")
                                                        .isRequired()
                                                        .attr("aria-label", visit.t("label.request")),
                                                div(
                                                                Widgets.choose(visit, hooks),
                                                                button(visit.t("label.send")),
                                                                span(visit.t("label.really-writes-target"))
                                                                        .withClass("quiet"))
                                                        .withClass("row")))),
                        Widgets.live(
                                "/calls",
                                5,
                                Widgets.card(
                                        visit.t("label.webhook-calls"),
                                        Widgets.grid(
                                                visit,
                                                "Time|Scenario|Status|Request|Reply",
                                                calls.stream().map(this::row).toList(),
                                                "label.no-calls")))));
    }

    private DomContent row(HookCalls.Logged call) {
        return tr(
                Widgets.brief(visit.when(call.at())),
                td(Widgets.scenarioLink(call.scenario())).withClass("brief"),
                td(span(Integer.toString(call.status())).withClass(call.status() == 200 ? "badge good" : "badge bad")),
                td(code(call.request())),
                td(code(call.reply())));
    }

    Answer call() {
        Scenario scenario = visit.backstage().service().scenarios().stream()
                .filter(each ->
                        each.name().equals(visit.scenario()) && each.input().origin() instanceof Hook)
                .findFirst()
                .orElseThrow(() -> new ConfigException(Message.of("label.scenario-no-webhook")));
        Hook.Reply reply = visit.backstage()
                .service()
                .testCall(scenario, visit.value("body"))
                .join();
        return new Answer.Redirect(
                Visit.url("/calls", "name", scenario.name()), "HTTP " + reply.status() + " " + reply.body());
    }
}
