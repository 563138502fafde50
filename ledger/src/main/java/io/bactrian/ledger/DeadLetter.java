package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A source record that could not be delivered. A source key has at most one that is open.
 *
 * @param source the record as last read, in JSON
 * @param readIn the run that read it
 * @param held whether it may be in the target already, so that only a person may send it again
 * @param retry when a run will replay it by itself
 */
public record DeadLetter(
        long id,
        String scenario,
        String key,
        String targetKey,
        String source,
        long readIn,
        Message reason,
        boolean held,
        Retry retry,
        Instant parkedAt,
        Optional<Closing> closedAs) {
    /** What people know the record by. A source key is often an inner id. */
    public String number() {
        return targetKey.isEmpty() ? BusinessNumbers.first(source, key) : targetKey;
    }

    public boolean isBraked() {
        return isBraked(reason);
    }

    /** Whether it stands for a delete or a forbid which the brake holds. */
    static boolean isBraked(Message reason) {
        return reason.has("brake.");
    }

    public enum Closing {
        DELIVERED,
        /** A later read or a replay found nothing left to send. */
        SUPERSEDED,
        DISCARDED
    }

    /** @param at absent once the replays are used up */
    public record Retry(int replays, Optional<Instant> at) {
        private static final List<Duration> WAITS =
                List.of(Duration.ofMinutes(10), Duration.ofHours(1), Duration.ofHours(6), Duration.ofDays(1));

        public static final Retry NEVER = new Retry(0, Optional.empty());

        public static Retry first(Instant now) {
            return after(0, now);
        }

        /** For a record that waits for something in the target: with the next run, and then each hour for as long as it takes. */
        public static Retry whileWaiting(boolean wasReplayed, Instant now) {
            return new Retry(0, Optional.of(wasReplayed ? now.plus(Duration.ofHours(1)) : now.plusMillis(1)));
        }

        /** A replay by hand before the time uses none of them up. */
        public Retry failedAt(Instant now) {
            return at.filter(due -> !due.isAfter(now)).isPresent() ? after(replays + 1, now) : this;
        }

        private static Retry after(int replays, Instant now) {
            return new Retry(replays, WAITS.stream().skip(replays).findFirst().map(now::plus));
        }
    }
}
