package io.bactrian.routes.write;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.PreparedCall;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.Withdrawing;
import io.bactrian.connectors.WritePlan;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordState;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TargetState.InDoubtWrite;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.deadletter.Rejection;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Records on their way into the target. Each attempt settles what it can, and leaves the rest for the next. Batches may
 * run side by side, so they settle under the lock of the run's log.
 */
public final class WriteBatch {
    /** One write is several calls, and a crash may come in the last of them. */
    private static final int CALLS_IN_A_WRITE = 10;

    private final TargetContext context;
    private final OutcomeHandler outcomeHandler;
    private List<PendingWrite> unsettled;
    private List<Row> rows = List.of();
    private List<RecordState> before = List.of();
    private @Nullable WritePlan plan;
    private Duration timeToSettle = Duration.ZERO;
    private WriteAttempt attempt;
    private int attempts;

    WriteBatch(TargetContext context, OutcomeHandler outcomeHandler, List<PendingWrite> writes) {
        this.context = context;
        this.outcomeHandler = outcomeHandler;
        this.unsettled = writes;
        this.attempt = new WriteAttempt(false, context.now());
    }

    public void beginAttempt() {
        context.store().awaitCommit();
        attempt = new WriteAttempt(
                ++attempts >= context.scenario().timing().retry().attempts(), context.now());
    }

    /** Those that are not yet settled, as the target is to get them. Of a withdrawal, only their keys. */
    public List<Row> rows() {
        return unsettled.stream()
                .map(write -> write.isWithdrawal()
                        ? context.output().target().rowOf(write.record().targetKey())
                        : write.content().row())
                .toList();
    }

    public void lookUp() {
        timeToSettle = Duration.ZERO;
        if (!unsettled.isEmpty()) {
            settleUnsent(TargetFieldCheck.check(context, unsettled));
        }
        if (unsettled.isEmpty()) {
            return;
        }
        Instant now = context.now();
        List<EarlierWrites> earlier =
                unsettled.stream().map(WriteBatch::earlierWrites).toList();
        rows = rows();
        WritePlan found = unsettled.get(0).isWithdrawal()
                ? ((Withdrawing) context.session()).planWithdrawal(rows, earlier)
                : context.session().plan(rows, earlier);
        Map<PendingWrite, Outcome> decided = new LinkedHashMap<>();
        for (int index = 0; index < unsettled.size(); index++) {
            PendingWrite write = unsettled.get(index);
            Optional<Message> refusal = found.refusal(index);
            if (refusal.isPresent()) {
                decided.put(write, new Outcome.Rejected(refusal.get(), false));
            } else if (write.changesKey() || write.targetState().doubt().isPresent()) {
                consider(write, found, index, now).ifPresent(outcome -> decided.put(write, outcome));
            }
        }
        plan = found;
        if (!timeToSettle.isZero() && context.session().earlierWritesHaveEnded()) {
            timeToSettle = Duration.ZERO;
        }
        if (!decided.isEmpty()) {
            settleUnsent(decided);
            lookUp();
        }
    }

    private static EarlierWrites earlierWrites(PendingWrite write) {
        EarlierWrites past = RecordSnapshot.of(write.record().snapshot()).past();
        TargetState known = write.targetState();
        boolean delivered =
                known.inTarget() && (past.delivered() || known.digest().isPresent());
        return new EarlierWrites(past.sent(), past.result(), delivered, write.sourceKey());
    }

    private boolean exists(WritePlan found, int index) {
        return context.canRecover() && found.exists(index);
    }

    private void settleUnsent(Map<PendingWrite, Outcome> decided) {
        if (decided.isEmpty()) {
            return;
        }
        synchronized (context.store()) {
            LedgerChanges changes = new LedgerChanges();
            decided.forEach((write, outcome) -> outcomeHandler.settle(write, outcome, attempt, changes));
            context.store().commit(changes);
        }
        unsettled =
                unsettled.stream().filter(write -> !decided.containsKey(write)).toList();
    }

    /** The record's outcome, if the look-up alone decides it. */
    private Optional<Outcome> consider(PendingWrite write, WritePlan found, int index, Instant now) {
        boolean exists = exists(found, index);
        TrackedRecord record = write.record();
        if (write.changesKey() && !exists && context.canRecover()) {
            TargetKey key = write.mapped().targetKey();
            Message reason = Message.of(
                    "delivery.target-no-sending-would",
                    key.inWords(),
                    record.targetKey().inWords());
            return Optional.of(new Outcome.Rejected(reason, false));
        }
        Optional<InDoubtWrite> doubt = record.targetState().doubt();
        boolean same = doubt.filter(
                        earlier -> earlier.digest().equals(write.content().digest()))
                .isPresent();
        if (exists && same && doubt.get().creates() && context.spec().recovery() == TargetSpec.Recovery.CONFIRM) {
            record.apply(new RecordTransition.DoubtCleared());
            return Optional.of(new Outcome.Accepted(Message.of("delivery.found-after-write-had"), found.found(index)));
        }
        if (doubt.isPresent() && !(exists && same)) {
            timeToSettle = ObjectUtils.max(
                    timeToSettle, Duration.between(now, doubt.get().settlesAt()));
        }
        return Optional.empty();
    }

    /**
     * How long an earlier write that had no answer may still land and do harm: by creating a record that this one would
     * create too, or by putting older data on top of it.
     */
    public Duration timeToSettle() {
        return timeToSettle;
    }

    /** Present until the attempt has made its last write: how long to wait before the next. */
    public Optional<Duration> nextWrite() {
        return attempt.pause().filter(any -> !unsettled.isEmpty());
    }

    /** Begins to store the intent, and gives the call, which has no effect until the intent is durable. */
    public PreparedCall.WriteRecords storeIntent() {
        IntStream.range(0, unsettled.size()).forEach(this::prepare);
        before = unsettled.stream().map(write -> write.record().state()).toList();
        unsettled.stream()
                .filter(write -> context.has(TargetSpec.Feature.GUARDS_EDITS) && !write.isWithdrawal())
                .forEach(write -> remember(write, write.content().row()));
        Instant latest = context.now()
                .plus(context.connection().timeout().multipliedBy(CALLS_IN_A_WRITE))
                .plus(context.settle());
        watchForDoubles();
        boolean compact = context.keepsCompact();
        commitEach((write, index) -> {
            write.apply(new RecordTransition.MaybeWritten(write.content().digest(), latest));
            if (compact) {
                // So that the outcome has nothing to add to a record's row.
                write.apply(new RecordTransition.StepsApplied(write.mappedWith()));
            }
        });
        return new PreparedCall.WriteRecords(context.output().endpoint(), rows, this::write);
    }

    /** Only a failure of the connector itself shows that no call is on its way. */
    private List<Outcome> write() {
        try {
            return requireNonNull(plan).writeAfter(context.store()::awaitCommit);
        } catch (TransientFailure | FatalFailure | ConfigException e) {
            context.store().awaitCommit();
            commitEach((write, index) -> {
                write.apply(new RecordTransition.CallEnded(before.get(index)));
                if (context.spec().recovery() == TargetSpec.Recovery.REPEAT) {
                    write.apply(new RecordTransition.PartlyWritten());
                }
            });
            throw e;
        }
    }

    /** An earlier write that was to create the record has not landed in time, and still may. */
    private void watchForDoubles() {
        LedgerChanges changes = new LedgerChanges();
        for (PendingWrite write : unsettled) {
            Optional<InDoubtWrite> creating = write.targetState().doubt().filter(InDoubtWrite::creates);
            if (context.has(TargetSpec.Feature.FINDS_DOUBLES) && !write.isWithdrawal() && creating.isPresent()) {
                changes.watchForDouble(write.record(), context.now());
            }
        }
        if (!changes.isEmpty()) {
            context.store().commit(changes);
        }
    }

    /** @param answer what the endpoint gave. Anything but an outcome for each record leaves them all in doubt */
    public void storeOutcomes(@Nullable Object answer) {
        Outcome unknown = new Outcome.Unknown(Message.of("delivery.target-endpoint-gave-no"), Optional.empty());
        List<?> outcomes = answer instanceof List<?> list
                        && list.size() == unsettled.size()
                        && list.stream().allMatch(Outcome.class::isInstance)
                ? list
                : Collections.nCopies(unsettled.size(), unknown);
        attempt.writeAgainAfter(Optional.empty());
        context.store().awaitCommit();
        synchronized (context.store()) {
            LedgerChanges changes = changes();
            List<PendingWrite> left = new ArrayList<>();
            for (int index = 0; index < unsettled.size(); index++) {
                PendingWrite write = unsettled.get(index);
                Outcome outcome = (Outcome) outcomes.get(index);
                write.apply(new RecordTransition.CallEnded(before.get(index)));
                if (outcome instanceof Outcome.Rejected refusal && !refusal.saved()) {
                    write.apply(
                            new RecordTransition.SnapshotTaken(before.get(index).snapshot()));
                }
                if (!outcomeHandler.settle(write, outcome, attempt, changes)) {
                    left.add(write);
                }
                requireNonNull(plan).stored(index).ifPresent(row -> remember(write, row));
            }
            unsettled = left;
            if (left.isEmpty() && attempt.rejections().isEmpty()) {
                context.store().commitInBackground(changes);
            } else {
                context.store().commit(changes);
            }
        }
    }

    /** As something that the target may hold from us. */
    private void remember(PendingWrite write, Row row) {
        write.apply(new RecordTransition.SnapshotTaken(
                RecordSnapshot.of(write.record().snapshot()).and(row).toJson()));
    }

    /** Brings up to date what the target holds of a record just before this write. */
    private void prepare(int index) {
        PendingWrite write = unsettled.get(index);
        if (write.targetState().doubt().isPresent() && exists(requireNonNull(plan), index)) {
            write.apply(new RecordTransition.Found());
        }
        if (write.changesKey()) {
            write.apply(new RecordTransition.Rekeyed(write.mapped().targetKey()));
        }
    }

    /** Where a run replaces the target, a write only checks the records, and there is no intent to keep. */
    private void commitEach(ObjIntConsumer<PendingWrite> change) {
        if (context.replaces()) {
            return;
        }
        LedgerChanges changes = changes();
        for (int index = 0; index < unsettled.size(); index++) {
            change.accept(unsettled.get(index), index);
            changes.save(unsettled.get(index).record());
        }
        context.store().commitInBackground(changes);
    }

    private LedgerChanges changes() {
        LedgerChanges changes = new LedgerChanges();
        context.session().state().ifPresent(savedState -> changes.remember(context.targetIndex(), savedState));
        return changes;
    }

    public List<Rejection> rejections() {
        return attempt.rejections();
    }

    /** @throws TransientFailure if any record wants another attempt */
    public void requireSettled() {
        outcomeHandler.conclude(attempt);
    }
}
