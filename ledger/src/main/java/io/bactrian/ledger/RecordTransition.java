package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.time.Instant;
import java.util.Optional;

/** Everything that can happen to a record in a run. {@link #applyTo} is pure, and the only way in which its state changes. */
public sealed interface RecordTransition {
    RecordState applyTo(RecordState state);

    /** A run has it, and has yet to settle it. What the target holds keeps the steps that made it. */
    record Read(long run, long readIn, String sourceDigest, Optional<String> version, MappingDigests steps)
            implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            Optional<String> latest = version.or(() -> state.lastRead().flatMap(RecordLastRead::version));
            RecordState read = state.with(new RecordLastRead(run, readIn, sourceDigest, latest, RecordStatus.PENDING));
            return state.targetState().inTarget() ? read : read.with(steps);
        }
    }

    /** A run has read a version that is older than the known one. */
    record ReadOlder(long run) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            RecordLastRead last = state.lastRead().orElseThrow();
            return state.with(new RecordLastRead(
                    run, last.readIn(), last.sourceDigest(), last.version(), RecordStatus.UNCHANGED));
        }
    }

    record Settled(RecordStatus outcome) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            RecordLastRead last = state.lastRead().orElseThrow();
            return state.with(
                    new RecordLastRead(last.run(), last.readIn(), last.sourceDigest(), last.version(), outcome));
        }
    }

    /** What the target holds agrees with these steps. */
    record StepsApplied(MappingDigests steps) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(steps);
        }
    }

    /** The steps have given it a key. Where keys are exclusive, one that is in the target keeps the key that it has there. */
    record Keyed(TargetKey key, boolean exclusive) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            boolean hasKeyInTarget =
                    state.targetState().inTarget() && !state.targetKey().equals(TargetKey.UNKNOWN);
            return exclusive && hasKeyInTarget ? state : state.with(key);
        }
    }

    /** A person has let it move to another key. */
    record Rekeyed(TargetKey key) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(key).with(state.targetState().unfinished());
        }
    }

    /** It is the record that was known under another source key. */
    record Inherited(RecordState older) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(older.targetState()).withSnapshot(older.snapshot());
        }
    }

    /** Another record has taken its key in the target. */
    record KeyLost() implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().withoutKey());
        }
    }

    /** The intent to write, or a write with no answer. */
    record MaybeWritten(String digest, Instant settlesAt) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().inDoubt(digest, settlesAt));
        }
    }

    /** A restored ledger cannot tell whether this version was sent, by steps that did not filter it. */
    record FilteredAfterRestore(String sourceDigest) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            TargetState known = state.targetState();
            return state.with(new TargetState(
                    known.inTarget(), Optional.of(TargetState.MAYBE_SENT + sourceDigest), known.doubt()));
        }
    }

    /** The call has ended, so its outcome replaces the intent. */
    record CallEnded(RecordState beforeIntent) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(beforeIntent.targetState()).with(beforeIntent.mappedWith());
        }
    }

    record Written(String digest) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().accepted(digest));
        }
    }

    /** Such as saved and not audited. */
    record PartlyWritten() implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().unfinished());
        }
    }

    record Deleted() implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().found().withoutKey());
        }
    }

    /** A look-up has found it in the target. */
    record Found() implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().found());
        }
    }

    /** Whoever made a write in doubt has stopped, so it lands by this time or never. */
    record DoubtLimited(Instant settlesBy) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.targetState().doubt().isEmpty()
                    ? state
                    : state.with(state.targetState().settlingBy(settlesBy));
        }
    }

    /** By a look-up, or by a person. */
    record DoubtCleared() implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.with(state.targetState().withoutDoubt());
        }
    }

    record SnapshotTaken(Optional<String> json) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.withSnapshot(json);
        }
    }

    /** For the next target. */
    record ResultKept(String json) implements RecordTransition {
        @Override
        public RecordState applyTo(RecordState state) {
            return state.withResult(json);
        }
    }
}
