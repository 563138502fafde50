package io.bactrian.routes.delivery;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.Event;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a target's outcomes mean for the records, and for the attempt. */
final class Settlement {
    private static final Duration LONGEST_UNDERWAY = Duration.ofHours(2);

    /** Of a bulk load that nobody looks in, the ledger keeps the content of so many records; of the rest, only their state. */
    private static final int SNAPSHOTS_OF_A_BULK_LOAD = 10_000;

    private final Desk desk;
    private final RecordCompleter completer;
    private long snapshots;
    private boolean keepsAllSnapshots;
    private boolean lastWasUnanswered;

    Settlement(Desk desk, RecordCompleter completer) {
        this.desk = desk;
        this.completer = completer;
    }

    /** @return false if the record wants another write */
    boolean settle(Parcel parcel, Outcome outcome, WriteAttempt attempt, Changes changes) {
        changes.save(parcel.record());
        if (outcome instanceof Outcome.Accepted accepted) {
            accept(parcel, accepted, changes);
            return true;
        }
        if (outcome instanceof Outcome.Needless) {
            parcel.record().apply(new RecordEvent.Written(parcel.content().digest()));
            completer.finish(parcel, State.UNCHANGED, changes);
            return true;
        }
        if (outcome instanceof Outcome.Rejected refusal) {
            notePartlyWritten(parcel, refusal.saved());
            return attempt.reject(new Rejection(parcel, refusal.reason(), false));
        }
        if (outcome instanceof Outcome.Busy busy) {
            notePartlyWritten(parcel, busy.saved());
            // A record that stays locked is parked, so that one open form does not hold up the whole scenario.
            return attempt.isLast()
                    ? attempt.reject(new Rejection(parcel, busy.reason(), false))
                    : attempt.putOff(
                            new TransientFailure(Message.text(desk.link().name(), ": ", busy.reason())));
        }
        if (outcome instanceof Outcome.Unsent unsent) {
            return attempt.putOff(new TransientFailure(unsent.reason()));
        }
        if (outcome instanceof Outcome.Underway underway) {
            notePartlyWritten(parcel, true);
            if (desk.now().isAfter(attempt.began().plus(LONGEST_UNDERWAY))) {
                throw new FatalFailure(
                        Message.of("delivery.target-still-working-one", Durations.print(LONGEST_UNDERWAY)));
            }
            attempt.writeAgainAfter(Optional.of(underway.pause()));
            return false;
        }
        return doubt(parcel, outcome, attempt, changes);
    }

    private static void notePartlyWritten(Parcel parcel, boolean saved) {
        if (saved) {
            parcel.record().apply(new RecordEvent.PartlyWritten());
        }
    }

    private void accept(Parcel parcel, Outcome.Accepted accepted, Changes changes) {
        TrackedRecord record = parcel.record();
        if (desk.replaces()) {
            changes.stage(record, parcel.content().json());
            return;
        }
        if (parcel.isWithdrawal()) {
            withdrawn(parcel, accepted, changes);
            return;
        }
        Optional<String> snapshot = Optional.empty();
        if (keepsNextSnapshot() || parcel.whole().letter().isPresent()) {
            Map<String, String> versions = desk.scenario().input().sendsPartialRecords()
                            && parcel.mapped().version().isPresent()
                    ? Copy.of(record.copy()).versions()
                    : null;
            snapshot = new Copy(
                            parcel.arrival().source().fields(),
                            List.of(parcel.content().row().fields()),
                            accepted.result(),
                            null,
                            versions)
                    .toJson();
            changes.note(parcel.event(Event.Kind.DELIVERED, accepted.reply()));
        }
        record.apply(new RecordEvent.SnapshotTaken(snapshot));
        record.apply(new RecordEvent.Written(parcel.content().digest()));
        completer.keepResult(parcel, desk.link().zone().inward().applyToValue(accepted.result()));
        completer.finish(parcel, State.DELIVERED, changes);
    }

    private boolean keepsNextSnapshot() {
        if (!desk.spec().has(TargetSpec.Feature.BULK)) {
            return true;
        }
        if (snapshots == SNAPSHOTS_OF_A_BULK_LOAD) {
            keepsAllSnapshots = desk.scenario().isLookedIn();
        }
        return snapshots++ < SNAPSHOTS_OF_A_BULK_LOAD || keepsAllSnapshots;
    }

    private void withdrawn(Parcel parcel, Outcome.Accepted accepted, Changes changes) {
        TrackedRecord record = parcel.record();
        if (desk.spec().has(TargetSpec.Feature.DELETES)) {
            record.apply(new RecordEvent.Deleted());
            // A later call may bring it back with only the field that changed.
            record.apply(new RecordEvent.SnapshotTaken(
                    desk.scenario().input().sendsPartialRecords()
                                    && !desk.scenario().isParts()
                            ? Copy.of(Optional.empty())
                                    .noting(parcel.arrival().source())
                                    .toJson()
                            : Optional.empty()));
        } else {
            record.apply(new RecordEvent.Written(Holding.WITHDRAWN));
        }
        record.apply(new RecordEvent.StepsApplied(parcel.mappedWith()));
        changes.note(parcel.event(Event.Kind.WITHDRAWN, accepted.reply()));
        completer.noteWithdrawn(record.targetKey().value());
        completer.finish(parcel, State.FILTERED, changes);
    }

    private boolean doubt(Parcel parcel, Outcome outcome, WriteAttempt attempt, Changes changes) {
        parcel.record()
                .apply(new RecordEvent.MaybeWritten(
                        parcel.content().digest(), desk.now().plus(desk.settle())));
        if (outcome instanceof Outcome.Unclear answer) {
            attempt.noteUnclear(answer.reason());
            return attempt.reject(Rejection.unknown(parcel, answer.reason()));
        }
        if (!(outcome instanceof Outcome.Unknown unknown)) {
            return attempt.reject(new Rejection(parcel, ((Outcome.Untraceable) outcome).reason(), true));
        }
        if (!desk.canRecover()) {
            attempt.noteUnanswered(unknown.reason());
            return attempt.reject(Rejection.unknown(parcel, unknown.reason()));
        }
        changes.note(Event.plain(
                parcel.record().sourceKey(),
                desk.now(),
                Event.Kind.UNKNOWN,
                desk.scenario().secrets().mask(unknown.reason())));
        return attempt.putOff(new TransientFailure(unknown.reason(), unknown.retryAfter()));
    }

    /** One write with no answer is an accident. Two in a row are an outage, which would park every record in turn. */
    synchronized void conclude(WriteAttempt attempt) {
        if (attempt.unclear().isPresent()) {
            throw new FatalFailure(attempt.unclear().get());
        }
        if (attempt.unanswered().isPresent() && lastWasUnanswered) {
            throw new FatalFailure(Message.of(
                    "delivery.two-writes-row-no", attempt.unanswered().get()));
        }
        lastWasUnanswered = attempt.unanswered().isPresent();
        if (attempt.obstacle().isPresent()) {
            throw attempt.obstacle().get();
        }
    }
}
