package io.bactrian.connectors;

import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.Optional;

/** Settings that many targets have. */
public final class CommonTargetSettings {
    private CommonTargetSettings() {}

    /** None if there is no {@code key}. */
    public static List<String> keyFields(Settings target) {
        Optional<Settings> key = target.find("key");
        List<String> fields = target.items("key").stream().map(Settings::source).toList();
        if (key.isPresent()
                && (fields.isEmpty() || fields.stream().anyMatch(field -> field.isBlank() || field.contains("${")))) {
            throw key.get().error("connector.must-bare-name-mapped");
        }
        return fields;
    }

    /** One of report, forbid and delete. */
    public static String withdraw(Settings target) {
        return target.find("withdraw")
                .map(given -> given.oneOf("report", "forbid", "delete"))
                .orElse("report");
    }

    /** Of a target that cannot look a record up. */
    public static TargetSpec.Recovery recovery(boolean idempotent) {
        return idempotent ? TargetSpec.Recovery.REPEAT : TargetSpec.Recovery.NONE;
    }
}
