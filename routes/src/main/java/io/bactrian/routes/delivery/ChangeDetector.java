package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Event;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.LastRead;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Compares each record with what the ledger says that the target holds: it is to be written, withdrawn, left alone or parked. */
final class ChangeDetector {
    private final Desk desk;
    private final WriteQueue queue;
    private final RecordCompleter completer;

    ChangeDetector(Desk desk, WriteQueue queue, RecordCompleter completer) {
        this.desk = desk;
        this.queue = queue;
        this.completer = completer;
    }

    void compare(List<Parcel> page) {
        Claims claims = new Claims(desk, page);
        Changes changes = new Changes();
        for (Parcel parcel : page) {
            // From here on this read stands for the record, in place of any that is waiting.
            queue.remove(parcel);
            if (!parcel.isRepeat()) {
                parcel.record()
                        .apply(new RecordEvent.DoubtLimited(desk.started().plus(desk.settle())));
            }
            parcel.record()
                    .apply(new RecordEvent.Keyed(
                            parcel.mapped().targetKey(), desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE));
            changes.save(parcel.record());
            decide(parcel, claims, changes);
        }
        if (desk.leg() == 0
                && desk.spec().concurrency() == 1
                && !desk.scenario().isParts()) {
            // As a rule the intent to write them follows at once, and the two can share a commit.
            desk.log().commitSoon(changes);
        } else {
            desk.log().commit(changes);
        }
    }

    private void decide(Parcel parcel, Claims claims, Changes changes) {
        TrackedRecord record = parcel.record();
        Optional<DeadLetter> held =
                parcel.whole().letter().filter(letter -> letter.held() && !desk.has(Licence.RELEASE_HELD));
        if (parcel.mapped().verdict() instanceof Mapped.Filtered) {
            drop(parcel, held.isPresent(), changes);
            return;
        }
        Optional<Rejection> objection = held.map(letter -> new Rejection(parcel, letter.reason(), true))
                .or(() -> unanswered(parcel))
                .or(() -> objection(parcel, claims).map(reason -> new Rejection(parcel, reason, false)));
        if (objection.isPresent()) {
            queue.reject(objection.get());
            return;
        }
        claims.take(record, parcel.mapped().targetKey(), changes);
        new RepeatedAppends(desk).skipIfOnlyRemapped(parcel);
        if (isUnchanged(parcel) && !desk.has(Licence.RESEND) && !desk.replaces()) {
            // The list has grown since this target accepted it. Where keys are shared, another record may have been the
            // one.
            if (record.state().handover().isEmpty() && desk.spec().keying() != TargetSpec.Keying.SHARED) {
                completer.keepResult(parcel, null);
            }
            completer.finish(parcel, State.UNCHANGED, changes);
        } else if (desk.has(Licence.AFTER_RESTORE) && !desk.replaces()) {
            sendWarily(parcel);
        } else {
            queue.add(parcel);
        }
    }

    /** What a backup says is trusted only where sending again could do harm. */
    private boolean isUnchanged(Parcel parcel) {
        String digest = Strings.CS.removeStart(parcel.content().digest(), Holding.WITHOUT_UNKNOWN);
        boolean repeatable = desk.spec().recovery() == TargetSpec.Recovery.REPEAT
                && desk.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        // Only an edit, such as ?? null, asks for a field that was left out to be cleared.
        boolean leavesOut = !digest.equals(parcel.content().digest())
                || parcel.record().mappedWith().hasStepsOf(parcel.mappedWith());
        return !parcel.changesKey()
                && parcel.record()
                        .holding()
                        .digest()
                        .map(held -> repeatable ? held : Strings.CS.removeStart(held, Holding.UNSURE))
                        .map(held -> leavesOut ? Strings.CS.removeStart(held, Holding.WITHOUT_UNKNOWN) : held)
                        .filter(digest::equals)
                        .isPresent();
    }

    /** As if it had been sent already, with no answer. An old call may also have been overtaken by calls that are forgotten. */
    private void sendWarily(Parcel parcel) {
        TrackedRecord record = parcel.record();
        boolean released = desk.has(Licence.RELEASE_HELD);
        if (!released && desk.spec().recovery() != TargetSpec.Recovery.REPEAT) {
            record.apply(new RecordEvent.MaybeWritten(parcel.content().digest(), desk.now()));
        }
        if (!released && (!desk.canRecover() || desk.scenario().isPushed())) {
            queue.reject(new Rejection(parcel, Message.of("delivery.unknown-may-been-sent"), true));
        } else {
            queue.add(parcel);
        }
    }

    /** A write that a crash left in doubt, in a target where it cannot be looked up. */
    private Optional<Rejection> unanswered(Parcel parcel) {
        TrackedRecord record = parcel.record();
        if (desk.canRecover() || record.holding().doubt().isEmpty()) {
            return Optional.empty();
        }
        if (desk.has(Licence.RELEASE_HELD)
                && parcel.whole().letter().filter(DeadLetter::held).isPresent()) {
            record.apply(new RecordEvent.DoubtCleared());
            return Optional.empty();
        }
        return Optional.of(Rejection.unknown(parcel, Message.of("delivery.run-cut-off")));
    }

    private Optional<Message> objection(Parcel parcel, Claims claims) {
        if (parcel.mapped().verdict() instanceof Mapped.Failed failed) {
            return Optional.of(failed.reason());
        }
        return claims.objection(parcel.record(), parcel.mapped().targetKey())
                .or(() -> new RepeatedAppends(desk).objection(parcel))
                .filter(any -> !desk.has(Licence.CLAIM_KEY));
    }

    private void drop(Parcel parcel, boolean held, Changes changes) {
        Holding holding = parcel.record().holding();
        if (!desk.spec().withdraws() || held) {
            noteWithdrawal(parcel, changes);

        } else if (holding.inTarget() && !holding.digest().equals(Optional.of(Holding.WITHDRAWN))) {
            queue.add(parcel);
            return;
        }
        if (held) {
            parcel.record().apply(new RecordEvent.Settled(State.FILTERED));
        } else {
            completer.finish(parcel, State.FILTERED, changes);
        }
    }

    /** Only what has a key of its own is a thing that stays in the target; anything else was an event. */
    private void noteWithdrawal(Parcel parcel, Changes changes) {
        boolean stays = parcel.record().holding().inTarget() && desk.spec().keying() != TargetSpec.Keying.SHARED;
        if (stays && !parcel.previous().map(LastRead::state).equals(Optional.of(State.FILTERED))) {
            changes.note(parcel.event(Event.Kind.WITHDRAWN, Message.of("delivery.now-filtered-gone-copy")));
            completer.noteWithdrawn(StringUtils.defaultIfEmpty(
                    parcel.record().targetKey().value(), parcel.record().sourceKey()));
        }
    }
}
