package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.TimeZoneConverter;
import java.util.List;

/** Moves a record's times between a connection's zone and the project's. */
record TimeZoneStep(TimeZoneConverter shift) implements Step {
    @Override
    public List<StepRecord> apply(List<StepRecord> pieces, LookupCache lookups) {
        pieces.forEach(piece -> piece.become(shift.apply(piece.row())));
        return pieces;
    }
}
