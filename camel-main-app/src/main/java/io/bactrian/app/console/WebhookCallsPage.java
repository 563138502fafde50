package io.bactrian.app.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.span;
import static j2html.TagCreator.td;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.tr;

import io.bactrian.connectors.WebhookSource;
import io.bactrian.ledger.WebhookCallLog;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** Webhook calls with their replies, and a way to make one. */
record WebhookCallsPage(ConsoleRequest request) {
    private static final int SHOWN = 100;

    ConsoleResponse show() {
        List<String> hooks = request.console().service().scenarios().stream()
                .filter(scenario -> scenario.input().origin() instanceof WebhookSource)
                .map(Scenario::name)
                .toList();
        List<WebhookCallLog.Logged> calls = request.ledger().hookCalls().latest(Optional.empty(), SHOWN);
        String title = request.t("label.webhook-calls");
        DomContent log = HtmlWidgets.card(
                title,
                HtmlWidgets.grid(
                                request,
                                "label.time|label.scenario-heading|label.status-heading|label.request|label.reply-heading")
                        .rows(calls, this::row, "label.no-calls"));
        return new ConsoleResponse.Screen(
                title, iff(!hooks.isEmpty(), testForm(hooks)), HtmlWidgets.live("/calls", 5, log));
    }

    private DomContent testForm(List<String> hooks) {
        DomContent body = textarea()
                .withName("body")
                .withRows("3")
                .withPlaceholder("{\"id\": \"007\"}")
                .isRequired()
                .attr("aria-label", request.t("label.request"));
        DomContent hint = HtmlWidgets.hint(request.t("label.really-writes-target"));
        DomContent send =
                HtmlWidgets.block("row", HtmlWidgets.choose(request, hooks), button(request.t("label.send")), hint);
        return HtmlWidgets.card(request.t("label.test-call"), request.post("/calls", body, send));
    }

    private DomContent row(WebhookCallLog.Logged call) {
        return tr(
                HtmlWidgets.brief(request.when(call.at())),
                td(HtmlWidgets.scenarioLink(call.scenario())).withClass("brief"),
                td(span(Integer.toString(call.status())).withClass(call.status() == 200 ? "badge good" : "badge bad")),
                td(code(call.request())),
                td(code(call.reply())));
    }

    ConsoleResponse call() {
        Scenario scenario = request.console().service().scenarios().stream()
                .filter(each ->
                        each.name().equals(request.scenario()) && each.input().origin() instanceof WebhookSource)
                .findFirst()
                .orElseThrow(() -> new ConfigException("label.scenario-no-webhook"));
        WebhookSource.Reply reply = request.console()
                .service()
                .testCall(scenario, request.value("body"))
                .join();
        return new ConsoleResponse.Redirect(
                ConsoleRequest.url("/calls", "name", scenario.name()), "HTTP " + reply.status() + " " + reply.body());
    }
}
