package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.Settings;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How to find a source record's key or version: a field, an expression, or a list of them. */
public final class KeyExtractor {
    private final List<Function<EvaluationScope, String>> parts;

    private final List<String> sources;

    private KeyExtractor(List<String> sources, List<Function<EvaluationScope, String>> parts) {
        this.sources = sources;
        this.parts = parts;
    }

    public static KeyExtractor ofField(String name) {
        return new KeyExtractor(List.of(name), List.of(part(name, Template.field(name))));
    }

    public static KeyExtractor compile(Settings setting, ZoneId zone) {
        if (setting.items().isEmpty()) {
            throw setting.error("step.empty-name-field");
        }
        AllowedNames allowedNames = AllowedNames.ofRecord(AllowedNames.Fields.REQUIRED, zone);
        List<String> sources = setting.items().stream().map(Settings::source).toList();
        return new KeyExtractor(
                sources,
                setting.items().stream()
                        .map(item -> part(item.source(), Template.fieldOrExpression(item, allowedNames)))
                        .toList());
    }

    private static Function<EvaluationScope, String> part(
            String name, Function<EvaluationScope, @Nullable Object> value) {
        return scope -> RecordKeys.part(name, value.apply(scope));
    }

    /** Whether the key is this field, and nothing else. */
    public boolean isField(String name) {
        return sources.equals(List.of(name)) || sources.equals(List.of("${" + name + "}"));
    }

    /** The same for {@code id}, {@code [id]} and {@code ${id}}. */
    public String terms() {
        return sources.stream()
                .map(source -> source.replaceFirst("^\\$\\{\\s*([\\p{L}\\w.]+)\\s*}$", "$1"))
                .collect(Collectors.joining(", "));
    }

    public String apply(EvaluationScope scope) {
        return RecordKeys.join(parts.stream().map(part -> part.apply(scope)).toList());
    }

    /** The key that a rule with these {@link #terms} gives. Nothing if they are not all fields of the record. */
    public static Optional<String> byFields(String terms, Row record) {
        EvaluationScope scope = EvaluationScope.of(Map.of()).with(record);
        try {
            return Optional.of(RecordKeys.join(Stream.of(terms.split(", "))
                    .map(name -> ofField(name).parts.get(0).apply(scope))
                    .toList()));
        } catch (RecordException noSuchField) {
            return Optional.empty();
        }
    }
}
