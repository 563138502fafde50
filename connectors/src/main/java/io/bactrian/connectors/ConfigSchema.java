package io.bactrian.connectors;

import io.bactrian.transforms.settings.SettingsSchema;
import io.bactrian.transforms.steps.LookupSource;
import java.util.List;

/** The settings of a connector's connections, sources, targets and look-ups. A list is empty if it has no such thing. */
public record ConfigSchema(
        List<SettingsSchema> connections,
        List<SettingsSchema> sources,
        List<SettingsSchema> targets,
        List<SettingsSchema> lookups) {
    public static final SettingsSchema CONNECTION = SettingsSchema.of("type", "timeout", "settle", "rate", "timezone");
    public static final SettingsSchema SOURCE =
            SettingsSchema.of("connection", "key", "version").choice("repeats", "last");
    public static final SettingsSchema PUSHED_SOURCE =
            SettingsSchema.of("key", "version").choice("absent", "keep", "clear");
    public static final SettingsSchema DIRECT_TARGET =
            SettingsSchema.of("steps", "brake").choice("withdraw", "report", "forbid", "delete");
    public static final SettingsSchema TARGET = SettingsSchema.of("connection").plus(DIRECT_TARGET);
    public static final SettingsSchema LOOKUP = LookupSource.SETTINGS.needs("connection");
}
