package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.document;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.head;
import static j2html.TagCreator.header;
import static j2html.TagCreator.html;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.link;
import static j2html.TagCreator.main;
import static j2html.TagCreator.meta;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.rawHtml;
import static j2html.TagCreator.script;
import static j2html.TagCreator.span;
import static j2html.TagCreator.style;
import static j2html.TagCreator.text;
import static j2html.TagCreator.title;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Language;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What is around every page. */
final class PageLayout {
    /** In the page itself, since the sign-in page may load nothing. */
    private static final String STYLE = resource("console.css");

    static final String POLICY =
            "default-src 'none'; script-src 'self'; connect-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'; base-uri 'none'; style-src 'sha256-"
                    + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(Digests.sha256(STYLE))) + "'";

    static final String SCRIPT =
            resource("/META-INF/resources/webjars/htmx.org/2.0.10/dist/htmx.min.js") + "\n" + resource("console.js");

    private PageLayout() {}

    private static String resource(String name) {
        try (InputStream file = requireNonNull(PageLayout.class.getResourceAsStream(name))) {
            return new String(file.readAllBytes(), UTF_8).replace("\r", "");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static DomContent whole(ConsoleRequest request, String name, DomContent... content) {
        String htmx =
                "{\"includeIndicatorStyles\":false,\"allowEval\":false,\"allowScriptTags\":false,\"historyEnabled\":false}";
        DomContent head = head(
                meta().withCharset("utf-8"),
                meta().withName("viewport").withContent("width=device-width, initial-scale=1"),
                meta().withName("htmx-config").withContent(htmx),
                link().withRel("icon").withHref("data:,"),
                title(name + " · Bactrian"),
                style(rawHtml(STYLE)));
        String language = request.language().tag();
        return each(document(), html(head, body(content)).withLang(language));
    }

    static DomContent signIn(ConsoleRequest request, boolean refused) {
        String title = request.t("label.sign-in");
        DomContent token =
                input().withType("password").withName("token").isRequired().isAutofocus();
        FormTag form = form(
                h1("Bactrian"),
                label(text(request.t("label.token")), token),
                iff(refused, p(request.t("label.not-token")).withClass("bad")),
                button(title).withClass("main"),
                HtmlWidgets.quiet(request.t("label.bactrian-token-else-shown")));
        return whole(
                request, title, form.withMethod("post").withAction("/login").withClass("card sign-in"));
    }

    static DomContent around(ConsoleRequest request, ConsoleResponse.Screen screen, List<String> news) {
        String path = request.context().normalizedPath();
        Language other = request.language() == Language.ENGLISH ? Language.CHINESE : Language.ENGLISH;
        List<Map.Entry<String, String>> pages = List.of(
                Map.entry("/", "label.overview"),
                Map.entry("/letters", "label.dead-letters"),
                Map.entry("/reconcile", "label.reconciliation"),
                Map.entry("/calls", "label.webhook-calls"));
        DomContent search = input().withType("search")
                .withName("key")
                .withValue(path.equals("/search") ? request.value("key") : "")
                .withPlaceholder(request.t("label.order-number-any-key"))
                .attr("aria-label", request.t("label.search"));
        DomContent header = header(
                a("Bactrian").withHref("/").withClass("brand"),
                each(request.project().folder().environment().stream()
                        .map(name -> span(name).withClass("badge warn"))),
                nav(each(
                        pages,
                        page -> a(request.t(page.getValue()))
                                .withHref(page.getKey())
                                .withCondClass(path.equals(page.getKey()), "here"))),
                form(search).withAction("/search"),
                a(other == Language.ENGLISH ? "English" : "中文").withHref(switchTo(request, other)),
                request.action("/logout", "label.sign-out"));
        DomContent notices = each(news, words -> p(words).withClass("news").attr("role", "status"));
        return whole(request, screen.title(), header, main(notices, screen.content()), script().withSrc("/console.js"));
    }

    private static String switchTo(ConsoleRequest request, Language other) {
        Stream<String> kept = request.context().queryParams().entries().stream()
                .filter(pair -> !pair.getKey().equals("lang"))
                .flatMap(pair -> Stream.of(URLEncoder.encode(pair.getKey(), UTF_8), pair.getValue()));
        return ConsoleRequest.url(
                request.context().request().method().equals(HttpMethod.GET) ? "" : "/",
                Stream.concat(kept, Stream.of("lang", other.tag())).toArray());
    }
}
