package io.bactrian.routes.write;

import io.bactrian.transforms.data.Json;
import org.jspecify.annotations.Nullable;

/**
 * What a target's acceptance of a record gives the next target. It is stored, so that a replay can resume there.
 *
 * @param id differs with each acceptance
 * @param scheduled the tick of the run that was accepted, in epoch milliseconds; later targets keep to it, so that a
 *     mapped {@code run.scheduled} does not make an unchanged record look new
 */
record ResultForNextTarget(
        String id, long scheduled, @Nullable Object result) {
    static ResultForNextTarget fromJson(String json) {
        return Json.MAPPER.convertValue(Json.reread(json), ResultForNextTarget.class);
    }
}
