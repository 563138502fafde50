package io.bactrian.routes.delivery;

import io.bactrian.ledger.Changes;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Event;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.LastRead;
import io.bactrian.ledger.MappedWith;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Secrets;
import java.util.Map;
import java.util.Optional;

/**
 * A record that is news to a run, until its outcome in one target.
 *
 * @param record the ledger's memory of it in this target
 * @param whole that in the first target, which also has its state as a whole and its dead letter
 * @param previous its last read before this one
 * @param deliveredBefore whether an earlier target, or an earlier read in this run, has made it count as delivered
 */
public record Parcel(
        Desk desk,
        TrackedRecord record,
        TrackedRecord whole,
        Mapped mapped,
        Optional<LastRead> previous,
        boolean deliveredBefore) {
    /** Stands for the content of a record that is being taken back, and then for what the target holds of it. */
    private static final Mapped.Send WITHDRAWAL = new Mapped.Send(Row.of(Map.of()), "{}", Holding.WITHDRAWN);

    Mapped.Send content() {
        return mapped.send().orElse(WITHDRAWAL);
    }

    /** For a parcel that is waiting to be sent. */
    boolean isWithdrawal() {
        return mapped.send().isEmpty();
    }

    /** Notes that this run has it, and has yet to settle it. */
    void markRead(Changes changes) {
        long run = desk.log().id();
        record.apply(new RecordEvent.Read(
                run,
                replayed().map(DeadLetter::readIn).orElse(run),
                mapped.sourceDigest(),
                mapped.version(),
                mappedWith()));
        changes.save(record);
    }

    /** Whether this run has read the record before. */
    boolean isRepeat() {
        return previous.isPresent() && previous.get().run() == desk.log().id();
    }

    public Arrival arrival() {
        return mapped.source();
    }

    MappedWith mappedWith() {
        return MappedWith.of(desk.scenario().binding().stepsDigest(), mapped.sourceDigest());
    }

    public Parcel failed(Message reason) {
        return new Parcel(desk, record, whole, mapped.judged(new Mapped.Failed(reason)), previous, deliveredBefore);
    }

    int characters() {
        return arrival().json().length() + content().json().length();
    }

    Optional<DeadLetter> replayed() {
        return arrival().letter();
    }

    /** Whether a person has let it leave the key that it was delivered under. */
    boolean changesKey() {
        return !isWithdrawal() && !record.targetKey().equals(mapped.targetKey());
    }

    Event event(Event.Kind kind, Message detail) {
        Secrets secrets = desk.scenario().secrets();
        return new Event(
                record.sourceKey(),
                desk.now(),
                kind,
                desk.about(secrets.mask(detail)),
                Optional.of(secrets.maskJson(arrival().json())),
                mapped.send().map(send -> secrets.maskJson(send.json())));
    }
}
