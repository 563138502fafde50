package io.bactrian.app.console.web;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.span;

import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import j2html.tags.specialized.ATag;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** The small pieces that pages share. */
public final class HtmlWidgets {
    private HtmlWidgets() {}

    public static DomContent card(String heading, DomContent... content) {
        return section(h2(heading)).with(content).withClass("card");
    }

    public static DomContent block(String css, DomContent... content) {
        return div(content).withClass(css);
    }

    public static DomContent hint(String words) {
        return span(words).withClass("quiet");
    }

    public static DomContent quiet(String words) {
        return p(words).withClass("quiet");
    }

    /** Something that the reader should know, in the page itself. */
    public static DomContent remark(Tone tone, String words) {
        return p(words).withClass("remark " + tone.css());
    }

    public static <T> DomContent ifPresent(Optional<T> value, Function<T, DomContent> content) {
        return each(value.stream().map(content));
    }

    /** @param query names and values, in turn */
    public static ATag link(String words, String path, Object... query) {
        return a(words).withHref(ConsoleRequest.url(path, query));
    }

    /** Nothing for a user who may not open it. */
    public static DomContent linkIfAllowed(ConsoleRequest request, String label, String path, Object... query) {
        return request.may(HttpMethod.GET, path) ? link(request.t(label), path, query) : each();
    }

    public static DomContent scenarioLink(String name) {
        return link(name, "/scenario", "name", name);
    }

    /** @param records the name of a scenario, or of its parts */
    public static DomContent recordLink(String words, String records, String sourceKey) {
        return link(StringUtils.abbreviate(words, 60), "/record", "name", records, "key", sourceKey);
    }

    public static DomContent nextPage(ConsoleRequest request, String path, Object... query) {
        return p(link(request.t("label.next-page"), path, query));
    }

    public static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    public static DomContent badge(ConsoleRequest request, Enum<?> state) {
        Tone tone = switch (state.name()) {
            case "OK", "DONE", "DELIVERED", "UNCHANGED" -> Tone.GOOD;
            case "FAILED", "BROKEN", "DEAD", "NO_FILE", "TARGET_CHANGED", "MISSING", "DOUBLED" -> Tone.BAD;
            case "DEAD_LETTERS",
                    "INTERRUPTED",
                    "UNKNOWN",
                    "WITHDRAWN",
                    "DIFFERENT",
                    "DIFFERS",
                    "NOT_PROMOTED",
                    "EXTRA",
                    "UNMAPPED",
                    "PAUSED",
                    "HELD" -> Tone.WARN;
            default -> Tone.PLAIN;
        };
        return badge(tone, request.t(state));
    }

    public static DomContent badge(Tone tone, String words) {
        return span(words).withClass("badge " + tone.css());
    }

    /** The script fetches the page again every so often, and changes in here only what differs. A page has one. */
    public static DomContent live(int seconds, DomContent... content) {
        return div(content).withId("live").withData("seconds", Integer.toString(seconds));
    }
}
