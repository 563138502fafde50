package io.bactrian.routes;

import java.time.Instant;
import java.util.Optional;
import java.util.Set;

/** What a run is asked to do. */
public sealed interface RunRequest {
    /** What to do if the scenario now points at another target than the one that it remembers. */
    enum Relocation {
        REFUSE,
        /** Forget what was sent, and start over. */
        FRESH,
        /** It is the same data at a new address. */
        MOVED
    }

    /** A read of the source, or of the inbox. With a span or a limit it is a backfill, which leaves the watermark alone. */
    record Pull(
            Optional<Instant> from,
            Optional<Instant> to,
            Optional<Long> limit,
            Set<RunOption> options,
            Relocation relocation)
            implements RunRequest {
        public static final Pull ORDINARY =
                new Pull(Optional.empty(), Optional.empty(), Optional.empty(), Set.of(), Relocation.REFUSE);

        boolean hasSpan() {
            return from.isPresent() || to.isPresent();
        }

        boolean isBackfill() {
            return hasSpan() || limit.isPresent();
        }
    }

    /** An ordinary run for a tick of the schedule. */
    record Tick(Instant due) implements RunRequest {}

    /** Only the dead letters whose time has come. */
    record DueLetters() implements RunRequest {}

    /** @param ids none for all of the scenario's dead letters that are not held */
    record Replay(Set<Long> ids, Set<RunOption> options) implements RunRequest {}

    /** The dead letters of one cause that are not held. */
    record ReplayCause(String cause) implements RunRequest {}

    default Set<RunOption> options() {
        return Set.of();
    }
}
