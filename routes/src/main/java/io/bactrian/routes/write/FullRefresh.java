package io.bactrian.routes.write;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Replacing;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.StagingArea;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Row;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.StreamSupport;

/** Ends a run that replaces its target: all the staged records go in at once, unless it holds just those already. */
public final class FullRefresh {
    private FullRefresh() {}

    /** @param context of what is sent */
    public static void finish(TargetContext whole, TargetContext context, List<RecordMapper> mappers) {
        Replacing replacement = (Replacing) context.session();
        mappers.forEach(mapper -> mapper.refuseToClear(replacement::hasValuesIn));
        StagingArea staging = context.store().staging();
        if (whole.store().counts().dead() > 0 && context.store().counts().pending() == 0) {
            throw new FatalFailure("delivery.every-record-dead-letter");
        }
        long rows = context.store().counts().pending();
        OptionalLong before = replacement.countRows();
        if (isHeld(whole, before.orElse(0), rows)) {
            whole.store().staging().hold(before.orElse(0) - rows);
            return;
        }
        String digest = "";
        for (List<String> page : staging.pages()) {
            digest = Digests.fingerprint(digest + page);
        }
        boolean same = staging.contentDigest().equals(Optional.of(digest))
                && before.orElse(rows) == rows
                && !context.has(RunOption.RESEND);
        if (!same) {
            staging.beginReplacing();
            replacement.replaceWith(() -> StreamSupport.stream(staging.pages().spliterator(), false)
                    .map(page -> page.stream().map(Row::fromJson).toList())
                    .iterator());
        }
        RecordStatus state = same ? RecordStatus.UNCHANGED : RecordStatus.DELIVERED;
        staging.replaced(digest, state);
        if (context.scenario().isParts()) {
            whole.store().staging().replaced(digest, state);
        }
    }

    /** A confirmation covers the loss that was shown, and no greater one. */
    private static boolean isHeld(TargetContext context, long before, long after) {
        OptionalInt limit = context.scenario().outputs().get(0).brake();
        long lost = before - after;
        boolean confirmed = context.has(RunOption.CONFIRM)
                && lost <= context.store().staging().heldRows();
        return limit.isPresent() && lost > 0 && !confirmed && (after == 0 || (lost > after && lost > limit.getAsInt()));
    }
}
