package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.preview.MapEditCheck;
import io.bactrian.routes.preview.MapStepEditor;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.MapStepDefinition;
import io.vertx.core.MultiMap;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The map that a request to the editor is about, with its samples.
 *
 * @param sampleKey of the one that is shown
 * @param shown that sample as it reaches the map
 * @param troubles why some of this could not be had
 */
record MappingDraft(
        MapStepEditor editor,
        Map<String, MappingEditorCache.Sample> samples,
        String sampleKey,
        Optional<MapStepEditor.Sample> shown,
        List<Message> troubles) {
    static final String FIELD = "field:";

    /** Before a field's name: the value that it had when the person began to edit it. */
    static final String WAS = "was:";

    static final String NEW_NAME = "newName";
    static final String NEW_VALUE = "newValue";

    static MappingDraft of(ConsoleRequest request, MappingEditorCache cache) {
        Project project = request.project().written();
        MapStepEditor editor =
                new MapStepEditor(project, project.scenarioName(request.required("name")), request.value("map"));
        MappingEditorCache.Asked<Map<String, MappingEditorCache.Sample>> asked =
                cache.samples(request.console(), editor.scenario(), request.value("sample"));
        Map<String, MappingEditorCache.Sample> samples = asked.value().orElse(Map.of());
        String key = samples.containsKey(request.value("sample"))
                ? request.value("sample")
                : samples.keySet().stream().findFirst().orElse("");
        Optional<MappingEditorCache.Asked<MapStepEditor.Sample>> reached =
                Optional.ofNullable(samples.get(key)).map(sample -> cache.reaching(request.console(), editor, sample));
        return new MappingDraft(
                editor,
                samples,
                key,
                reached.flatMap(MappingEditorCache.Asked::value),
                Stream.concat(asked.trouble().stream(), reached.flatMap(MappingEditorCache.Asked::trouble).stream())
                        .toList());
    }

    /** The lines of a form that the person has changed. */
    static List<MapEditCheck.Edit> edits(MultiMap form) {
        return form.entries().stream()
                .filter(pair -> pair.getKey().startsWith(FIELD))
                .map(pair -> {
                    String name = pair.getKey().substring(FIELD.length());
                    return new MapEditCheck.Edit(
                            name,
                            Objects.toString(form.get(WAS + name), ""),
                            pair.getValue().strip());
                })
                .filter(edit -> !edit.typed().equals(edit.was()))
                .toList();
    }

    String url(int place) {
        return ConsoleRequest.url(
                "/mapping", "name", editor.scenario().name(), "map", editor.idOf(place), "sample", sampleKey);
    }

    /** What a value gives for the sample. */
    DomContent result(ConsoleRequest request, String typed) {
        if (typed.isEmpty()) {
            return each();
        }
        MapStepEditor.Trial trial = editor.attempt(typed, shown);
        if (trial instanceof MapStepEditor.Fails fails) {
            return span(request.say(fails.reason())).withClass("bad");
        }
        if (!(trial instanceof MapStepEditor.Gives gives)) {
            return HtmlWidgets.hint(shown.isPresent() ? request.t("console.not-known-for-sample") : "");
        }
        boolean looksLikeField = MapStepDefinition.fieldMeantBy(typed).isPresent()
                || shown.filter(sample -> sample.scope().row().fields().containsKey(typed))
                        .isPresent();
        return each(
                new FieldTables(request).json(gives.json()),
                each(
                        gives.absent(),
                        gap -> small(request.t("label.sample-no-field-check", FieldUsage.plain(gap.name())))
                                .withClass("advice")),
                iff(
                        looksLikeField,
                        small(request.t(
                                        "console.is-plain-text",
                                        "${"
                                                + MapStepDefinition.fieldMeantBy(typed)
                                                        .orElse(typed) + "}"))
                                .withClass("advice")));
    }
}
