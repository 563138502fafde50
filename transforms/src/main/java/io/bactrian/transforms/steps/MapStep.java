package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.Template;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The {@code name: value} lines of {@code map} and {@code set}, in the order written. A dotted name nests. */
final class MapStep implements Step {
    enum Kind {
        /** Builds a new record; every expression reads the old one. */
        MAP,
        /** Adds to the record; an expression sees the lines above it. */
        SET
    }

    private record Assignment(List<String> path, Template value, Settings setting, Optional<String> namedByText) {
        static Assignment of(List<String> path, Template value, Settings setting) {
            return new Assignment(
                    path,
                    value,
                    setting,
                    MapStepDefinition.fieldMeantBy(setting.isList() || setting.isMapping() ? "" : setting.source()));
        }

        void refuseSlip(Row record) {
            if (namedByText.filter(record.fields()::containsKey).isPresent()) {
                throw new RecordException(
                        "step.would-sent-text-field", setting.location(), setting.source(), namedByText.get());
            }
        }

        /** Letter case aside, since Kingdee and most databases would take the two as one field. */
        boolean overlaps(List<String> other) {
            return IntStream.range(0, Math.min(path.size(), other.size()))
                    .allMatch(index -> path.get(index).equalsIgnoreCase(other.get(index)));
        }
    }

    private final Kind kind;
    private final FileLocation location;
    private final AllowedNames allowedNames;
    private final List<Assignment> assignments = new ArrayList<>();

    MapStep(Kind kind, Settings lines, AllowedNames allowedNames) {
        this.kind = kind;
        this.location = lines.location();
        this.allowedNames = allowedNames;
        if (lines.entries().isEmpty()) {
            throw lines.error("step.no-fields-indent-them", lines.name());
        }
        collect(List.of(), lines);
    }

    private void collect(List<String> parent, Settings lines) {
        ConfigErrors faults = new ConfigErrors();
        lines.entries().forEach((name, value) -> faults.check(() -> collect(parent, name, value)));
        faults.throwIfAny();
    }

    private void collect(List<String> parent, String name, Settings value) {
        List<String> path =
                Stream.concat(parent.stream(), Stream.of(name.split("\\.", -1))).toList();
        if (name.contains("。") || name.contains("．")) {
            throw value.error("step.chinese-full-stop-name");
        }
        if (path.contains("")) {
            throw value.error("step.dot-no-name-beside");
        }
        if (value.isMapping() && !value.entries().isEmpty()) {
            collect(path, value);
            return;
        }
        if (!value.isMapping() && !value.isList() && value.source().isEmpty() && value.literal() == null) {
            throw value.error("step.no-value-expression-written");
        }
        for (Assignment earlier : assignments) {
            if (earlier.overlaps(path)) {
                int line = earlier.setting().location().line();
                throw value.error("step.would-overwrite-line-keep", line);
            }
        }
        assignments.add(Assignment.of(path, Template.compileNesting(value, allowedNames), value));
    }

    @Override
    public Stream<MapStepDefinition> mappings() {
        return Stream.of(new MapStepDefinition(location, Optional.empty(), lines().toList(), allowedNames))
                .filter(any -> kind == Kind.MAP);
    }

    Stream<MapStepDefinition.Line> lines() {
        return assignments.stream()
                .map(line -> new MapStepDefinition.Line(String.join(".", line.path()), line.setting()));
    }

    @Override
    public List<StepRecord> apply(List<StepRecord> pieces, LookupCache lookups) {
        for (StepRecord piece : pieces) {
            lookups.mappingListener().accept(location, piece);
            if (kind == Kind.MAP) {
                piece.keepAsSource();
            }
            piece.attempt(() -> piece.become(assign(piece.scope())));
            if (!piece.isLive()) {
                piece.become(outline(piece.scope(), piece.failedFields()));
            }
        }
        return pieces;
    }

    private Row assign(EvaluationScope scope) {
        Row result = Row.of(kind == Kind.SET ? scope.row().fields() : Map.of());
        for (Assignment assignment : assignments) {
            assignment.refuseSlip(scope.row());
            List<String> path = assignment.path();
            scope.usage().ifKnown(visible(scope, result), path, assignment.value(), value -> result.put(path, value));
        }
        return result;
    }

    private EvaluationScope visible(EvaluationScope scope, Row result) {
        return kind == Kind.SET ? scope.with(Row.of(result.fields())) : scope;
    }

    /** @param failedFields the top-level fields whose true values are not known; it is brought up to date */
    private Row outline(EvaluationScope scope, Set<String> failedFields) {
        Row result = Row.of(kind == Kind.SET ? scope.row().fields() : Map.of());
        Set<String> unreadable = kind == Kind.SET ? failedFields : Set.copyOf(failedFields);
        if (kind == Kind.MAP) {
            failedFields.clear();
        }
        for (Assignment assignment : assignments) {
            Object value = null;
            try {
                if (assignment.value().readsAnyOf(unreadable)) {
                    failedFields.add(assignment.path().get(0));
                } else {
                    value = assignment.value().evaluate(visible(scope, result));
                }
            } catch (RecordException e) {
                failedFields.add(assignment.path().get(0));
            }
            result.put(assignment.path(), value);
        }
        return result;
    }

    /** Whether a line gives this dotted name, something inside it, or an object that may hold it. */
    boolean mayGive(String name) {
        List<String> path = List.of(name.split("\\.", -1));
        return assignments.stream().anyMatch(assignment -> assignment.overlaps(path));
    }

    Kind kind() {
        return kind;
    }

    @Override
    public Stream<Template> templates() {
        return assignments.stream().map(Assignment::value);
    }
}
