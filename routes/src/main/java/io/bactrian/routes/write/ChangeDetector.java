package io.bactrian.routes.write;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Compares each record with what the ledger says that the target holds: it is to be written, withdrawn, left alone or parked. */
record ChangeDetector(TargetContext context, WriteQueue queue, RecordCompleter completer, ContentKeeper content) {

    void compare(List<PendingWrite> page) {
        TargetKeyOwners owners = new TargetKeyOwners(context, page);
        LedgerChanges changes = new LedgerChanges();
        boolean sendsUnchanged = context.has(RunOption.RESEND) || context.replaces() || mayNotKnowItsRows();
        for (PendingWrite write : page) {
            // From here on this read stands for the record, in place of any that is waiting.
            queue.remove(write);
            if (!write.isRepeat()) {
                write.apply(new RecordTransition.DoubtLimited(context.started().plus(context.settle())));
            }
            write.apply(new RecordTransition.Keyed(
                    write.mapped().targetKey(), context.spec().keying() == TargetSpec.Keying.EXCLUSIVE));
            changes.save(write.record());
            decide(write, owners, sendsUnchanged, changes);
        }
        if (context.targetIndex() == 0
                && context.spec().concurrency() == 1
                && !context.scenario().isParts()) {
            // As a rule the intent to write them follows at once, and the two can share a commit.
            context.store().commitSoon(changes);
        } else {
            context.store().commit(changes);
        }
    }

    /** A call that repeats what the ledger knows may then undo a write by another scenario, or one since the backup. */
    private boolean mayNotKnowItsRows() {
        return context.scenario().input().sendsPartialRecords()
                && !context.scenario().isParts()
                && context.targetKeepsContent()
                && (context.store().overlapping().anySharesTarget()
                        || context.store().wasRestored());
    }

    private void decide(PendingWrite write, TargetKeyOwners owners, boolean sendsUnchanged, LedgerChanges changes) {
        TrackedRecord record = write.record();
        Optional<DeadLetter> held =
                write.whole().letter().filter(letter -> letter.held() && !context.has(RunOption.RELEASE_HELD));
        if (write.mapped().verdict() instanceof MappedRecord.Filtered) {
            write.noteFiltered(changes);
            drop(write, held.isPresent(), changes);
            return;
        }
        Optional<Rejection> objection = held.map(letter -> new Rejection(write, letter.reason(), true))
                .or(() -> unanswered(write))
                .or(() -> objection(write, owners).map(reason -> new Rejection(write, reason, false)));
        if (objection.isPresent()) {
            queue.reject(objection.get());
            return;
        }
        owners.take(write, changes);
        new DuplicateAppendCheck(context).skipIfOnlyRemapped(write);
        if (isUnchanged(write) && !sendsUnchanged) {
            content.noteUnchanged(write);
            // The list has grown since this target accepted it. With shared keys, that may have been another record.
            if (record.state().targetResult().isEmpty() && context.spec().keying() != TargetSpec.Keying.SHARED) {
                completer.keepResult(write, null);
            }
            completer.finish(write, RecordStatus.UNCHANGED, changes);
        } else if (!mayCreate(write)) {
            queue.reject(new Rejection(write, Message.of("delivery.target-only-creates"), true));
        } else if ((context.has(RunOption.AFTER_RESTORE) || mayHaveBeenSent(write)) && !context.replaces()) {
            sendAfterRestore(write);
        } else {
            queue.add(write);
        }
    }

    /** A replay of its held letter is a person's word that the target no longer has the record. */
    private boolean mayCreate(PendingWrite write) {
        TargetState known = write.targetState();
        boolean isRetry = known.digest().isEmpty()
                && known.doubt()
                        .filter(doubt -> doubt.digest().equals(write.content().digest()))
                        .isPresent();
        if (!context.has(TargetSpec.Feature.ONLY_CREATES) || !known.inTarget() || isRetry) {
            return true;
        }
        if (isReleased(write)) {
            write.apply(new RecordTransition.DoubtCleared());
            write.apply(new RecordTransition.KeyLost());
        }
        return isReleased(write);
    }

    private boolean isReleased(PendingWrite write) {
        return context.has(RunOption.RELEASE_HELD)
                && write.whole().letter().filter(DeadLetter::held).isPresent();
    }

    /** What a backup says is trusted only where sending again could do harm. */
    private boolean isUnchanged(PendingWrite write) {
        if (write.targetState().digest().isEmpty()) {
            return false;
        }
        String digest = Strings.CS.removeStart(write.content().digest(), TargetState.WITHOUT_UNKNOWN);
        boolean repeatable = context.spec().recovery() == TargetSpec.Recovery.REPEAT
                && context.spec().keying() == TargetSpec.Keying.EXCLUSIVE;
        // Only an edit, such as ?? null, asks for a field that was left out to be cleared.
        boolean leavesOut = !digest.equals(write.content().digest())
                || write.record().mappedWith().hasStepsOf(write.mappedWith());
        Optional<String> inTarget = write.targetState()
                .digest()
                .map(held -> repeatable ? held : Strings.CS.removeStart(held, TargetState.UNSURE))
                .map(held -> leavesOut ? Strings.CS.removeStart(held, TargetState.WITHOUT_UNKNOWN) : held);
        return !write.changesKey() && inTarget.equals(Optional.of(digest));
    }

    private static boolean mayHaveBeenSent(PendingWrite write) {
        return write.targetState()
                .digest()
                .filter(held ->
                        held.endsWith(TargetState.MAYBE_SENT + write.mapped().sourceDigest()))
                .isPresent();
    }

    /** As if it had been sent already, with no answer. An old call may also have been overtaken by calls that are forgotten. */
    private void sendAfterRestore(PendingWrite write) {
        TrackedRecord record = write.record();
        boolean released = context.has(RunOption.RELEASE_HELD);
        if (!released && context.spec().recovery() != TargetSpec.Recovery.REPEAT) {
            record.apply(new RecordTransition.MaybeWritten(write.content().digest(), context.now()));
        }
        if (!released
                && (!context.canRecover()
                        || context.has(TargetSpec.Feature.IGNORES_REPEATS)
                        || context.scenario().isPushed())) {
            queue.reject(new Rejection(write, Message.of("delivery.unknown-may-been-sent"), true));
        } else {
            queue.add(write);
        }
    }

    /** A write that a crash left in doubt, in a target where it cannot be looked up. */
    private Optional<Rejection> unanswered(PendingWrite write) {
        TrackedRecord record = write.record();
        if (context.canRecover() || record.targetState().doubt().isEmpty()) {
            return Optional.empty();
        }
        if (isReleased(write)) {
            record.apply(new RecordTransition.DoubtCleared());
            return Optional.empty();
        }
        return Optional.of(Rejection.unknown(write, Message.of("delivery.run-cut-off")));
    }

    private Optional<Message> objection(PendingWrite write, TargetKeyOwners owners) {
        if (write.mapped().verdict() instanceof MappedRecord.Failed failed) {
            return Optional.of(failed.reason());
        }
        return owners.objection(write)
                .or(() -> new DuplicateAppendCheck(context).objection(write))
                .filter(any -> !context.has(RunOption.CLAIM_KEY));
    }

    private void drop(PendingWrite write, boolean held, LedgerChanges changes) {
        TargetState targetState = write.targetState();
        boolean known = targetState.inTarget() && write.record().mappedWith().hasSourceOf(write.mappedWith());
        if (context.has(RunOption.AFTER_RESTORE) && context.spec().recovery() != TargetSpec.Recovery.REPEAT && !known) {
            write.apply(new RecordTransition.FilteredAfterRestore(write.mapped().sourceDigest()));
        }
        if (!context.spec().withdraws() || held) {
            noteWithdrawal(write, changes);
        } else if (targetState.inTarget() && !targetState.digest().equals(Optional.of(TargetState.WITHDRAWN))) {
            queue.add(write);
            return;
        }
        if (held) {
            write.apply(new RecordTransition.Settled(RecordStatus.FILTERED));
        } else {
            completer.finish(write, RecordStatus.FILTERED, changes);
        }
    }

    /** Only what has a key of its own is a thing that stays in the target; anything else was an event. */
    private void noteWithdrawal(PendingWrite write, LedgerChanges changes) {
        boolean stays = write.targetState().inTarget() && context.spec().keying() != TargetSpec.Keying.SHARED;
        if (stays && !write.previous().map(RecordLastRead::state).equals(Optional.of(RecordStatus.FILTERED))) {
            changes.note(write.event(RecordHistoryEvent.Kind.WITHDRAWN, Message.of("delivery.now-filtered-gone-copy")));
            completer.noteWithdrawn(
                    StringUtils.defaultIfEmpty(write.record().targetKey().value(), write.sourceKey()));
        }
    }
}
