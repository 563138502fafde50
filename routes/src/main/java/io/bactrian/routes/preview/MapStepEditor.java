package io.bactrian.routes.preview;

import io.bactrian.connectors.TargetFields;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlMappingEditor;
import io.bactrian.transforms.settings.YamlParser;
import io.bactrian.transforms.steps.LookupCache;
import io.bactrian.transforms.steps.MapStepDefinition;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;

/** One {@code map} step of a scenario's file, open for editing. Nothing that it shows can have seen the environment. */
public final class MapStepEditor {
    /** What a typed value gives for a record. */
    public sealed interface Trial {}

    /** @param absent the fields that it reads with no default, and that the record lacks */
    public record Gives(String json, List<FieldUsage.Gap> absent) implements Trial {}

    public record Fails(Message reason) implements Trial {}

    /** The value is well written, and there is no sound record to try it on. */
    public record NotTried() implements Trial {}

    /** @param obstacle why an earlier step failed on it, or dropped it */
    public record Sample(EvaluationScope scope, Optional<Message> obstacle) {}

    private final Project project;
    private final TextFile file;
    private final Scenario scenario;
    private final int place;

    /** @param id of one of the scenario's maps; empty for the last */
    public MapStepEditor(Project project, String name, String id) {
        this.project = project;
        this.file = project.file(name);
        this.scenario = project.draftWithoutSecrets(name, file);
        FileLocation top = new FileLocation(file.name(), 1);
        if (mappings().isEmpty()) {
            throw top.error("check.no-map-step-edit");
        }
        this.place = id.isEmpty()
                ? mappings().size() - 1
                : IntStream.range(0, mappings().size())
                        .filter(index -> idOf(index).equals(id))
                        .findFirst()
                        .orElseThrow(() -> top.error("check.map-step-is-gone"));
        if (!mapping().location().file().equals(file.name())) {
            throw mapping().location().error("check.mapping-template-shared-edit");
        }
    }

    /** Its target, its list, and its number among that list's maps from the end. Most edits of the file leave it the same. */
    public String idOf(int index) {
        Optional<String> list = mappings().get(index).list();
        return Digests.fingerprint(scenario.outputs().get(0).spec().address()).substring(0, 6) + "-" + list.orElse("")
                + "-"
                + mappings().stream()
                        .skip(index)
                        .filter(later -> later.list().equals(list))
                        .count();
    }

    public Scenario scenario() {
        return scenario;
    }

    public List<MapStepDefinition> mappings() {
        return scenario.steps().mappings();
    }

    public int place() {
        return place;
    }

    public MapStepDefinition mapping() {
        return mappings().get(place);
    }

    /** Differs once the file does. */
    public String version() {
        return Digests.fingerprint(file.text());
    }

    /** The part of the target's fields that this map fills; nothing if a later map stands between. */
    public Optional<TargetFields> shareOf(TargetFields fields) {
        return mapping().list().isPresent()
                ? scenario.steps().entryOf(mapping()).map(fields::inside)
                : Optional.of(fields)
                        .filter(any -> mappings().stream()
                                .skip(place + 1L)
                                .allMatch(later -> later.list().isPresent()));
    }

    /** A source record as it reaches this map: its first line, if the map is of lines. */
    public Optional<Sample> reaching(Row source, CamelContext camel) {
        List<Sample> seen = new ArrayList<>();
        LookupCache lookups = new LookupCache(Runnable::run);
        lookups.showMappedTo((map, record) -> {
            if (map.equals(mapping().location())) {
                seen.add(new Sample(record.scope(), record.failure().or(record::dropReason)));
            }
        });
        Row masked = Row.fromJson(scenario.secrets().maskJson(Json.keep(source.fields())));
        Preview.of(scenario, camel, Preview.Sample.of(List.of(masked)), lookups);
        return seen.stream().min(Comparator.comparing(sample -> sample.obstacle.isPresent()));
    }

    public Trial attempt(String typed, Optional<Sample> sample) {
        try {
            Settings value = YamlParser.parse(
                            new TextFile("", "value: " + YamlMappingEditor.yaml(typed, false)), project.environment())
                    .require("value");
            Template template = Template.compileNesting(value, mapping().allowedNames());
            return sample.map(record -> evaluate(template, typed, record)).orElseGet(NotTried::new);
        } catch (ConfigException e) {
            return new Fails(withoutPlace(e.message()));
        }
    }

    private static Trial evaluate(Template template, String typed, Sample sample) {
        Map<String, @Nullable Object> fields = sample.scope.row().fields();
        Optional<String> meant = MapStepDefinition.fieldMeantBy(typed).filter(fields::containsKey);
        if (meant.isPresent()) {
            return new Fails(Message.of("check.is-text-not-field", typed, "${" + meant.get() + "}"));
        }
        try {
            FieldUsage usage = new FieldUsage();
            Object result = template.evaluate(new EvaluationScope(sample.scope.row(), sample.scope.variables(), usage));
            return sample.obstacle.isPresent() && result == null && usage.gaps().isEmpty()
                    ? new NotTried()
                    : new Gives(Json.keep(result), usage.gaps());
        } catch (RecordException e) {
            return sample.obstacle.isPresent() ? new NotTried() : new Fails(withoutPlace(e.message()));
        }
    }

    /** Its values as a person types them, by dotted name and with secrets masked. */
    public Map<String, String> values() {
        Map<String, String> values = new LinkedHashMap<>();
        mapping()
                .lines()
                .forEach(line ->
                        values.put(line.name(), scenario.secrets().mask(YamlMappingEditor.typed(line.value()))));
        return values;
    }

    /**
     * Rewrites these lines, if the result is a sound scenario.
     *
     * @param changes by dotted name; an empty value deletes its line
     */
    public void save(Map<String, String> changes) {
        String text = file.text();
        // Additions first, so that the map is never empty on the way.
        for (Map.Entry<String, String> change : changes.entrySet().stream()
                .sorted(Comparator.comparing(field -> field.getValue().isEmpty()))
                .toList()) {
            text = new YamlMappingEditor(text, "map", mapping().location().line())
                    .with(change.getKey(), change.getValue());
        }
        TextFile edited = new TextFile(file.name(), text);
        project.draft(scenario.name(), edited);
        synchronized (project) {
            if (!project.file(scenario.name()).text().equals(file.text())) {
                throw new ConfigException("check.changed-since-page-opened", file.name());
            }
            project.folder().rewrite(edited);
        }
    }

    /** A typed value has no file, line or name. */
    private static Message withoutPlace(Message fault) {
        return !fault.arguments().isEmpty()
                        && fault.arguments().get(fault.arguments().size() - 1) instanceof Message problem
                        && (fault.code().isEmpty() || fault.code().equals("expression.in-expression-for"))
                ? withoutPlace(problem)
                : fault;
    }
}
