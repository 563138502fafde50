package io.bactrian.routes.write;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.TargetKey;
import java.time.Duration;
import java.util.List;

/** For a day after a record was created again, each run looks whether the first write has landed after all. */
public final class LateWriteCheck {
    private static final Duration WATCH = Duration.ofDays(1);

    private LateWriteCheck() {}

    public static void lookFor(TargetContext context) {
        int target = context.targetIndex();
        List<TargetKey> keys = context.has(TargetSpec.Feature.FINDS_DOUBLES)
                ? context.store().resent().keys(target)
                : List.of();
        if (!keys.isEmpty()) {
            List<TargetKey> doubled = Batches.of(keys, context.spec().batchSize()).stream()
                    .flatMap(some -> ((Comparing) context.session()).doubledAmong(some).stream())
                    .toList();
            context.store().resent().found(target, doubled, context.now().minus(WATCH));
        }
    }
}
