package io.bactrian.app.console.pages;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.details;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.strong;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.textarea;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.connectors.TargetFields;
import io.bactrian.routes.preview.MapEditCheck;
import io.bactrian.routes.preview.MapStepEditor;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.steps.MapStepDefinition;
import io.vertx.core.MultiMap;
import j2html.TagCreator;
import j2html.tags.DomContent;
import j2html.tags.Tag;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The mapping editor: a sample's fields beside the target's, with what each expression gives. */
public final class MappingEditorPage {
    private static final int MOST_SOURCE_FIELDS = 500;

    private final ConsoleRequest request;
    private final MappingDraft draft;
    private final MapStepEditor editor;
    private final MappingEditorCache.Asked<TargetFields> fields;
    private final Form form;
    private final Map<String, String> inFile;

    /** Of a form that was refused. */
    private final Map<String, MapEditCheck.Edit> edits = new LinkedHashMap<>();

    private MappingEditorPage(ConsoleRequest request, MappingDraft draft, MappingEditorCache cache) {
        this.request = request;
        this.draft = draft;
        this.editor = draft.editor();
        this.fields = cache.targetFields(request.console(), editor);
        this.form = form(editor.place());
        this.inFile = editor.values();
        form.refused()
                .ifPresent(
                        refused -> MappingDraft.edits(refused.typed()).forEach(edit -> edits.put(edit.name(), edit)));
    }

    public static ConsoleResponse show(ConsoleRequest request, MappingEditorCache cache) {
        try {
            return new MappingEditorPage(request, MappingDraft.of(request, cache), cache).show();
        } catch (ConfigException e) {
            return request.refused()
                    .map(refused -> whileBroken(request, refused.typed(), e.message()))
                    .orElseThrow(() -> e);
        }
    }

    /** Only what was typed, so that it can be saved once the file is mended. */
    private static ConsoleResponse whileBroken(ConsoleRequest request, MultiMap typed, Message fault) {
        Form form = Form.post(
                        request,
                        "/mapping",
                        "name",
                        Objects.toString(typed.get("name"), ""),
                        "map",
                        Objects.toString(typed.get("map"), ""))
                .hidden("sample", request.value("sample"));
        MappingDraft.edits(typed)
                .forEach(edit -> form.text(MappingDraft.FIELD + edit.name(), edit.name(), edit.was(), "")
                        .hidden(MappingDraft.WAS + edit.name(), edit.was()));
        form.text(MappingDraft.NEW_NAME, "label.another-field")
                .text(MappingDraft.NEW_VALUE, "label.value")
                .mainButton("label.save");
        String title = request.t("label.field-mapping");
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(
                        title,
                        HtmlWidgets.remark(Tone.BAD, request.say(fault)),
                        p(request.t("console.mend-file-then-save")),
                        form.render("form stacked")));
    }

    private Form form(int place) {
        return Form.post(request, "/mapping", "name", editor.scenario().name(), "map", editor.idOf(place));
    }

    private ConsoleResponse show() {
        String title = request.t("label.field-mapping");
        int count = editor.mappings().size();
        String name = editor.scenario().name();
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.block(
                        "row title",
                        h1(HtmlWidgets.scenarioLink(name), text(" · " + title)),
                        nav(each(IntStream.range(0, count > 1 ? count : 0).mapToObj(this::tab))),
                        HtmlWidgets.link(
                                request.t(
                                        request.project().promoted().isPresent()
                                                ? "console.plan-and-promote"
                                                : "console.plan"),
                                "/changes",
                                "name",
                                name)),
                each(Stream.concat(draft.troubles().stream(), fields.trouble().stream())
                        .map(trouble -> HtmlWidgets.remark(Tone.BAD, request.say(trouble)))),
                HtmlWidgets.ifPresent(
                        draft.shown().flatMap(MapStepEditor.Sample::obstacle),
                        reason -> HtmlWidgets.remark(Tone.WARN, request.t("console.sample-stops-earlier", reason))),
                iff(
                        editor.scenario().outputs().size() > 1,
                        HtmlWidgets.remark(Tone.PLAIN, request.t("console.only-first-target"))),
                HtmlWidgets.block(
                        "editor",
                        HtmlWidgets.card(
                                request.t("label.source-fields"),
                                chooser(),
                                draft.shown()
                                        .map(sample -> sourceFields(sample.scope()))
                                        .orElse(HtmlWidgets.quiet(request.t("label.no-sample-record-reaches")))),
                        HtmlWidgets.card(editor.scenario().outputs().get(0).caption(), lines())));
    }

    private DomContent tab(int place) {
        Optional<String> list = editor.mappings().get(place).list();
        List<MapStepDefinition> alike = editor.mappings().stream()
                .filter(other -> other.list().equals(list))
                .toList();
        String caption = list.map(name -> request.t("console.tab-lines", name)).orElse(request.t("console.tab-head"));
        return a(alike.size() == 1
                        ? caption
                        : request.t(
                                "console.tab-step",
                                caption,
                                alike.indexOf(editor.mappings().get(place)) + 1))
                .withHref(draft.url(place))
                .withData("draft", form(place).id())
                .withCondClass(place == editor.place(), "here");
    }

    private DomContent chooser() {
        Map<String, String> numbers = new LinkedHashMap<>();
        draft.samples().forEach((key, sample) -> numbers.put(key, StringUtils.abbreviate(sample.number(), 40)));
        return numbers.isEmpty()
                ? each()
                : Form.get(request, "/mapping")
                        .hidden("name", editor.scenario().name())
                        .hidden("map", editor.idOf(editor.place()))
                        .select("sample", "label.sample", numbers, draft.sampleKey())
                        .button("label.show")
                        .render();
    }

    private DomContent sourceFields(EvaluationScope scope) {
        Row row = Row.of(scope.row().fields());
        Optional.ofNullable(scope.variables().get(AllowedNames.PARENT))
                .ifPresent(parent -> row.fields().put(AllowedNames.PARENT, parent));
        FieldTables tables = new FieldTables(request);
        DomContent rows = each(row.flat().entrySet().stream()
                .filter(field -> !field.getKey().matches(".*\\[[1-9].*"))
                .limit(MOST_SOURCE_FIELDS)
                .map(field -> tr(
                        th(button(tables.name(field.getKey()))
                                .withType("button")
                                .withData("pick", expression(field.getKey()))),
                        td(tables.value(field.getValue())))));
        return each(
                p(text(request.t("console.pick-goes-to") + " "), strong("–").withId("chosen"))
                        .withClass("quiet"),
                TagCreator.table(rows).withClass("fields"));
    }

    private static String expression(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\d_.\\[\\]]*")
                ? "${" + name + "}"
                : "${record['" + name.replace("\\", "\\\\").replace("'", "\\'") + "']}";
    }

    private DomContent lines() {
        Set<String> names = new LinkedHashSet<>(inFile.keySet());
        names.addAll(edits.keySet());
        fields.value()
                .ifPresent(
                        known -> known.missingFrom(List.copyOf(names)).forEach(field -> names.add(field.suggestion())));
        List<String> others = fields.value().stream()
                .flatMap(known -> known.all().stream())
                .filter(field -> names.stream()
                        .noneMatch(name -> field.isGivenBy(name) || field.name().startsWith(name + ".")))
                .map(TargetFields.Field::suggestion)
                .toList();
        boolean filled = fields.value().filter(TargetFields::fillsRequired).isPresent();
        return form.needingAChoice()
                .hidden("sample", draft.sampleKey())
                .with(table(Stream.concat(names.stream(), Stream.of("")).toList()))
                .with(iff(
                        !others.isEmpty(),
                        details(summary(request.t("label.other-fields-target", others.size())), table(others))))
                .with(HtmlWidgets.block(
                        "row save",
                        button(request.t("label.save")).withClass("main"),
                        button(request.t("console.undo-typing"))
                                .withType("button")
                                .withData("forget", "true")
                                .withData("confirm", request.t("console.undo-typing-question")),
                        HtmlWidgets.hint(request.t(filled ? "label.required-kingdee-may-fill" : "label.is-required")
                                + " " + request.t("label.empty-value-takes-line"))))
                .render("mapping");
    }

    /** @param names an empty one stands for the line on which a field is added */
    private DomContent table(List<String> names) {
        return DataTable.of(request, names)
                .wide("label.target-field", this::caption)
                .wide("label.value", this::input)
                .named(
                        request.t("label.result"),
                        "wide result",
                        name -> isFixed(name) ? each() : draft.result(request, value(name)))
                .render();
    }

    private DomContent caption(String name) {
        if (name.isEmpty()) {
            String another = request.t("label.another-field");
            return each(
                    form.marked(
                            MappingDraft.NEW_NAME,
                            TagCreator.input()
                                    .withValue(form.typed(MappingDraft.NEW_NAME).orElse(""))
                                    .withPlaceholder(another)
                                    .attr("aria-label", another)
                                    .attr("autocomplete", "off")
                                    .withData("base", "")),
                    form.error(MappingDraft.NEW_NAME));
        }
        Optional<TargetFields.Field> field = fields.value().flatMap(known -> known.find(name));
        return each(
                text(name),
                iff(
                        field.filter(TargetFields.Field::required).isPresent(),
                        span(" *").withClass("bad").withTitle(request.t("label.required"))),
                fields.value().filter(known -> !known.knows(name)).isPresent()
                        ? small(request.t("label.target-no-such-field")).withClass("error")
                        : HtmlWidgets.hint(
                                " " + field.map(TargetFields.Field::caption).orElse("")));
    }

    /** A list that is written out in the file, which one line cannot hold. */
    private boolean isFixed(String name) {
        return editor.mapping().lines().stream()
                .anyMatch(line -> line.name().equals(name)
                        && (line.value().isList() || line.value().isMapping()));
    }

    private String value(String name) {
        return name.isEmpty()
                ? form.typed(MappingDraft.NEW_VALUE).orElse("")
                : Optional.ofNullable(edits.get(name))
                        .map(MapEditCheck.Edit::typed)
                        .orElse(inFile.getOrDefault(name, ""));
    }

    private DomContent input(String name) {
        String input = name.isEmpty() ? MappingDraft.NEW_VALUE : MappingDraft.FIELD + name;
        String now = inFile.getOrDefault(name, "");
        // Once the person has been told that the file's line has changed, a second Save replaces it.
        boolean toldOfChange = form.refused()
                .map(refused -> refused.byField().get(input))
                .filter(reason -> reason.has("check.line-changed-meanwhile"))
                .isPresent();
        String was = Optional.ofNullable(edits.get(name))
                .filter(any -> !toldOfChange)
                .map(MapEditCheck.Edit::was)
                .orElse(now);
        Tag<?> area = textarea(value(name))
                .withRows(Integer.toString(1 + value(name).length() / 45))
                .withCondDisabled(isFixed(name))
                .withClass("expression")
                .withData("base", now)
                .attr("aria-label", name.isEmpty() ? request.t("label.another-field") : name)
                .attr("spellcheck", "false");
        return each(
                form.marked(input, area),
                iff(!name.isEmpty(), Form.hiddenInput(MappingDraft.WAS + name, was)),
                form.error(input));
    }
}
