package io.bactrian.routes.config;

import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.time.Duration;

/**
 * How often a call that fails for a passing reason is made.
 *
 * @param attempts the first included
 * @param delay before the second; it doubles after that
 */
public record RetryPolicy(int attempts, Duration delay) {
    static final SettingsSchema SETTINGS = SettingsSchema.of("attempts", "delay");

    /** A run fails rather than sleep for longer, and a later one carries on. */
    public static final Duration LONGEST_WAIT = Duration.ofMinutes(5);

    static final RetryPolicy DEFAULT = new RetryPolicy(5, Duration.ofSeconds(1));

    static RetryPolicy of(Settings settings) {
        SETTINGS.check(settings);
        Duration delay = settings.duration("delay", Duration.ZERO, DEFAULT.delay);
        if (delay.compareTo(LONGEST_WAIT) > 0) {
            throw settings.require("delay").error("project.must-most", Durations.print(LONGEST_WAIT));
        }
        return new RetryPolicy(settings.integer("attempts", 1, 100, DEFAULT.attempts), delay);
    }
}
