package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.code;
import static j2html.TagCreator.details;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.form;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.input;
import static j2html.TagCreator.nav;
import static j2html.TagCreator.option;
import static j2html.TagCreator.p;
import static j2html.TagCreator.select;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;
import static j2html.TagCreator.summary;
import static j2html.TagCreator.table;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.th;
import static j2html.TagCreator.tr;

import io.bactrian.connectors.TargetFields;
import io.bactrian.routes.workbench.MappingDraft;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.Scope;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.MappingEdit;
import io.bactrian.transforms.steps.Mapping;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The mapping editor: a sample's fields beside the target's, with what each expression gives. */
final class EditorPage {
    private static final String FIELD = "field:";
    private static final String NEW_VALUE = "newValue";

    private final Visit visit;
    private final Specimens specimens;
    private final MappingDraft draft;
    private final Map<String, Row> samples;
    private final String sample;
    private final Optional<Scope> record;
    private final List<Message> troubles = new ArrayList<>();

    EditorPage(Visit visit, Specimens specimens) {
        this.visit = visit;
        this.specimens = specimens;
        this.draft = new MappingDraft(visit.project(), visit.scenario(), (int) visit.number("map", -1));
        this.samples =
                take(specimens.samples(draft.scenario(), visit.value("sample"))).orElse(Map.of());
        this.sample = samples.containsKey(visit.value("sample"))
                ? visit.value("sample")
                : samples.keySet().stream().findFirst().orElse("");
        this.record = Optional.ofNullable(samples.get(sample)).flatMap(row -> take(specimens.reaching(draft, row)));
    }

    private <T> Optional<T> take(Specimens.Asked<T> asked) {
        asked.trouble().ifPresent(troubles::add);
        return asked.value();
    }

    private String url(String path, int map) {
        return Visit.url(path, "name", draft.scenario().name(), "map", map, "sample", sample);
    }

    Answer attempt() {
        return new Answer.Fragment(result(visit.value(visit.value("tried"))));
    }

    /** What was typed stays on the page if it cannot be saved. */
    Answer save() {
        try {
            return new Answer.Redirect(
                    url("/mapping", draft.place()),
                    visit.t("label.saved-lines-changed-applies", draft.save(visit.value("version"), typed())));
        } catch (ConfigException e) {
            visit.context().response().setStatusCode(422);
            troubles.add(Message.of("label.nothing-was-saved"));
            troubles.addAll(e.faults());
            return show();
        }
    }

    private Map<String, String> typed() {
        Map<String, String> typed = new LinkedHashMap<>();
        visit.context().request().formAttributes().entries().stream()
                .filter(pair -> pair.getKey().startsWith(FIELD))
                .forEach(pair -> typed.put(
                        pair.getKey().substring(FIELD.length()), pair.getValue().strip()));
        if (!visit.value("newName").isEmpty()) {
            typed.put(visit.value("newName"), visit.value(NEW_VALUE));
        }
        return typed;
    }

    Answer show() {
        Optional<TargetFields> fields = take(specimens.targetFields(draft)).flatMap(draft::shareOf);
        String name = draft.scenario().name();
        return new Answer.Screen(
                visit.t("label.field-mapping"),
                each(
                        div(
                                        h1(Widgets.scenarioLink(name), text(" · " + visit.t("label.field-mapping"))),
                                        nav(each(IntStream.range(
                                                        0, draft.mappings().size())
                                                .filter(any -> draft.mappings().size() > 1)
                                                .mapToObj(this::tab))))
                                .withClass("row title"),
                        each(
                                troubles,
                                trouble -> p(visit.say(trouble))
                                        .withClass("news bad")
                                        .attr("role", "alert")),
                        div(
                                        Widgets.card(
                                                visit.t("label.source-fields"),
                                                chooser(),
                                                record.map(this::sourceFields)
                                                        .orElse(Widgets.quiet(
                                                                visit.t("label.no-sample-record-reaches")))),
                                        Widgets.card(
                                                draft.scenario()
                                                        .outputs()
                                                        .get(0)
                                                        .caption(),
                                                editor(fields)))
                                .withClass("editor")));
    }

    private DomContent tab(int place) {
        Mapping mapping = draft.mappings().get(place);
        return a(mapping.list().map(list -> visit.t("label.lines-of", list)).orElse(visit.t("label.the-record")) + " :"
                        + mapping.location().line())
                .withHref(url("/mapping", place))
                .withCondClass(place == draft.place(), "here");
    }

    private DomContent chooser() {
        return form(
                        input().withType("hidden")
                                .withName("name")
                                .withValue(draft.scenario().name()),
                        input().withType("hidden").withName("map").withValue(Integer.toString(draft.place())),
                        select(each(samples.keySet().stream()
                                        .map(key -> option(StringUtils.abbreviate(key, 30))
                                                .withValue(key)
                                                .withCondSelected(key.equals(sample)))))
                                .withName("sample")
                                .attr("aria-label", visit.t("label.sample")),
                        button(visit.t("label.show")))
                .withAction("/mapping")
                .withClass("row")
                .withCondHidden(samples.size() < 2);
    }

    private DomContent sourceFields(Scope scope) {
        Row row = Row.of(scope.row().fields());
        Optional.ofNullable(scope.variables().get(Vocabulary.PARENT))
                .ifPresent(parent -> row.fields().put(Vocabulary.PARENT, parent));
        return each(
                table(each(row.flat().entrySet().stream()
                                .filter(field -> !field.getKey().matches(".*\\[[1-9].*"))
                                .limit(300)
                                .map(field -> tr(
                                        th(button(field.getKey())
                                                .withType("button")
                                                .withData(
                                                        "pick",
                                                        field.getKey().matches("[\\p{L}_][\\p{L}\\d_.\\[\\]]*")
                                                                ? "${" + field.getKey() + "}"
                                                                : "${record['"
                                                                        + field.getKey()
                                                                                .replace("'", "\\'") + "']}")),
                                        td(code(StringUtils.abbreviate(
                                                visit.project().secrets().mask(Json.keep(field.getValue())), 120)))))))
                        .withClass("fields"),
                Widgets.quiet(visit.t("label.click-value-name-put")));
    }

    private DomContent editor(Optional<TargetFields> fields) {
        Map<String, String> values = new LinkedHashMap<>();
        draft.mapping().lines().forEach(line -> values.put(line.name(), MappingEdit.typed(line.value())));
        typed().forEach((name, value) -> {
            if (!value.isEmpty() || values.containsKey(name)) {
                values.put(name, value);
            }
        });
        List<String> mapped = List.copyOf(values.keySet());
        fields.ifPresent(known -> known.missingFrom(mapped).forEach(field -> values.put(field.suggestion(), "")));
        List<String> others = fields.stream()
                .flatMap(known -> known.all().stream())
                .filter(field -> values.keySet().stream()
                        .noneMatch(name -> field.isGivenBy(name) || field.name().startsWith(name + ".")))
                .map(TargetFields.Field::suggestion)
                .toList();
        String headings = "label.target-field|label.value|label.result";
        return visit.post(
                url("/mapping", draft.place()),
                input().withType("hidden")
                        .withName("version")
                        .withValue(StringUtils.defaultIfEmpty(visit.value("version"), draft.version())),
                Widgets.grid(
                        visit,
                        headings,
                        Stream.concat(
                                        values.entrySet().stream()
                                                .map(line -> row(line.getKey(), line.getValue(), fields)),
                                        Stream.of(row(
                                                input().withName("newName")
                                                        .withPlaceholder(visit.t("label.another-field"))
                                                        .attr("aria-label", visit.t("label.another-field")),
                                                NEW_VALUE,
                                                "",
                                                false)))
                                .toList(),
                        ""),
                iff(
                        !others.isEmpty(),
                        details(
                                summary(visit.t("label.other-fields-target", others.size())),
                                Widgets.grid(
                                        visit,
                                        headings,
                                        others.stream()
                                                .map(name -> row(name, "", fields))
                                                .toList(),
                                        ""))),
                footer(fields));
    }

    private DomContent footer(Optional<TargetFields> fields) {
        String star = fields.filter(TargetFields::fillsRequired).isPresent()
                ? "label.required-kingdee-may-fill"
                : "label.is-required";
        return div(
                        button(visit.t("label.save")).withClass("main"),
                        span(visit.t(star) + " " + visit.t("label.empty-value-takes-line"))
                                .withClass("quiet"))
                .withClass("row");
    }

    private DomContent row(String name, String value, Optional<TargetFields> fields) {
        Optional<TargetFields.Field> field = fields.flatMap(known -> known.find(name));
        boolean unknown = fields.filter(known -> !known.knows(name)).isPresent();
        return row(
                each(
                        text(name),
                        iff(
                                field.filter(TargetFields.Field::required).isPresent(),
                                span(" *").withClass("bad").withTitle(visit.t("label.required"))),
                        unknown
                                ? small(visit.t("label.target-no-such-field")).withClass("bad")
                                : span(" "
                                                + field.map(TargetFields.Field::caption)
                                                        .orElse(""))
                                        .withClass("quiet")),
                FIELD + name,
                value,
                draft.mapping().lines().stream()
                        .anyMatch(line -> line.name().equals(name)
                                && (line.value().isList() || line.value().isMapping())));
    }

    /** @param fixed whether it is a list written out in the file, which one line cannot hold */
    private DomContent row(DomContent name, String input, String value, boolean fixed) {
        return tr(
                td(name),
                td(input().withName(input)
                        .withValue(value)
                        .withCondDisabled(fixed)
                        .withClass("expression")
                        .attr("aria-label", input.replace(FIELD, ""))
                        .attr("autocomplete", "off")
                        .attr("spellcheck", "false")
                        .attr("hx-post", url("/mapping/try", draft.place()))
                        .attr("hx-vals", Json.write(Map.of("tried", input)))
                        .attr("hx-trigger", "input changed delay:200ms")
                        .attr("hx-target", "next td")),
                td(result(fixed ? "" : value)).withClass("result"));
    }

    private DomContent result(String typed) {
        if (typed.isEmpty() || record.isEmpty()) {
            return text("");
        }
        MappingDraft.Trial trial = draft.attempt(typed, record.get());
        return trial instanceof MappingDraft.Gives gives
                ? each(
                        code(StringUtils.abbreviate(visit.project().secrets().mask(gives.json()), 200)),
                        each(
                                gives.absent(),
                                field -> small(" " + visit.t("label.sample-no-field-check", field))
                                        .withClass("advice")))
                : span(visit.say(((MappingDraft.Fails) trial).reason())).withClass("bad");
    }
}
