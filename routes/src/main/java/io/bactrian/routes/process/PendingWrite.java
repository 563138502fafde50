package io.bactrian.routes.process;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.MappingDigests;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordLastRead;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.util.Map;
import java.util.Optional;

/**
 * A record that is news to a run, until its outcome in one target.
 *
 * @param record the ledger's memory of it in this target
 * @param whole that in the first target, which also has its state as a whole and its dead letter
 * @param previous its last read before this one
 * @param deliveredBefore whether an earlier target, or an earlier read in this run, has made it count as delivered
 * @param mappedWith the steps and the source that gave this result
 */
public record PendingWrite(
        TargetContext context,
        TrackedRecord record,
        TrackedRecord whole,
        MappedRecord mapped,
        Optional<RecordLastRead> previous,
        boolean deliveredBefore,
        MappingDigests mappedWith) {
    /** Stands for the content of a record that is being taken back, and then for what the target holds of it. */
    private static final MappedRecord.Send WITHDRAWAL =
            new MappedRecord.Send(Row.of(Map.of()), "{}", TargetState.WITHDRAWN);

    public PendingWrite(
            TargetContext context,
            TrackedRecord record,
            TrackedRecord whole,
            MappedRecord mapped,
            Optional<RecordLastRead> previous,
            boolean deliveredBefore) {
        this(
                context,
                record,
                whole,
                mapped,
                previous,
                deliveredBefore,
                MappingDigests.of(context.scenario().identity().stepsDigest(), mapped.sourceDigest()));
    }

    public String sourceKey() {
        return record.sourceKey();
    }

    public TargetState targetState() {
        return record.targetState();
    }

    public void apply(RecordTransition event) {
        record.apply(event);
    }

    public MappedRecord.Send content() {
        return mapped.send().orElse(WITHDRAWAL);
    }

    /** For a write that is waiting to be sent. */
    public boolean isWithdrawal() {
        return mapped.send().isEmpty();
    }

    /** Notes that this run has it, and has yet to settle it. */
    public void markRead(LedgerChanges changes) {
        long run = context.store().id();
        long readIn = replayed().map(DeadLetter::readIn).orElse(run);
        record.apply(new RecordTransition.Read(run, readIn, mapped.sourceDigest(), mapped.version(), mappedWith()));
        changes.save(record);
    }

    /** Whether this run has read the record before. */
    public boolean isRepeat() {
        return previous.isPresent() && previous.get().run() == context.store().id();
    }

    public SourceRecord input() {
        return mapped.source();
    }

    public PendingWrite failed(Message reason) {
        return new PendingWrite(
                context, record, whole, mapped.judged(new MappedRecord.Failed(reason)), previous, deliveredBefore);
    }

    public int characters() {
        return input().json().length() + content().json().length();
    }

    public Optional<DeadLetter> replayed() {
        return input().letter();
    }

    /** Whether a person has let it leave the key that it was delivered under. */
    public boolean changesKey() {
        return !isWithdrawal() && !record.targetKey().equals(mapped.targetKey());
    }

    /** Says in its history why it is filtered. A table's loads are large, so there an unchanged record is not looked at again. */
    public void noteFiltered(LedgerChanges changes) {
        boolean isKnown = previous.filter(
                        last -> last.state() == RecordStatus.FILTERED && last.isOf(mapped.sourceDigest()))
                .isPresent();
        mapped.verdict()
                .dropReason()
                .filter(any -> context.targetIndex() == 0 && !(isKnown && context.targetKeepsContent()))
                .ifPresent(reason -> changes.noteIfNew(eventAsKept(RecordHistoryEvent.Kind.FILTERED, reason)));
    }

    /** Without the content where the ledger keeps none, as for a keyed table. */
    private RecordHistoryEvent eventAsKept(RecordHistoryEvent.Kind kind, Message detail) {
        return context.targetKeepsContent()
                ? RecordHistoryEvent.plain(
                        sourceKey(),
                        context.now(),
                        kind,
                        context.scenario().secrets().mask(detail))
                : event(kind, detail);
    }

    public RecordHistoryEvent event(RecordHistoryEvent.Kind kind, Message detail) {
        SecretMasker secrets = context.scenario().secrets();
        Optional<String> source = Optional.of(secrets.maskJson(input().json()));
        Optional<String> sent = mapped.send().map(send -> secrets.maskJson(send.json()));
        return new RecordHistoryEvent(
                sourceKey(), context.now(), kind, context.about(secrets.mask(detail)), source, sent);
    }
}
