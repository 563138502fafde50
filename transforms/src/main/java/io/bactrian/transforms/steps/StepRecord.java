package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.expression.EvaluationScope;
import io.bactrian.transforms.expression.FieldUsage;
import io.bactrian.transforms.message.Message;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A record, or a part of one, on its way through the steps. One that is dropped or has failed goes on in outline, with
 * null wherever a value cannot be had, so that it can still be known by its key or its group.
 */
public final class StepRecord {
    private final int origin;
    private final Set<String> failedFields = new HashSet<>();
    private EvaluationScope scope;
    private List<Map<String, @Nullable Object>> sources;
    private @Nullable Message dropReason;
    private @Nullable Message failure;

    StepRecord(int origin, EvaluationScope scope) {
        this.origin = origin;
        this.scope = scope;
        this.sources = MappedFields.sourcesOf(scope.row().fields());
    }

    /** An element of one of its lists, which sees this piece as {@code parent}. */
    StepRecord child(int childOrigin, @Nullable Object element) {
        Map<String, @Nullable Object> variables = new HashMap<>(scope.variables());
        variables.put(AllowedNames.PARENT, row().fields());
        Row row = Row.of(element instanceof Map<?, ?> fields ? fields : Collections.singletonMap("value", element));
        StepRecord child = new StepRecord(childOrigin, new EvaluationScope(row, variables, scope.usage()));
        child.failure = failure;
        child.sources = MappedFields.sourcesOf(element);
        return child;
    }

    /** A child that takes this piece's place. */
    StepRecord part(@Nullable Object element) {
        StepRecord part = child(origin, element);
        part.sources = Stream.of(sources, List.of(row().fields()), part.sources)
                .flatMap(List::stream)
                .toList();
        return part;
    }

    /** Before a map replaces its fields. */
    void keepAsSource() {
        sources = sources.isEmpty()
                ? List.of(row().fields())
                : Stream.concat(sources.stream(), Stream.of(row().fields())).toList();
    }

    MappedFields fieldsWithSources() {
        return new MappedFields(row().fields(), sources);
    }

    /** For steps that go on after it has been stored. See {@link MappedFields#restored}. */
    public Row rowWithSources() {
        return MappedFields.stored(fieldsWithSources());
    }

    int origin() {
        return origin;
    }

    public Row row() {
        return scope.row();
    }

    public boolean isLive() {
        return dropReason == null && failure == null;
    }

    public Optional<Message> failure() {
        return Optional.ofNullable(failure);
    }

    public EvaluationScope scope() {
        return scope;
    }

    /** The top-level fields whose true values are not known. */
    Set<String> failedFields() {
        return failedFields;
    }

    void become(Row row) {
        scope = scope.with(row);
    }

    /** Present if a step has dropped it. */
    public Optional<Message> dropReason() {
        return Optional.ofNullable(dropReason);
    }

    void drop(Message reason) {
        dropReason = reason;
        stopCountingUsage();
    }

    void fail(Message reason) {
        if (isLive()) {
            failure = reason;
            stopCountingUsage();
        }
    }

    private void stopCountingUsage() {
        scope = new EvaluationScope(scope.row(), scope.variables(), new FieldUsage());
    }

    /** Does something to a live piece, which fails if that cannot be done. */
    void attempt(Runnable work) {
        try {
            if (isLive()) {
                work.run();
            }
        } catch (RecordException e) {
            fail(e.reason());
        }
    }
}
