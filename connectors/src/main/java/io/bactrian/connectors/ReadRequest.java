package io.bactrian.connectors;

import io.bactrian.transforms.expression.AllowedNames;
import java.time.Instant;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a run asks of its source.
 *
 * @param limit the most rows that will be used, for a source that would otherwise fetch them all at once
 */
public record ReadRequest(Window window, Instant scheduled, long limit) {
    /** The values of {@link AllowedNames#ofRequest}, to which a source may add its own. */
    public Map<String, @Nullable Object> variables(ZoneId zone) {
        return new HashMap<>(Map.of(
                AllowedNames.WINDOW_START, window.start().atZone(zone),
                AllowedNames.WINDOW_END, window.end().atZone(zone),
                AllowedNames.RUN_SCHEDULED, scheduled.atZone(zone)));
    }
}
