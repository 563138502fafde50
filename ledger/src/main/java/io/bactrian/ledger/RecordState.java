package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.util.Optional;

/**
 * All that the ledger keeps of one record in one target. Only a {@link RecordTransition} makes a new one of it.
 *
 * @param lastRead absent if it has never been read
 * @param targetResult what the next target is given once this one has accepted it, in JSON
 * @param snapshot what was read, sent and answered, in JSON
 */
public record RecordState(
        TargetKey targetKey,
        TargetState targetState,
        Optional<RecordLastRead> lastRead,
        Optional<String> targetResult,
        Optional<String> snapshot,
        MappingDigests mappedWith) {
    static final RecordState NEW = new RecordState(
            TargetKey.UNKNOWN,
            TargetState.NONE,
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            MappingDigests.NOTHING);

    RecordState with(TargetKey key) {
        return new RecordState(key, targetState, lastRead, targetResult, snapshot, mappedWith);
    }

    RecordState with(TargetState next) {
        return new RecordState(targetKey, next, lastRead, targetResult, snapshot, mappedWith);
    }

    RecordState with(RecordLastRead read) {
        return new RecordState(targetKey, targetState, Optional.of(read), targetResult, snapshot, mappedWith);
    }

    RecordState with(MappingDigests steps) {
        return new RecordState(targetKey, targetState, lastRead, targetResult, snapshot, steps);
    }

    RecordState withSnapshot(Optional<String> json) {
        return new RecordState(targetKey, targetState, lastRead, targetResult, json, mappedWith);
    }

    RecordState withResult(String json) {
        return new RecordState(targetKey, targetState, lastRead, Optional.of(json), snapshot, mappedWith);
    }
}
