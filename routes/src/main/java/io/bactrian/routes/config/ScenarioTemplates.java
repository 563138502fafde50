package io.bactrian.routes.config;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.TemplateParameters;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the template that a scenario names: the project's own, or else a built-in one. */
public final class ScenarioTemplates {
    public static final List<String> BUILT_IN =
            List.of("warehouses", "goods", "shops", "orders", "shipments", "deliveries", "returns", "refunds");

    /** What a scenario may have beside its template. Its source and its steps are the template's alone. */
    static final SettingsSchema SETTINGS =
            SettingsSchema.of().needs("template").and("with", "target").plus(ScenarioParser.TIMING);

    static final SettingsSchema TEMPLATE = ScenarioParser.SETTINGS.and("parameters");

    private ScenarioTemplates() {}

    /** A scenario that names no template stays as it is. */
    static Settings expand(Settings scenario, Project project) {
        Optional<Settings> name = scenario.find("template");
        if (name.isEmpty()) {
            return scenario;
        }
        SETTINGS.check(scenario);
        Settings template = YamlParser.parse(find(name.get(), project.files()), project.environment());
        return TemplateParameters.fill(TEMPLATE.check(template), scenario);
    }

    private static TextFile find(Settings reference, ProjectFiles files) {
        String name = reference.text();
        if (!names(files).contains(name)) {
            throw reference.error(
                    "project.not-built-nor-templates", name, SpellingSuggester.suggest(name, names(files)));
        }
        return read(name, files);
    }

    private static List<String> names(ProjectFiles files) {
        return Stream.concat(files.templateFiles().keySet().stream(), BUILT_IN.stream())
                .distinct()
                .toList();
    }

    /** The project's own first. */
    public static List<String> names(Project project) {
        return names(project.files());
    }

    /** @param name one of {@link #names} */
    public static Settings parse(String name, Project project) {
        return YamlParser.parse(read(name, project.files()), project.environment());
    }

    private static TextFile read(String name, ProjectFiles files) {
        Map<String, String> own = files.templateFiles();
        if (own.containsKey(name)) {
            return files.read(own.get(name));
        }
        try (InputStream bytes =
                requireNonNull(ScenarioTemplates.class.getResourceAsStream("/templates/" + name + ".yaml"))) {
            return TextFile.decode("built-in/" + name + ".yaml", bytes.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
