package io.bactrian.routes.delivery;

import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Event;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.RunLog;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Turns one run's rejections into dead letters. */
public final class Parking {
    private static final int LETTERS_NAMED = 5;
    private static final int LONGEST_REASON = 4000;

    private final RunLog log;
    private final Set<String> named = new LinkedHashSet<>();

    public Parking(RunLog log) {
        this.log = log;
    }

    /** @param rejected of one target. They cost one commit */
    public void park(List<Rejection> rejected) {
        Desk desk = rejected.get(0).parcel().desk();
        synchronized (desk.log()) {
            park(desk, rejected);
        }
    }

    private void park(Desk desk, List<Rejection> rejected) {
        Changes changes = new Changes();
        for (Rejection rejection : rejected) {
            Parcel parcel = rejection.parcel();
            TrackedRecord record = parcel.whole();
            parcel.record().apply(new RecordEvent.Settled(State.DEAD));
            changes.save(parcel.record());
            Message reason = desk.about(desk.scenario().secrets().mask(rejection.reason()))
                    .mapTexts(text -> StringUtils.abbreviate(text, LONGEST_REASON));
            // A source that is read whole would otherwise repeat the same entry at every run.
            if (record.letter()
                    .filter(open -> open.reason().equals(reason)
                            && open.source().equals(parcel.arrival().json()))
                    .isEmpty()) {
                changes.note(parcel.event(Event.Kind.DEAD, reason));
            }
            changes.park(new Changes.Parking(
                    record,
                    parcel.mapped().targetKey().value(),
                    parcel.arrival().json(),
                    reason,
                    rejection.held(),
                    retry(rejection, desk.now()),
                    desk.now()));
            if (named.size() < LETTERS_NAMED && !desk.scenario().isParts()) {
                named.add(record.sourceKey());
            }
        }
        desk.log().commit(changes);
    }

    private static DeadLetter.Retry retry(Rejection rejection, Instant now) {
        if (rejection.held()) {
            return DeadLetter.Retry.NEVER;
        }
        return rejection
                .parcel()
                .replayed()
                .map(letter -> letter.retry().failedAt(now))
                .orElseGet(() -> DeadLetter.Retry.first(now));
    }

    /** The first few that this run made and that are still open. */
    public List<DeadLetter> some() {
        return log.recall(0, named).values().stream()
                .flatMap(record -> record.letter().stream())
                .sorted(Comparator.comparingLong(DeadLetter::id))
                .toList();
    }
}
