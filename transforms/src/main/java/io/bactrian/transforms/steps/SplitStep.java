package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Map;

/** Makes a record of each element of a list. */
record SplitStep(ListSelector list) implements Step {
    @Override
    public List<StepRecord> apply(List<StepRecord> pieces, LookupCache lookups) {
        return pieces.stream().flatMap(piece -> parts(piece).stream()).toList();
    }

    private List<StepRecord> parts(StepRecord piece) {
        try {
            List<?> elements = piece.isLive() || piece.failure().isPresent() ? list.elements(piece.scope()) : List.of();
            if (!elements.isEmpty()) {
                return elements.stream().map(element -> piece.part(element)).toList();
            }
            if (piece.isLive()) {
                piece.drop(Message.of("step.nothing-to-split", list.name()));
            }
        } catch (RecordException e) {
            piece.fail(e.reason());
            // As a line with no fields, so that what its parent says still tells its group.
            return List.of(piece.part(Map.of()));
        }
        piece.become(Row.of(Map.of()));
        return List.of(piece);
    }
}
