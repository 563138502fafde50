package io.bactrian.app.console.web;

import io.bactrian.transforms.data.Digests;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/** Slows the guessing of passwords. After five wrong ones for a name, each try must wait twice as long as the last. */
final class GuessLimiter {
    private static final int FREE_TRIES = 5;
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(15);
    private static final Duration REMEMBERED = Duration.ofDays(1);

    /** @param guess a digest of the last one */
    private record Failures(int count, String guess, Instant last) {
        Instant nextTry() {
            return count < FREE_TRIES
                    ? last
                    : last.plus(
                            ObjectUtils.min(Duration.ofSeconds(5L << Math.min(count - FREE_TRIES, 10)), LONGEST_WAIT));
        }
    }

    private final Map<String, Failures> failures = new HashMap<>();
    private final InstantSource clock;

    GuessLimiter(InstantSource clock) {
        this.clock = clock;
    }

    /** Zero if a try is allowed now. */
    synchronized Duration waitOf(String name) {
        Instant now = clock.instant();
        return Optional.ofNullable(failures.get(name))
                .map(Failures::nextTry)
                .filter(now::isBefore)
                .map(next -> Duration.between(now, next))
                .orElse(Duration.ZERO);
    }

    /** The same wrong value again is no guess: a monitor with an old token must not lock people out. */
    synchronized void failed(String name, String guess) {
        Instant now = clock.instant();
        failures.values().removeIf(old -> old.last.plus(REMEMBERED).isBefore(now));
        failures.merge(
                name,
                new Failures(1, Digests.sha256(guess), now),
                (old, next) -> old.guess.equals(next.guess) ? old : new Failures(old.count + 1, next.guess, now));
    }

    synchronized void succeeded(String name) {
        failures.remove(name);
    }
}
