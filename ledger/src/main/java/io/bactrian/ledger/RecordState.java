package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.util.Optional;

/**
 * All that the ledger keeps of one record in one target. Only a {@link RecordEvent} makes a new one of it.
 *
 * @param sighting absent if it has never been read
 * @param handover what the next target is given once this one has accepted it, in JSON
 * @param copy what was read, sent and answered, in JSON
 */
public record RecordState(
        TargetKey targetKey,
        Holding holding,
        Optional<LastRead> sighting,
        Optional<String> handover,
        Optional<String> copy,
        MappedWith mappedWith) {
    static final RecordState NEW = new RecordState(
            TargetKey.UNKNOWN, Holding.NONE, Optional.empty(), Optional.empty(), Optional.empty(), MappedWith.NOTHING);

    RecordState with(TargetKey key) {
        return new RecordState(key, holding, sighting, handover, copy, mappedWith);
    }

    RecordState with(Holding next) {
        return new RecordState(targetKey, next, sighting, handover, copy, mappedWith);
    }

    RecordState with(LastRead read) {
        return new RecordState(targetKey, holding, Optional.of(read), handover, copy, mappedWith);
    }

    RecordState with(MappedWith steps) {
        return new RecordState(targetKey, holding, sighting, handover, copy, steps);
    }

    RecordState withSnapshot(Optional<String> json) {
        return new RecordState(targetKey, holding, sighting, handover, json, mappedWith);
    }

    RecordState withResult(String json) {
        return new RecordState(targetKey, holding, sighting, Optional.of(json), copy, mappedWith);
    }
}
