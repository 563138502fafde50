package io.bactrian.app.console.web;

import static j2html.TagCreator.body;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.main;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;

import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import j2html.tags.Tag;
import java.util.Map;
import java.util.Optional;

/**
 * The one page that needs no sign-in.
 *
 * @param next the page that was asked for
 * @param name as it was typed
 * @param errors by field; under no name, why the page is shown
 */
public record SignInPage(Language language, String next, String name, Map<String, Message> errors) {

    /** @param hasUsers if not, only the token is asked for */
    public DomContent render(boolean hasUsers) {
        DomContent byName = each(
                field(
                        "name",
                        "console.user-name",
                        input().withValue(name).attr("autocomplete", "username").withCondAutofocus(name.isEmpty())),
                field(
                        "password",
                        "console.password",
                        input().withType("password")
                                .attr("autocomplete", "current-password")
                                .withCondAutofocus(!name.isEmpty())));
        DomContent byToken = each(
                field(
                        "token",
                        hasUsers ? "console.or-token" : "label.token",
                        input().withType("password").attr("autocomplete", "off").withCondAutofocus(!hasUsers)),
                iff(!hasUsers, HtmlWidgets.quiet(say("label.bactrian-token-else-shown"))));
        DomContent form = form(
                        HtmlWidgets.block("row spread", h1("Bactrian"), PageLayout.languageSwitch(language, next)),
                        error(""),
                        iff(hasUsers, byName),
                        byToken,
                        Form.hiddenInput(Form.PAGE, next),
                        button(say("label.sign-in")).withClass("main"))
                .withMethod("post")
                .withAction("/login")
                .withClass("card sign-in");
        return PageLayout.whole(language, say("label.sign-in"), body(main(form)));
    }

    private DomContent field(String field, String label, Tag<?> control) {
        control.attr("name", field);
        return label(span(say(label)), control, error(field)).withClass("field");
    }

    private DomContent error(String field) {
        return HtmlWidgets.ifPresent(
                Optional.ofNullable(errors.get(field)),
                words -> small(words.in(language)).withClass("error").attr("role", "alert"));
    }

    private String say(String code) {
        return Message.of(code).in(language);
    }
}
