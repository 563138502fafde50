package io.bactrian.routes.lookup;

import static java.util.Objects.requireNonNull;

import io.bactrian.ledger.DiskLookupIndex;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A run's index of some rows by the matched names. It is built in one pass, when it is first asked. */
final class LookupRowIndex {
    private final LookupSource.Question question;
    private final Consumer<Consumer<Row>> rows;
    private @Nullable DiskLookupIndex index;
    private boolean hasRows;

    /** @param rows goes through all of them */
    LookupRowIndex(LookupSource.Question question, Consumer<Consumer<Row>> rows) {
        this.question = question;
        this.rows = rows;
    }

    synchronized List<Row> get(List<String> key) {
        if (index == null) {
            index = build();
        }
        return index.get(RecordKeys.join(key)).stream()
                .map(json -> Row.of((Map<?, ?>) requireNonNull(Json.reread(json))))
                .toList();
    }

    synchronized boolean isEmpty() {
        return index != null && !hasRows;
    }

    private DiskLookupIndex build() {
        DiskLookupIndex built = new DiskLookupIndex();
        try {
            hasRows = false;
            rows.accept(row -> {
                hasRows = true;
                built.put(RecordKeys.join(question.keyOf(row)), Json.keep(question.wanted(row)));
            });
            return built;
        } catch (RuntimeException e) {
            built.close();
            throw e;
        }
    }

    synchronized void release() {
        if (index != null) {
            index.close();
        }
        index = null;
    }
}
