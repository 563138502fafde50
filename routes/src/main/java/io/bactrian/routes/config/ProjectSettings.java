package io.bactrian.routes.config;

import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What bactrian.yaml says. Its connections are not yet opened. */
record ProjectSettings(
        Language language,
        ZoneId zone,
        List<Settings> alerts,
        Optional<Settings> queue,
        Duration retention,
        Optional<LocalTime> summary,
        Optional<BackupRule> backups,
        RetryPolicy retry,
        Map<String, Settings> connections) {
    private static final Duration DEFAULT_RETENTION = Duration.ofDays(180);

    static final SettingsSchema SETTINGS = SettingsSchema.of(
                    "timezone",
                    "language",
                    "state",
                    "stateSchema",
                    "alerts",
                    "queue",
                    "retention",
                    "summary",
                    "backups",
                    "connections")
            .nested("retry", RetryPolicy.SETTINGS);

    /** A setting that has a fault takes a placeholder, so that the rest can still be checked. */
    static ProjectSettings read(Settings settings, ProjectFolder folder, ConfigErrors faults) {
        faults.check(() -> SETTINGS.check(settings));
        faults.ruleOutTheirLines();
        return new ProjectSettings(
                given(settings, "language", ProjectSettings::language, faults).orElse(Language.ENGLISH),
                faults.attempt(() -> zone(settings)).orElse(ZoneOffset.UTC),
                given(settings, "alerts", Settings::items, faults).orElse(List.of()),
                settings.find("queue"),
                given(settings, "retention", span -> span.duration(Duration.ofDays(1)), faults)
                        .orElse(DEFAULT_RETENTION),
                given(settings, "summary", at -> summaryTime(at, settings), faults),
                faults.attempt(() -> BackupRule.of(settings.find("backups"), folder))
                        .flatMap(rule -> rule),
                given(settings, "retry", RetryPolicy::of, faults).orElse(RetryPolicy.DEFAULT),
                settings.find("connections").map(Settings::entries).orElse(Map.of()));
    }

    private static <T> Optional<T> given(
            Settings settings, String key, Function<Settings, T> reader, ConfigErrors faults) {
        return settings.find(key).flatMap(value -> faults.attempt(() -> reader.apply(value)));
    }

    private static Language language(Settings given) {
        return Language.find(given.text()).orElseThrow(() -> given.error("project.must-en-zh-cn"));
    }

    private static ZoneId zone(Settings settings) {
        return ConnectionTimeZone.zoneOf(
                settings.find("timezone").orElseThrow(() -> settings.error("project.needs-zone-times-timezone")));
    }

    private static LocalTime summaryTime(Settings at, Settings all) {
        if (all.items("alerts").isEmpty()) {
            throw at.error("project.summary-needs-alerts");
        }
        return ScheduleParser.timeOfDay(at);
    }
}
