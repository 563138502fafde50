package io.bactrian.routes.delivery;

import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Ends a record's way through one target. It then goes on to the next target, or its state as a whole is settled. */
final class RecordCompleter {
    private static final int WITHDRAWALS_NAMED = 5;

    private final Desk desk;
    private final List<AcceptedRecord> accepted = new ArrayList<>();
    private final List<String> withdrawn = new ArrayList<>();

    RecordCompleter(Desk desk) {
        this.desk = desk;
    }

    /** Keeps what the next target is to see of this one's acceptance. */
    void keepResult(Parcel parcel, @Nullable Object result) {
        if (!desk.isLast()) {
            Handover handover = new Handover(
                    Digests.fingerprint(UUID.randomUUID().toString()),
                    desk.scheduled().toEpochMilli(),
                    result);
            parcel.record().apply(new RecordEvent.ResultKept(Json.keep(handover)));
        }
    }

    void finish(Parcel parcel, State state, Changes changes) {
        boolean delivered =
                state == State.DELIVERED || (parcel.deliveredBefore() && (state != State.FILTERED || desk.leg() > 0));
        Optional<String> handover =
                parcel.record().state().handover().filter(any -> state != State.FILTERED && !desk.isLast());
        if (state != State.FILTERED) {
            parcel.record().apply(new RecordEvent.StepsApplied(parcel.mappedWith()));
        }
        if (desk.leg() > 0) {
            parcel.record().apply(new RecordEvent.Settled(state));
        }
        if (handover.isPresent()) {
            accepted.add(new AcceptedRecord(parcel, Handover.fromJson(handover.get()), delivered));
            return;
        }
        State otherwise = desk.leg() == 0 ? state : State.UNCHANGED;
        parcel.whole().apply(new RecordEvent.Settled(delivered ? State.DELIVERED : otherwise));
        changes.closeLetter(
                parcel.whole(), delivered ? DeadLetter.Closing.DELIVERED : DeadLetter.Closing.SUPERSEDED, desk.now());
        changes.save(parcel.whole());
    }

    List<AcceptedRecord> takeAccepted() {
        List<AcceptedRecord> taken = List.copyOf(accepted);
        accepted.clear();
        return taken;
    }

    void noteWithdrawn(String key) {
        if (withdrawn.size() < WITHDRAWALS_NAMED) {
            withdrawn.add(key);
        }
    }

    List<String> someWithdrawn() {
        return List.copyOf(withdrawn);
    }
}
