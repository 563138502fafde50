package io.bactrian.app.console.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GuessLimiterTest {
    private Instant now = Instant.EPOCH;
    private final GuessLimiter limiter = new GuessLimiter(() -> now);

    @Test
    void theWaitDoublesAfterFiveGuessesUpToAQuarterOfAnHour() {
        List<Long> waits = new ArrayList<>();
        for (int guess = 0; guess < 14; guess++) {
            limiter.failed("li", "guess " + guess);
            waits.add(limiter.waitOf("li").toSeconds());
            now = now.plus(limiter.waitOf("li"));
        }
        assertThat(waits).containsExactly(0L, 0L, 0L, 0L, 5L, 10L, 20L, 40L, 80L, 160L, 320L, 640L, 900L, 900L);
        assertThat(limiter.waitOf("wang")).isZero();
    }

    @Test
    void oneOldTokenThatComesAgainAndAgainLocksNobodyOut() {
        IntStream.range(0, 100).forEach(call -> limiter.failed("a monitor", "old token"));
        assertThat(limiter.waitOf("a monitor")).isZero();
    }
}
