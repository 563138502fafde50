package io.bactrian.routes.delivery;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.transforms.data.Chunks;
import io.bactrian.transforms.data.TargetKey;
import java.time.Duration;
import java.util.List;

/** For a day after a record was created again, each run looks whether the first write has landed after all. */
public final class LateWrites {
    private static final Duration WATCH = Duration.ofDays(1);

    private LateWrites() {}

    public static void lookFor(Desk desk) {
        List<TargetKey> keys = desk.spec().has(TargetSpec.Feature.FINDS_DOUBLES)
                ? desk.log().resent().keys(desk.leg())
                : List.of();
        if (!keys.isEmpty()) {
            List<TargetKey> doubled = Chunks.of(keys, desk.spec().batchSize()).stream()
                    .flatMap(some -> ((Comparing) desk.session()).doubledAmong(some).stream())
                    .toList();
            desk.log().resent().found(desk.leg(), doubled, desk.now().minus(WATCH));
        }
    }
}
