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
import io.bactrian.routes.preview.MappingDraft;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.YamlMappingEditor;
import io.bactrian.transforms.steps.MapStepDefinition;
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

    private final ConsoleRequest request;
    private final EditorSampleCache samplesCache;
    private final MappingDraft draft;
    private final Map<String, Row> samples;
    private final String sample;
    private final Optional<EvaluationScope> record;
    private final List<Message> troubles = new ArrayList<>();

    EditorPage(ConsoleRequest request, EditorSampleCache samplesCache) {
        this.request = request;
        this.samplesCache = samplesCache;
        this.draft = new MappingDraft(request.project(), request.scenario(), (int) request.number("map", -1));
        this.samples = take(samplesCache.samples(draft.scenario(), request.value("sample")))
                .orElse(Map.of());
        this.sample = samples.containsKey(request.value("sample"))
                ? request.value("sample")
                : samples.keySet().stream().findFirst().orElse("");
        this.record = Optional.ofNullable(samples.get(sample)).flatMap(row -> take(samplesCache.reaching(draft, row)));
    }

    private <T> Optional<T> take(EditorSampleCache.Asked<T> asked) {
        asked.trouble().ifPresent(troubles::add);
        return asked.value();
    }

    private String url(String path, int map) {
        return ConsoleRequest.url(path, "name", draft.scenario().name(), "map", map, "sample", sample);
    }

    ConsoleResponse attempt() {
        return new ConsoleResponse.Fragment(result(request.value(request.value("tried"))));
    }

    /** What was typed stays on the page if it cannot be saved. */
    ConsoleResponse save() {
        try {
            return new ConsoleResponse.Redirect(
                    url("/mapping", draft.place()),
                    request.t("label.saved-lines-changed-applies", draft.save(request.value("version"), typed())));
        } catch (ConfigException e) {
            request.context().response().setStatusCode(422);
            troubles.add(Message.of("label.nothing-was-saved"));
            troubles.addAll(e.faults());
            return show();
        }
    }

    private Map<String, String> typed() {
        Map<String, String> typed = new LinkedHashMap<>();
        request.context().request().formAttributes().entries().stream()
                .filter(pair -> pair.getKey().startsWith(FIELD))
                .forEach(pair -> typed.put(
                        pair.getKey().substring(FIELD.length()), pair.getValue().strip()));
        if (!request.value("newName").isEmpty()) {
            typed.put(request.value("newName"), request.value(NEW_VALUE));
        }
        return typed;
    }

    ConsoleResponse show() {
        Optional<TargetFields> fields = take(samplesCache.targetFields(draft)).flatMap(draft::shareOf);
        String name = draft.scenario().name();
        return new ConsoleResponse.Screen(
                request.t("label.field-mapping"),
                each(
                        div(
                                        h1(Widgets.scenarioLink(name), text(" · " + request.t("label.field-mapping"))),
                                        nav(each(IntStream.range(
                                                        0, draft.mappings().size())
                                                .filter(any -> draft.mappings().size() > 1)
                                                .mapToObj(this::tab))))
                                .withClass("row title"),
                        each(
                                troubles,
                                trouble -> p(request.say(trouble))
                                        .withClass("news bad")
                                        .attr("role", "alert")),
                        div(
                                        Widgets.card(
                                                request.t("label.source-fields"),
                                                chooser(),
                                                record.map(this::sourceFields)
                                                        .orElse(Widgets.quiet(
                                                                request.t("label.no-sample-record-reaches")))),
                                        Widgets.card(
                                                draft.scenario()
                                                        .outputs()
                                                        .get(0)
                                                        .caption(),
                                                editor(fields)))
                                .withClass("editor")));
    }

    private DomContent tab(int place) {
        MapStepDefinition mapping = draft.mappings().get(place);
        return a(mapping.list().map(list -> request.t("label.lines-of", list)).orElse(request.t("label.the-record"))
                        + " :" + mapping.location().line())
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
                                .attr("aria-label", request.t("label.sample")),
                        button(request.t("label.show")))
                .withAction("/mapping")
                .withClass("row")
                .withCondHidden(samples.size() < 2);
    }

    private DomContent sourceFields(EvaluationScope scope) {
        Row row = Row.of(scope.row().fields());
        Optional.ofNullable(scope.variables().get(AllowedNames.PARENT))
                .ifPresent(parent -> row.fields().put(AllowedNames.PARENT, parent));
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
                                                request.project().secrets().mask(Json.keep(field.getValue())),
                                                120)))))))
                        .withClass("fields"),
                Widgets.quiet(request.t("label.click-value-name-put")));
    }

    private DomContent editor(Optional<TargetFields> fields) {
        Map<String, String> values = new LinkedHashMap<>();
        draft.mapping().lines().forEach(line -> values.put(line.name(), YamlMappingEditor.typed(line.value())));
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
        return request.post(
                url("/mapping", draft.place()),
                input().withType("hidden")
                        .withName("version")
                        .withValue(StringUtils.defaultIfEmpty(request.value("version"), draft.version())),
                Widgets.grid(
                        request,
                        headings,
                        Stream.concat(
                                        values.entrySet().stream()
                                                .map(line -> row(line.getKey(), line.getValue(), fields)),
                                        Stream.of(row(
                                                input().withName("newName")
                                                        .withPlaceholder(request.t("label.another-field"))
                                                        .attr("aria-label", request.t("label.another-field")),
                                                NEW_VALUE,
                                                "",
                                                false)))
                                .toList(),
                        ""),
                iff(
                        !others.isEmpty(),
                        details(
                                summary(request.t("label.other-fields-target", others.size())),
                                Widgets.grid(
                                        request,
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
                        button(request.t("label.save")).withClass("main"),
                        span(request.t(star) + " " + request.t("label.empty-value-takes-line"))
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
                                span(" *").withClass("bad").withTitle(request.t("label.required"))),
                        unknown
                                ? small(request.t("label.target-no-such-field")).withClass("bad")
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
                        code(StringUtils.abbreviate(request.project().secrets().mask(gives.json()), 200)),
                        each(
                                gives.absent(),
                                field -> small(" " + request.t("label.sample-no-field-check", field))
                                        .withClass("advice")))
                : span(request.say(((MappingDraft.Fails) trial).reason())).withClass("bad");
    }
}
