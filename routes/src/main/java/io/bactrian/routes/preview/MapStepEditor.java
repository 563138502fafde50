package io.bactrian.routes.preview;

import static java.util.Objects.requireNonNull;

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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;

/** One {@code map} step of a scenario's file, open for editing. Nothing that it shows can have seen the environment. */
public final class MapStepEditor {
    private static final Pattern VARIABLE = Pattern.compile("\\benv\\b\\W*\\w*");

    /** What a typed value gives for a record. */
    public sealed interface Trial {}

    /** @param absent the fields that it reads and the record lacks */
    public record Gives(String json, List<String> absent) implements Trial {}

    public record Fails(Message reason) implements Trial {}

    private final Project project;
    private final TextFile file;
    private final Scenario scenario;
    private final int place;

    /** @param place among the scenario's maps; the last one if it is not that of any */
    public MapStepEditor(Project project, String name, int place) {
        this.project = project;
        this.file = project.file(name);
        this.scenario = project.draftWithoutSecrets(name, file);
        this.place =
                place >= 0 && place < mappings().size() ? place : mappings().size() - 1;
        if (mappings().isEmpty()) {
            throw new FileLocation(file.name(), 1).error("check.no-map-step-edit");
        }
        if (!mapping().location().file().equals(file.name())) {
            throw mapping().location().error("check.mapping-template-shared-edit");
        }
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
    public Optional<EvaluationScope> reaching(Row source, CamelContext camel) {
        List<EvaluationScope> seen = new ArrayList<>();
        LookupCache lookups = new LookupCache(Runnable::run);
        lookups.showMappedTo((map, record) -> {
            if (map.equals(mapping().location())) {
                seen.add(record);
            }
        });
        Row masked = Row.fromJson(scenario.secrets().maskJson(Json.keep(source.fields())));
        Preview.of(scenario, camel, Preview.Sample.of(List.of(masked)), lookups);
        return seen.stream().findFirst();
    }

    public Trial attempt(String typed, EvaluationScope record) {
        try {
            Settings value = YamlParser.parse(
                            new TextFile("", "value: " + YamlMappingEditor.yaml(typed, false)), project.environment())
                    .require("value");
            FieldUsage usage = new FieldUsage();
            Object result = Template.compileNesting(value, mapping().allowedNames())
                    .evaluate(new EvaluationScope(record.row(), record.variables(), usage));
            return new Gives(Json.keep(result), usage.neverFound());
        } catch (ConfigException | RecordException e) {
            return new Fails(withoutPlace(e.message()));
        }
    }

    /**
     * Rewrites the lines that differ, if the result is a sound scenario.
     *
     * @param typed by dotted name; an empty value deletes its line
     * @return how many lines changed
     */
    public int save(String version, Map<String, String> typed) {
        synchronized (project) {
            if (!Digests.fingerprint(project.file(scenario.name()).text()).equals(version)
                    || !version().equals(version)) {
                throw new ConfigException("check.changed-since-page-opened", file.name());
            }
            Map<String, String> changes = changes(typed);
            String text = file.text();
            // Additions first, so that the map is never empty on the way.
            for (String name : changes.keySet().stream()
                    .sorted(Comparator.comparing(field -> "".equals(changes.get(field))))
                    .toList()) {
                text = new YamlMappingEditor(text, "map", mapping().location().line())
                        .with(name, requireNonNull(changes.get(name)));
            }
            TextFile edited = new TextFile(file.name(), text);
            project.draft(scenario.name(), edited);
            if (!changes.isEmpty()) {
                project.folder().rewrite(edited);
            }
            return changes.size();
        }
    }

    private Map<String, String> changes(Map<String, String> typed) {
        Map<String, String> before = mapping().lines().stream()
                .collect(Collectors.toMap(MapStepDefinition.Line::name, line -> YamlMappingEditor.typed(line.value())));
        Map<String, String> changes = new LinkedHashMap<>();
        typed.forEach((name, value) -> {
            String old = before.getOrDefault(name, "");
            if (!value.equals(scenario.secrets().mask(old))) {
                // Saved and run, it would put the value where a search shows it.
                if (VARIABLE.matcher(value).find()
                        || !scenario.secrets().mask(old).equals(old)) {
                    throw new ConfigException("check.uses-env-secret-can", name);
                }
                changes.put(name, value);
            }
        });
        return changes;
    }

    /** A typed value has no file, line or name. */
    private static Message withoutPlace(Message fault) {
        return fault.arguments().get(fault.arguments().size() - 1) instanceof Message problem
                        && (fault.code().isEmpty() || fault.code().equals("expression.in-expression-for"))
                ? withoutPlace(problem)
                : fault;
    }
}
