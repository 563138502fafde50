package io.bactrian.app.importer;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a scenario together in Qeasy's order: fetch, flatten, filter, merge, map, write. */
final class JobTranslator {
    private final QeasyMetadata target;
    private final ImportProblems notes;
    private final List<Object> steps = new ArrayList<>();
    private QeasyPathResolver columns;
    private boolean grouped;

    private JobTranslator(QeasyMetadata target, QeasyPathResolver columns, ImportProblems notes) {
        this.target = target;
        this.columns = columns;
        this.notes = notes;
    }

    static Map<String, Object> translate(QeasyMetadata source, QeasyMetadata target, ImportProblems notes) {
        SourceTranslator reading = new SourceTranslator(source, notes);
        List<String> flat = QeasyMetadata.names(source.get("beatFlat"));
        if (flat.size() > 1 || !flat.stream().allMatch(QeasyPathResolver.NAME.asMatchPredicate())) {
            notes.refuse("qeasy.source-beatflat-only-one", flat);
        }
        Optional<FlatteningTranslator> flattening = flat.stream().findFirst().map(FlatteningTranslator::new);
        JobTranslator job =
                new JobTranslator(target, flattening.isPresent() ? flattening.get() : reading::column, notes);
        job.filter(source);
        job.merge();
        TargetTranslator writing =
                TargetTranslator.of(target, new QeasyFieldScope(notes, QeasyVariables.STEPS, job.columns));
        job.steps.addAll(writing.steps());
        flattening.ifPresent(split -> job.steps.addAll(0, split.steps()));

        notes.warn("qeasy.metadata-no-schedule-credentials");
        if (source.get("idCheck").asBoolean(true)) {
            notes.warn("qeasy.idcheck-row-read-again");
        }
        Map<String, Object> scenario = YamlWriter.mapping("source", reading.settings());
        if (job.grouped && reading.windowed()) {
            scenario.put("window", Map.of("align", "day"));
            notes.warn("qeasy.window-align-day-added");
        }
        scenario.put("steps", job.steps);
        scenario.put("target", writing.settings());
        List<String> untranslated = notes.untranslated();
        if (!untranslated.isEmpty()) {
            scenario.put("untranslated", untranslated);
        }
        return scenario;
    }

    private void filter(QeasyMetadata source) {
        if (QeasyMetadata.given(source.get("condition_bk"))) {
            notes.warn("qeasy.condition-bk-taken-spare", source.get("condition_bk"));
        }
        JsonNode condition = source.get("condition");
        if (QeasyMetadata.given(condition)) {
            ConditionTranslator conditions =
                    new ConditionTranslator(new QeasyFieldScope(notes, QeasyVariables.STEPS, columns), mappedLists());
            notes.attempt(Message.text("condition " + condition), () -> steps.addAll(conditions.steps(condition)));
        }
    }

    private void merge() {
        JsonNode operation = target.get("operation");
        if (operation.path("method").asText().equals("merge")) {
            Message part = Message.text("operation " + operation);
            notes.attempt(part, () -> add(GroupingTranslator.merge(operation, columns, notes)));
        }
        JsonNode rule = target.get("groupCalculate");
        if (QeasyMetadata.given(rule)) {
            Message part = Message.text("groupCalculate " + rule);
            notes.attempt(part, () -> add(GroupingTranslator.calculate(rule, mappedLists(), columns, notes)));
        }
    }

    private void add(GroupingTranslator merging) {
        if (grouped) {
            throw new UntranslatableException("qeasy.rows-merged-already");
        }
        grouped = true;
        steps.addAll(merging.steps());
        columns = merging.columns();
    }

    /** Only the target's array fields show which of a row's fields are lists. */
    private Set<String> mappedLists() {
        return target.fields().stream()
                .flatMap(JobTranslator::withDescendants)
                .filter(field -> field.type().equals("array") && !field.value().isEmpty())
                .map(QeasyField::value)
                .collect(Collectors.toSet());
    }

    private static Stream<QeasyField> withDescendants(QeasyField field) {
        return Stream.concat(Stream.of(field), field.children().stream().flatMap(JobTranslator::withDescendants));
    }
}
