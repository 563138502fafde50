package io.bactrian.routes.config;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.steps.MapStepDefinition;
import io.bactrian.transforms.steps.StepChain;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that a scenario's steps give to what one target is sent, as the file has them. */
public record MappedFieldNames(StepChain steps) {
    /** A record with each of those names, and one line in each list. A value is null unless it is a constant. */
    public Row outline() {
        Row record = Row.of(Map.of());
        Map<String, Row> entries = new LinkedHashMap<>();
        steps.mappings()
                .forEach(inner -> steps.entryOf(inner).ifPresent(entry -> entries.put(entry, Row.of(Map.of()))));
        for (MapStepDefinition.Line line : steps.result().orElse(List.of())) {
            entries.keySet().stream()
                    .filter(entry -> line.name().startsWith(entry + "."))
                    .findFirst()
                    .ifPresentOrElse(
                            entry -> requireNonNull(entries.get(entry))
                                    .put(line.name().substring(entry.length() + 1), outline(line.value())),
                            () -> record.put(line.name(), outline(line.value())));
        }
        entries.forEach((entry, line) -> record.put(entry, List.of(line.fields())));
        return record;
    }

    private static @Nullable Object outline(Settings value) {
        if (value.isList()) {
            return value.items().stream()
                    .map(MappedFieldNames::outline)
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (value.isMapping()) {
            Row object = Row.of(Map.of());
            value.entries().forEach((name, inner) -> object.put(name, outline(inner)));
            return object.fields();
        }
        return value.source().contains("${") ? null : value.literal();
    }

    /** The line that gives the last name of this path. Nothing if that name came with a record's data. */
    public Optional<FileLocation> locate(String path) {
        List<String> names = parts(path);
        return Stream.concat(
                        steps.result().orElse(List.of()).stream(),
                        steps.mappings().stream().flatMap(map -> map.lines().stream()))
                .flatMap(MappedFieldNames::withInner)
                .filter(line -> parts(line.name()).contains(names.get(names.size() - 1)))
                .max(Comparator.comparingLong(line -> parts(line.name()).stream()
                        .mapToLong(name -> names.contains(name) ? 2 : -1)
                        .sum()))
                .map(line -> line.value().location());
    }

    private static Stream<MapStepDefinition.Line> withInner(MapStepDefinition.Line line) {
        Settings value = line.value();
        if (value.isList()) {
            return Stream.concat(
                    Stream.of(line),
                    value.items().stream().flatMap(item -> withInner(new MapStepDefinition.Line(line.name(), item))));
        }
        return value.isMapping()
                ? value.entries().entrySet().stream()
                        .flatMap(inner -> withInner(
                                new MapStepDefinition.Line(line.name() + "." + inner.getKey(), inner.getValue())))
                : Stream.of(line);
    }

    private static List<String> parts(String path) {
        return List.of(path.split("\\.", -1));
    }
}
