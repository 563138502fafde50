package io.bactrian.app.console.web;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.head;
import static j2html.TagCreator.html;
import static j2html.TagCreator.input;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.style;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Language;
import io.vertx.core.http.HttpMethod;
import j2html.TagCreator;
import j2html.tags.DomContent;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** What is around every page. */
public final class PageLayout {
    /** In the page itself, since the sign-in page may load nothing. */
    private static final String STYLE = resource("console.css");

    private static final String SCRIPT = resource("console.js");

    public static final String POLICY =
            "default-src 'none'; script-src " + digest(SCRIPT) + "; style-src " + digest(STYLE)
                    + "; connect-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'";

    private static final List<Map.Entry<String, String>> PAGES = List.of(
            Map.entry("/", "label.overview"),
            Map.entry("/records", "console.records"),
            Map.entry("/letters", "label.dead-letters"),
            Map.entry("/findings", "console.findings"),
            Map.entry("/reconcile", "label.reconciliation"),
            Map.entry("/calls", "label.webhook-calls"),
            Map.entry("/connections", "console.connections"),
            Map.entry("/activity", "console.activity"));

    private PageLayout() {}

    private static String resource(String name) {
        try (InputStream file = requireNonNull(PageLayout.class.getResourceAsStream(name))) {
            return new String(file.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String digest(String text) {
        return "'sha256-" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Digests.sha256(text))) + "'";
    }

    static DomContent whole(Language language, String name, DomContent body) {
        DomContent head = head(
                meta().withCharset("utf-8"),
                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                TagCreator.link().withRel("icon").withHref("data:,"),
                TagCreator.title(name + " · Bactrian"),
                style(rawHtml(STYLE)));
        return each(TagCreator.document(), html(head, body).withLang(language.tag()));
    }

    static DomContent languageSwitch(Language language, String page) {
        Language other = language == Language.ENGLISH ? Language.CHINESE : Language.ENGLISH;
        return a(other == Language.ENGLISH ? "English" : "中文")
                .withHref(ConsoleRequest.url(page, "lang", other.tag()))
                .withLang(other.tag());
    }

    /** The notices lie over the page, so that they move nothing under the pointer. */
    public static DomContent around(
            ConsoleRequest request, ConsoleResponse.Screen screen, List<ConsoleResponse.Notice> notices) {
        DomContent shown = div(
                        each(notices, notice -> notice(request, notice)),
                        div(request.t("console.service-is-silent"))
                                .withId("offline")
                                .withClass("notice bad")
                                .attr("role", "alert")
                                .isHidden())
                .withClass("notices");
        DomContent skip =
                a(request.t("console.skip-to-content")).withHref("#content").withClass("skip");
        return whole(
                request.language(),
                screen.title(),
                body(
                                skip,
                                header(request),
                                main(screen.content()).withId("content").attr("tabindex", -1),
                                shown,
                                script(rawHtml(SCRIPT)))
                        .withData("page", request.page())
                        .withData("user", request.session().user()));
    }

    private static DomContent notice(ConsoleRequest request, ConsoleResponse.Notice notice) {
        return div(
                        div(each(request.say(notice.words()).lines().map(TagCreator::p))),
                        button("×").withData("close", "true").attr("aria-label", request.t("console.close")))
                .withClass("notice " + notice.tone().css())
                .attr("role", notice.tone() == Tone.BAD ? "alert" : "status")
                .withCondHidden(notice.words().isEmpty())
                .withCondData(!notice.form().isEmpty(), "done", notice.form());
    }

    private static DomContent header(ConsoleRequest request) {
        DomContent search = input().withType("search")
                .withName("key")
                .withValue(request.path().equals("/search") ? request.value("key") : "")
                .withPlaceholder(request.t("label.order-number-any-key"))
                .attr("aria-label", request.t("label.search"));
        return TagCreator.header(
                a("Bactrian").withHref("/").withClass("brand"),
                HtmlWidgets.ifPresent(
                        request.project().folder().environment(), name -> HtmlWidgets.badge(Tone.WARN, name)),
                form(search).withAction("/search").attr("role", "search"),
                nav(each(PAGES.stream()
                        .filter(page -> request.may(HttpMethod.GET, page.getKey()))
                        .map(page -> a(request.t(page.getValue()))
                                .withHref(page.getKey())
                                .withCondClass(request.path().equals(page.getKey()), "here")))),
                HtmlWidgets.block(
                        "row",
                        languageSwitch(request.language(), request.page()),
                        a(request.session().user() + " · "
                                        + request.t(request.session().role()))
                                .withHref("/account"),
                        Form.post(request, "/logout").button("label.sign-out").render()));
    }
}
