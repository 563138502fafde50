package io.bactrian.app.console.pages;

import static j2html.TagCreator.code;
import static j2html.TagCreator.iff;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.FieldException;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.connectors.WebhookSource;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;

/** Webhook calls with their replies, and a way to make one. */
public record WebhookCallsPage(ConsoleRequest request) {
    private static final int SHOWN = 100;

    private List<Scenario> hooks() {
        return request.console().service().scenarios().stream()
                .filter(scenario -> scenario.input().origin() instanceof WebhookSource)
                .toList();
    }

    public ConsoleResponse show() {
        List<String> hooks = hooks().stream().map(Scenario::name).toList();
        String title = request.t("label.webhook-calls");
        DomContent form = Form.post(request, "/calls")
                .area("body", "label.request", "{\"id\": \"007\"}")
                .scenario(hooks)
                .button("label.send")
                .hint(request.t("label.really-writes-target"))
                .render();
        DomContent table = DataTable.of(request, request.ledger().hookCalls().latest(Optional.empty(), SHOWN))
                .keyedBy(call -> call)
                .text("label.time", call -> request.when(call.at()))
                .brief("label.scenario-heading", call -> HtmlWidgets.scenarioLink(call.scenario()))
                .brief(
                        "label.status-heading",
                        call -> HtmlWidgets.badge(
                                call.status() == 200 ? Tone.GOOD : Tone.BAD, Integer.toString(call.status())))
                .wide("label.request", call -> code(call.request()))
                .wide("label.reply-heading", call -> code(call.reply()))
                .renderOr("label.no-calls");
        return new ConsoleResponse.Screen(
                title,
                iff(
                        !hooks.isEmpty() && request.may(HttpMethod.POST, "/calls"),
                        HtmlWidgets.card(request.t("label.test-call"), form)),
                HtmlWidgets.live(5, HtmlWidgets.card(request.t("console.last-calls", SHOWN), table)));
    }

    public ConsoleResponse call() {
        String name = request.scenario();
        String body = request.required("body");
        Scenario scenario = hooks().stream()
                .filter(hook -> hook.name().equals(name))
                .findFirst()
                .orElseThrow(() -> new FieldException("name", Message.of("label.scenario-no-webhook")));
        request.log(name, Message.of("label.test-call"));
        WebhookSource.Reply reply =
                request.console().service().testCall(scenario, body).join();
        if (reply.status() != 200) {
            throw new FieldException("body", Message.of("console.call-refused", reply.status(), reply.body()));
        }
        return new ConsoleResponse.Redirect(
                ConsoleRequest.url("/calls", "name", name),
                Tone.GOOD,
                Message.of("console.call-accepted", reply.body()));
    }
}
