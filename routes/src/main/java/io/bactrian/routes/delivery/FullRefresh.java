package io.bactrian.routes.delivery;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Replacing;
import io.bactrian.ledger.Staging;
import io.bactrian.ledger.State;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.stream.StreamSupport;

/** Ends a run that replaces its target: all the staged records go in at once, unless it holds just those already. */
public final class FullRefresh {
    private FullRefresh() {}

    /** @param desk of what is sent */
    public static void finish(Desk whole, Desk desk, List<Mapper> mappers) {
        Replacing replacement = (Replacing) desk.session();
        mappers.forEach(mapper -> mapper.refuseToClear(replacement::hasValuesIn));
        Staging staging = desk.log().staging();
        if (whole.log().counts().dead() > 0 && desk.log().counts().pending() == 0) {
            throw new FatalFailure(Message.of("delivery.every-record-dead-letter"));
        }
        long rows = desk.log().counts().pending();
        OptionalLong before = replacement.countRows();
        if (isHeld(whole, before.orElse(0), rows)) {
            whole.log().staging().hold(before.orElse(0) - rows);
            return;
        }
        String digest = "";
        for (List<String> page : staging.pages()) {
            digest = Digests.fingerprint(digest + page);
        }
        boolean same = staging.contentDigest().equals(Optional.of(digest))
                && before.orElse(rows) == rows
                && !desk.has(Licence.RESEND);
        if (!same) {
            staging.beginReplacing();
            replacement.replaceWith(() -> StreamSupport.stream(staging.pages().spliterator(), false)
                    .map(page -> page.stream().map(Row::fromJson).toList())
                    .iterator());
        }
        State state = same ? State.UNCHANGED : State.DELIVERED;
        staging.replaced(digest, state);
        if (desk.scenario().isParts()) {
            whole.log().staging().replaced(digest, state);
        }
    }

    /** A confirmation covers the loss that was shown, and no greater one. */
    private static boolean isHeld(Desk desk, long before, long after) {
        OptionalInt limit = desk.scenario().outputs().get(0).brake();
        long lost = before - after;
        boolean confirmed =
                desk.has(Licence.CONFIRM) && lost <= desk.log().staging().heldRows();
        return limit.isPresent() && lost > 0 && !confirmed && (after == 0 || (lost > after && lost > limit.getAsInt()));
    }
}
