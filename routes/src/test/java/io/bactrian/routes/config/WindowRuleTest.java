package io.bactrian.routes.config;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.connectors.Window;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowRuleTest {
    private static final ZoneId BERLIN = ZoneId.of("Europe/Berlin");
    private static final Instant CLOCKS_GO_BACK = Instant.parse("2026-10-25T01:00:00Z");

    private static TimeWindowRule rule(Duration slice, boolean wholeDays) {
        return new TimeWindowRule(
                Instant.EPOCH, Duration.ofMinutes(5), Optional.of(slice), wholeDays, Duration.ZERO, BERLIN);
    }

    private static List<Window> slices(TimeWindowRule rule, Instant start, Instant end) {
        List<Window> slices = new ArrayList<>();
        for (Optional<Window> rest = rule.span(start, end); rest.isPresent(); ) {
            Window slice = rule.firstSlice(rest.get());
            slices.add(slice);
            rest = rule.rest(rest.get(), slice);
        }
        return slices;
    }

    private static LocalDateTime wall(Instant time) {
        return LocalDateTime.ofInstant(time, BERLIN);
    }

    @Property(seed = "7", tries = 300)
    void anApiThatKeepsWallClockTimesLosesNoRowWhenTheClocksGoBack(
            @ForAll @IntRange(min = -9000, max = 9000) int start,
            @ForAll @IntRange(min = 60, max = 9000) int slice,
            @ForAll @IntRange(max = 9000) int rowAfterStart) {
        Instant from = CLOCKS_GO_BACK.plusSeconds(start);
        LocalDateTime row = wall(from.plusSeconds(rowAfterStart));

        assertThat(slices(rule(Duration.ofSeconds(slice), false), from, from.plusSeconds(20_000)))
                .allMatch(window -> wall(window.start()).isBefore(wall(window.end())))
                .anyMatch(window -> !row.isBefore(wall(window.start())) && row.isBefore(wall(window.end())));
    }

    @Test
    void wholeDaysFollowTheCalendar() {
        assertThat(slices(rule(Duration.ofDays(1), true), CLOCKS_GO_BACK, CLOCKS_GO_BACK.plus(Duration.ofDays(1))))
                .extracting(window -> wall(window.start()) + " " + wall(window.end()))
                .containsExactly("2026-10-25T00:00 2026-10-26T00:00", "2026-10-26T00:00 2026-10-27T00:00");
    }

    @ParameterizedTest
    @CsvSource({"false, 2", "true, 90000"})
    void halvingComesToAnEnd(boolean wholeDays, long shortestSeconds) {
        TimeWindowRule rule = rule(Duration.ofDays(7), wholeDays);
        Window window = rule.span(CLOCKS_GO_BACK.minus(Duration.ofDays(9)), CLOCKS_GO_BACK)
                .orElseThrow();
        for (Optional<Window> half = rule.firstHalf(window); half.isPresent(); half = rule.firstHalf(window)) {
            window = half.get();
        }

        assertThat(Duration.between(window.start(), window.end()))
                .isBetween(Duration.ofSeconds(1), Duration.ofSeconds(shortestSeconds));
    }
}
