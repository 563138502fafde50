package io.bactrian.routes.write;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.Optional;

/** What a target's outcomes mean for the records, and for the attempt. */
final class OutcomeHandler {
    private static final Duration LONGEST_UNDERWAY = Duration.ofHours(2);

    private final TargetContext context;
    private final RecordCompleter completer;
    private final ContentKeeper content;
    private boolean lastWasUnanswered;

    OutcomeHandler(TargetContext context, RecordCompleter completer, ContentKeeper content) {
        this.context = context;
        this.completer = completer;
        this.content = content;
    }

    /** @return false if the record wants another write */
    boolean settle(PendingWrite write, Outcome outcome, WriteAttempt attempt, LedgerChanges changes) {
        changes.save(write.record());
        if (outcome instanceof Outcome.Accepted accepted) {
            accept(write, accepted, changes);
            return true;
        }
        if (outcome instanceof Outcome.Needless) {
            content.noteUnchanged(write);
            write.apply(new RecordTransition.Written(write.content().digest()));
            completer.finish(write, RecordStatus.UNCHANGED, changes);
            return true;
        }
        if (outcome instanceof Outcome.Rejected refusal) {
            notePartlyWritten(write, refusal.saved());
            return attempt.reject(new Rejection(write, refusal.reason(), false));
        }
        if (outcome instanceof Outcome.Busy busy) {
            notePartlyWritten(write, busy.saved());
            // A record that stays locked is parked, so that one open form does not hold up the whole scenario.
            return attempt.isLast()
                    ? attempt.reject(new Rejection(write, busy.reason(), false))
                    : attempt.putOff(new TransientFailure(
                            Message.text(context.connection().name(), ": ", busy.reason())));
        }
        if (outcome instanceof Outcome.Unsent unsent) {
            return attempt.putOff(new TransientFailure(unsent.reason()));
        }
        if (outcome instanceof Outcome.Underway underway) {
            notePartlyWritten(write, true);
            if (context.now().isAfter(attempt.began().plus(LONGEST_UNDERWAY))) {
                throw new FatalFailure("delivery.target-still-working-one", Durations.print(LONGEST_UNDERWAY));
            }
            attempt.writeAgainAfter(Optional.of(underway.pause()));
            return false;
        }
        return doubt(write, outcome, attempt, changes);
    }

    private static void notePartlyWritten(PendingWrite write, boolean saved) {
        if (saved) {
            write.apply(new RecordTransition.PartlyWritten());
        }
    }

    private void accept(PendingWrite write, Outcome.Accepted accepted, LedgerChanges changes) {
        TrackedRecord record = write.record();
        if (context.replaces()) {
            changes.stage(record, write.content().json());
            return;
        }
        if (write.isWithdrawal()) {
            withdrawn(write, accepted, changes);
            return;
        }
        record.apply(new RecordTransition.SnapshotTaken(content.snapshot(write, accepted)));
        record.apply(new RecordTransition.Written(write.content().digest()));
        completer.keepResult(write, context.connection().zone().inward().applyToValue(accepted.result()));
        completer.finish(write, RecordStatus.DELIVERED, changes);
        content.noteDelivery(write, accepted, changes);
    }

    private void withdrawn(PendingWrite write, Outcome.Accepted accepted, LedgerChanges changes) {
        TrackedRecord record = write.record();
        if (context.has(TargetSpec.Feature.DELETES)) {
            record.apply(new RecordTransition.Deleted());
            // A later call may bring it back with only the field that changed.
            boolean partial = context.scenario().input().sendsPartialRecords()
                    && !context.scenario().isParts();
            Row last = write.input().source();
            record.apply(new RecordTransition.SnapshotTaken(
                    partial ? RecordSnapshot.of(Optional.empty()).noting(last).toJson() : Optional.empty()));
        } else {
            record.apply(new RecordTransition.Written(TargetState.WITHDRAWN));
        }
        record.apply(new RecordTransition.StepsApplied(write.mappedWith()));
        changes.note(write.event(RecordHistoryEvent.Kind.WITHDRAWN, accepted.reply()));
        completer.noteWithdrawn(record.targetKey().value());
        completer.finish(write, RecordStatus.FILTERED, changes);
    }

    private boolean doubt(PendingWrite write, Outcome outcome, WriteAttempt attempt, LedgerChanges changes) {
        write.apply(new RecordTransition.MaybeWritten(
                write.content().digest(), context.now().plus(context.settle())));
        if (outcome instanceof Outcome.Unclear answer) {
            attempt.noteUnclear(answer.reason());
            return attempt.reject(Rejection.unknown(write, answer.reason()));
        }
        if (!(outcome instanceof Outcome.Unknown unknown)) {
            return attempt.reject(new Rejection(write, ((Outcome.Untraceable) outcome).reason(), true));
        }
        if (!context.canRecover()) {
            attempt.noteUnanswered(unknown.reason());
            return attempt.reject(Rejection.unknown(write, unknown.reason()));
        }
        Message reason = context.scenario().secrets().mask(unknown.reason());
        changes.note(
                RecordHistoryEvent.plain(write.sourceKey(), context.now(), RecordHistoryEvent.Kind.UNKNOWN, reason));
        return attempt.putOff(new TransientFailure(unknown.reason(), unknown.retryAfter()));
    }

    /** One write with no answer is an accident. Two in a row are an outage, which would park every record in turn. */
    synchronized void conclude(WriteAttempt attempt) {
        if (attempt.unclear().isPresent()) {
            throw new FatalFailure(attempt.unclear().get());
        }
        if (attempt.unanswered().isPresent() && lastWasUnanswered) {
            throw new FatalFailure(
                    "delivery.two-writes-row-no", attempt.unanswered().get());
        }
        lastWasUnanswered = attempt.unanswered().isPresent();
        if (attempt.obstacle().isPresent()) {
            throw attempt.obstacle().get();
        }
    }
}
