package io.bactrian.routes.read;

import io.bactrian.transforms.data.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What is left of the last page. One that is very long goes through delivery in pieces. */
final class PageBuffer {
    /** A piece ends once its records' JSON is this long. */
    static final int MOST_CHARACTERS = 2 << 20;

    /** Small records take far more memory than their JSON. */
    static final int MOST_READY = 10_000;

    private List<SourceRecord> page = List.of();
    private int taken;

    void begin(List<SourceRecord> inputs) {
        page = inputs;
        taken = 0;
    }

    boolean isEmpty() {
        return taken == page.size();
    }

    List<SourceRecord> take(long most, Predicate<Row> leftOut) {
        List<SourceRecord> piece = new ArrayList<>();
        long characters = 0;
        while (!isEmpty() && piece.size() < most && characters < MOST_CHARACTERS) {
            SourceRecord input = page.get(taken++);
            if (!leftOut.test(input.source())) {
                piece.add(input);
                characters += input.json().length();
            }
        }
        if (isEmpty()) {
            // The reply is let go before the next is read.
            begin(List.of());
        }
        return piece;
    }
}
