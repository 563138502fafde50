package io.bactrian.routes;

import io.bactrian.connectors.Window;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.read.SourceRecord;
import java.time.Instant;
import java.util.Iterator;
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

    /**
     * Records that have been read already, as by a recheck. It touches no others.
     *
     * @param span where the source has them, if that is known
     * @param parts of these records, those that are sent even if they are unchanged
     * @param lastRun a record that a later run has read is left out, since that read may be newer
     */
    record Given(
            RunSummary.Kind kind,
            Iterator<SourceRecord> records,
            Optional<Window> span,
            long lastRun,
            Set<String> parts,
            Set<RunOption> options)
            implements RunRequest {}

    /** Only the dead letters whose time has come. */
    record DueLetters() implements RunRequest {}

    /** @param ids none for all of the scenario's dead letters that are not held */
    record Replay(Set<Long> ids, Set<RunOption> options) implements RunRequest {}

    /** Whether it sends records that the source has not changed, as a person asks after an edit. */
    default boolean goesBack() {
        return this instanceof Pull pull
                ? pull.isBackfill() || pull.relocation != Relocation.REFUSE || pull.options.contains(RunOption.RESEND)
                : this instanceof Replay;
    }

    default Set<RunOption> options() {
        return Set.of();
    }
}
