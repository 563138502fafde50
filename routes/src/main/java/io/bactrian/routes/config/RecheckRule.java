package io.bactrian.routes.config;

import io.bactrian.connectors.Window;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;

/**
 * A scenario's {@code recheck}.
 *
 * @param automatic whether it runs by itself
 */
public record RecheckRule(boolean automatic, int days, LocalTime at) {
    private static final SettingsSchema SETTINGS = SettingsSchema.of("days", "at");
    private static final RecheckRule STANDARD = new RecheckRule(true, 3, LocalTime.of(3, 0));

    static RecheckRule of(Optional<Settings> setting) {
        if (setting.isEmpty()) {
            return STANDARD;
        }
        Settings given = setting.get();
        if (!given.isMapping()) {
            return new RecheckRule(given.flag(), STANDARD.days, STANDARD.at);
        }
        SETTINGS.check(given);
        return new RecheckRule(
                true,
                given.integer("days", 1, 366, STANDARD.days),
                given.find("at").map(ScheduleParser::timeOfDay).orElse(STANDARD.at));
    }

    /** The last time of day for a recheck that has come. */
    public Instant lastTime(Instant now, ZoneId zone) {
        ZonedDateTime today = now.atZone(zone).with(at);
        return (today.toInstant().isAfter(now) ? today.minusDays(1) : today).toInstant();
    }

    /** The last days before a time. Empty if the scenario begins later. */
    public Window lastDays(TimeWindowRule window, Instant end) {
        Instant start = ObjectUtils.max(window.from(), end.minus(Duration.ofDays(days)));
        return new Window(start, ObjectUtils.max(start, end));
    }
}
