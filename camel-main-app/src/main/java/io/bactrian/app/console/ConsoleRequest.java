package io.bactrian.app.console;

import static j2html.TagCreator.button;
import static j2html.TagCreator.form;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Ledger;
import io.bactrian.routes.config.Project;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.vertx.ext.web.RoutingContext;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;

/**
 * One request, and the words and links of the page that answers it.
 *
 * @param proof that a form came from one of our own pages
 */
record ConsoleRequest(ConsoleContext console, RoutingContext context, Language language, String proof) {
    Project project() {
        return console.project();
    }

    Ledger ledger() {
        return console.ledger();
    }

    Optional<DeadLetter> letter(long id) {
        return ledger().deadLetters().find(id);
    }

    /** Of the query or the form; empty if it is absent. */
    String value(String name) {
        return Objects.toString(context.request().getParam(name), "").strip();
    }

    long number(String name, long otherwise) {
        return value(name).matches("\\d{1,18}") ? Long.parseLong(value(name)) : otherwise;
    }

    Optional<Instant> time(String name) {
        return Optional.of(value(name))
                .filter(text -> !text.isEmpty())
                .map(text -> Times.parse(text, project().zone()).toInstant());
    }

    /** The scenario that the request is about. */
    String scenario() {
        return project().scenarioName(value("name"));
    }

    String t(String code, Object... values) {
        return say(Message.of(code, values));
    }

    String t(Enum<?> state) {
        return say(CommonMessages.label(state));
    }

    String say(Message message) {
        return message.in(language);
    }

    String when(Instant time) {
        return Times.print(time, project().zone());
    }

    /** Without its year and its seconds. */
    String shortly(Instant time) {
        return when(time).substring(5, 16);
    }

    String when(Optional<Instant> time) {
        return time.map(this::when).orElse("–");
    }

    /** @param query names and values, in turn */
    static String url(String path, Object... query) {
        StringBuilder url = new StringBuilder(path);
        for (int at = 0; at + 1 < query.length; at += 2) {
            url.append((at == 0 ? "?" : "&") + query[at] + "=" + URLEncoder.encode(query[at + 1].toString(), UTF_8));
        }
        return url.toString();
    }

    /** Every action is such a form. */
    FormTag post(String url, DomContent... content) {
        FormTag form = form(HtmlWidgets.hidden(ConsoleAuth.PROOF, proof)).with(content);
        return form.withMethod("post").withAction(url);
    }

    DomContent action(String url, String code) {
        return post(url, button(t(code)));
    }
}
