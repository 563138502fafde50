package io.bactrian.app.console.web;

import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.label;
import static j2html.TagCreator.option;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.textarea;

import io.bactrian.transforms.message.Message;
import io.vertx.core.http.HttpMethod;
import j2html.TagCreator;
import j2html.tags.DomContent;
import j2html.tags.Tag;
import j2html.tags.specialized.FormTag;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * A form of the console. One that was refused comes back with what was typed, and with each reason beside its field. One that the
 * user's role may not send is not shown.
 */
public final class Form {
    public static final String PROOF = "proof";
    public static final String PAGE = "page";
    public static final String ID = "form";

    /** Differs each time that a form is shown, so that a double click can be told from a second wish. */
    public static final String ONCE = "once";

    private final ConsoleRequest request;
    private final HttpMethod method;
    private final String action;
    private final List<DomContent> parts = new ArrayList<>();
    private final Optional<ConsoleRequest.RefusedForm> refused;
    private boolean showsQuery;

    private Form(ConsoleRequest request, HttpMethod method, String action) {
        this.request = request;
        this.method = method;
        this.action = action;
        this.showsQuery = method.equals(HttpMethod.GET);
        this.refused = request.refused()
                .filter(form ->
                        action.equals(Objects.requireNonNullElse(form.typed().get(ID), request.path())));
    }

    /** @param query names and values, in turn. They tell this form from the page's others */
    public static Form post(ConsoleRequest request, String path, Object... query) {
        return new Form(request, HttpMethod.POST, ConsoleRequest.url(path, query));
    }

    /** One that only chooses what a page shows. */
    public static Form get(ConsoleRequest request, String path) {
        return new Form(request, HttpMethod.GET, path);
    }

    /** Its fields have the values of the page's address, and the browser keeps no draft of them. */
    public Form showingTheQuery() {
        showsQuery = true;
        return this;
    }

    public String id() {
        return action;
    }

    /** What was typed into a field before the form was refused. */
    public Optional<String> typed(String name) {
        return refused.map(form -> form.typed().get(name));
    }

    public Optional<ConsoleRequest.RefusedForm> refused() {
        return refused;
    }

    private String value(String name, String standard) {
        return refused.isPresent()
                ? typed(name).orElse("")
                : showsQuery && request.values().contains(name) ? request.value(name) : standard;
    }

    public Form with(DomContent content) {
        parts.add(content);
        return this;
    }

    public Form hidden(String name, Object value) {
        return with(hiddenInput(name, value));
    }

    public static DomContent hiddenInput(String name, Object value) {
        return input().withType("hidden").withName(name).withValue(value.toString());
    }

    public Form text(String name, String label) {
        return text(name, request.t(label), "", "");
    }

    public Form text(String name, String caption, String standard, String placeholder) {
        return field(
                name,
                caption,
                input().withValue(value(name, standard))
                        .withCondPlaceholder(!placeholder.isEmpty(), placeholder)
                        .attr("autocomplete", "off")
                        .withData("base", standard));
    }

    public Form area(String name, String label, String placeholder) {
        return field(
                name,
                request.t(label),
                textarea(value(name, ""))
                        .withRows("4")
                        .withPlaceholder(placeholder)
                        .withData("base", ""));
    }

    public Form password(String name, String label, String autocomplete) {
        return field(name, request.t(label), input().withType("password").attr("autocomplete", autocomplete));
    }

    /** @param captions by value. With nothing chosen yet, the first is */
    public Form select(String name, String label, Map<String, String> captions, String standard) {
        return selectNamed(name, request.t(label), captions, standard);
    }

    /** With a caption that is no code. */
    public Form selectNamed(String name, String caption, Map<String, String> captions, String standard) {
        String chosen = value(name, standard);
        String base = captions.containsKey(standard)
                ? standard
                : captions.keySet().stream().findFirst().orElse("");
        return field(
                name,
                caption,
                TagCreator.select(each(
                                captions.entrySet(),
                                item -> option(item.getValue())
                                        .withValue(item.getKey())
                                        .withCondSelected(item.getKey().equals(chosen))))
                        .withData("base", base));
    }

    /** Among several, none is chosen until the user does it. */
    public Form scenario(List<String> names) {
        Map<String, String> captions = new LinkedHashMap<>();
        if (names.size() > 1) {
            captions.put("", request.t("console.choose"));
        }
        names.forEach(name -> captions.put(name, name));
        return select("name", "label.scenario-heading", captions, request.value("name"));
    }

    /** Read by {@link ConsoleRequest#period}. */
    public Form period() {
        String example =
                LocalDate.now(request.project().zone()).withDayOfMonth(1).toString();
        return text("from", request.t("console.first-day"), "", request.t("console.such-as", example))
                .text("to", request.t("console.last-day"), "", request.t("label.now"));
    }

    public Form checkbox(String name, String label) {
        return with(label(
                        input().withType("checkbox")
                                .withName(name)
                                .withCondChecked(!value(name, "").isEmpty()),
                        TagCreator.text(request.t(label)))
                .withClass("check"));
    }

    private Form field(String name, String caption, Tag<?> control) {
        return with(label(span(caption), marked(name, control), error(name)).withClass("field"));
    }

    /** The control with its name, and marked if it was refused. */
    public DomContent marked(String name, Tag<?> control) {
        control.attr("name", name);
        reason(name).ifPresent(any -> control.attr("aria-invalid", "true"));
        return control;
    }

    public DomContent error(String name) {
        return each(reason(name).stream().map(words -> small(request.say(words)).withClass("error")));
    }

    private Optional<Message> reason(String name) {
        return refused.map(form -> form.byField().get(name));
    }

    public Form hint(String words) {
        return with(HtmlWidgets.hint(words));
    }

    /** Enter in a field then presses no button, since a browser presses only the first, and not if it is disabled. */
    public Form needingAChoice() {
        parts.add(0, TagCreator.button().isDisabled().isHidden());
        return this;
    }

    public Form button(String label) {
        return with(TagCreator.button(request.t(label)));
    }

    public Form mainButton(String label) {
        return with(TagCreator.button(request.t(label)).withClass("main"));
    }

    /**
     * @param path where it sends the form, with the form's own query
     * @param question asked first, unless it is empty
     */
    public Form button(String caption, String path, String question) {
        String query = StringUtils.substringAfter(action, "?");
        return with(TagCreator.button(caption)
                .attr("formaction", query.isEmpty() ? path : path + "?" + query)
                .withCondData(!question.isEmpty(), "confirm", question));
    }

    public DomContent render() {
        return render("form");
    }

    public DomContent render(String css) {
        FormTag form = TagCreator.form().withAction(action).withClass(css);
        if (method.equals(HttpMethod.GET)) {
            return form.with(parts);
        }
        form.withMethod("post")
                .withCondData(!showsQuery, "form", action)
                .withCondData(refused.isPresent(), "refused", "true")
                .with(parts)
                .with(
                        hiddenInput(PROOF, request.session().proof()),
                        hiddenInput(PAGE, request.page()),
                        hiddenInput(ID, action),
                        hiddenInput(ONCE, Passwords.randomToken()));
        return request.may(method, action) ? form : each();
    }
}
