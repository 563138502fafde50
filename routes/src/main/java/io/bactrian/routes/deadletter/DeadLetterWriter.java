package io.bactrian.routes.deadletter;

import io.bactrian.connectors.Outcome;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Turns one run's rejections into dead letters. */
public final class DeadLetterWriter {
    private static final int LETTERS_NAMED = 5;
    private static final int LONGEST_REASON = 4000;
    private static final String AT_PLACE = "delivery.at-place";

    private final RunStore store;
    private final Set<String> named = new LinkedHashSet<>();

    public DeadLetterWriter(RunStore store) {
        this.store = store;
    }

    /** @param rejected of one target. They cost one commit */
    public void park(List<Rejection> rejected) {
        TargetContext context = rejected.get(0).write().context();
        LedgerChanges changes = new LedgerChanges();
        if (context.has(RunOption.RESEND)) {
            keepOwed(
                    context,
                    rejected.stream()
                            .map(rejection -> rejection.write().record())
                            .toList(),
                    changes);
        }
        synchronized (context.store()) {
            park(context, rejected, changes);
        }
    }

    /** A person doubts the copies in this target and the later ones, so a replay must not take them for unchanged. */
    public static void keepOwed(TargetContext context, List<TrackedRecord> unsent, LedgerChanges changes) {
        List<TrackedRecord> copies = new ArrayList<>(unsent);
        List<String> keys = copies.stream().map(TrackedRecord::sourceKey).toList();
        int targets = context.scenario().outputs().size();
        for (int later = context.targetIndex() + 1; later < targets; later++) {
            copies.addAll(context.store().load(later, keys).values());
        }
        copies.stream().filter(copy -> copy.targetState().inTarget()).forEach(copy -> {
            copy.apply(new RecordTransition.PartlyWritten());
            changes.save(copy);
        });
    }

    private void park(TargetContext context, List<Rejection> rejected, LedgerChanges changes) {
        for (Rejection rejection : rejected) {
            PendingWrite write = rejection.write();
            TrackedRecord record = write.whole();
            write.apply(new RecordTransition.Settled(RecordStatus.DEAD));
            changes.save(write.record());
            Message reason = withPlace(
                            write, context.about(context.scenario().secrets().mask(rejection.reason())))
                    .mapTexts(text -> StringUtils.abbreviate(text, LONGEST_REASON));
            // A source that is read whole would otherwise repeat the same entry at every run.
            String source = write.input().json();
            Optional<DeadLetter> same = record.letter()
                    .filter(open ->
                            open.reason().equals(reason) && open.source().equals(source));
            if (same.isEmpty()) {
                changes.note(write.event(RecordHistoryEvent.Kind.DEAD, reason));
            }
            // What the brake holds is the record that the target has.
            String key = (reason.has("brake.")
                            ? write.record().targetKey()
                            : write.mapped().targetKey())
                    .value();
            DeadLetter.Retry retry = retry(rejection, context.now());
            changes.park(
                    new LedgerChanges.NewLetter(record, key, source, reason, rejection.held(), retry, context.now()));
            if (named.size() < LETTERS_NAMED && !context.scenario().isParts()) {
                named.add(record.sourceKey());
            }
        }
        context.store().commit(changes);
    }

    /** A replay reads no file, so it keeps the place that its letter has. */
    private static Message withPlace(PendingWrite write, Message reason) {
        Optional<Object> known = write.replayed()
                .map(DeadLetter::reason)
                .filter(old -> old.code().equals(AT_PLACE))
                .map(old -> old.arguments().get(0));
        return write.context()
                .scenario()
                .input()
                .origin()
                .placeOf(write.input().json())
                .map(Object.class::cast)
                .or(() -> known)
                .filter(any -> !write.context().scenario().isParts())
                .map(place -> Message.of(AT_PLACE, place, reason))
                .orElse(reason);
    }

    private static DeadLetter.Retry retry(Rejection rejection, Instant now) {
        if (rejection.held()) {
            return DeadLetter.Retry.NEVER;
        }
        Optional<DeadLetter> replayed = rejection.write().replayed();
        if (rejection.reason().has(Outcome.Rejected.WAITING)) {
            return DeadLetter.Retry.whileWaiting(replayed.isPresent(), now);
        }
        return replayed.isPresent() ? replayed.get().retry().failedAt(now) : DeadLetter.Retry.first(now);
    }

    /** The first few that this run made and that are still open. */
    public List<DeadLetter> some() {
        return store.load(0, named).values().stream()
                .flatMap(record -> record.letter().stream())
                .sorted(Comparator.comparingLong(DeadLetter::id))
                .toList();
    }
}
