package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.PreparedCall;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.Withdrawing;
import io.bactrian.connectors.WritePlan;
import io.bactrian.ledger.Changes;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.RecordState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.data.Row;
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
public final class Batch {
    /** One write is several calls, and a crash may come in the last of them. */
    private static final int CALLS_IN_A_WRITE = 10;

    private final Desk desk;
    private final Settlement settlement;
    private List<Parcel> unsettled;
    private List<Row> rows = List.of();
    private List<RecordState> before = List.of();
    private @Nullable WritePlan plan;
    private Duration timeToSettle = Duration.ZERO;
    private WriteAttempt attempt;
    private int attempts;

    Batch(Desk desk, Settlement settlement, List<Parcel> parcels) {
        this.desk = desk;
        this.settlement = settlement;
        this.unsettled = parcels;
        this.attempt = new WriteAttempt(false, desk.now());
    }

    public void beginAttempt() {
        attempt =
                new WriteAttempt(++attempts >= desk.scenario().timing().retry().attempts(), desk.now());
    }

    /** Those that are not yet settled, as the target is to get them. Of a withdrawal, only their keys. */
    public List<Row> rows() {
        return unsettled.stream()
                .map(parcel -> parcel.isWithdrawal()
                        ? desk.output().target().rowOf(parcel.record().targetKey())
                        : parcel.content().row())
                .toList();
    }

    public void lookUp() {
        timeToSettle = Duration.ZERO;
        if (!unsettled.isEmpty()) {
            settleUnsent(UnknownFields.check(desk, unsettled));
        }
        if (unsettled.isEmpty()) {
            return;
        }
        Instant now = desk.now();
        List<EarlierWrites> earlier = unsettled.stream()
                .map(parcel -> Copy.of(parcel.record().copy()).past())
                .toList();
        rows = rows();
        WritePlan found = unsettled.get(0).isWithdrawal()
                ? ((Withdrawing) desk.session()).planWithdrawal(rows, earlier)
                : desk.session().plan(rows, earlier);
        Map<Parcel, Outcome> decided = new LinkedHashMap<>();
        for (int index = 0; index < unsettled.size(); index++) {
            Parcel parcel = unsettled.get(index);
            Optional<Message> refusal = found.refusal(index);
            if (refusal.isPresent()) {
                decided.put(parcel, new Outcome.Rejected(refusal.get(), false));
            } else if (parcel.changesKey() || parcel.record().holding().doubt().isPresent()) {
                consider(parcel, exists(found, index), now).ifPresent(outcome -> decided.put(parcel, outcome));
            }
        }
        plan = found;
        if (!timeToSettle.isZero() && desk.session().earlierWritesHaveEnded()) {
            timeToSettle = Duration.ZERO;
        }
        if (!decided.isEmpty()) {
            settleUnsent(decided);
            lookUp();
        }
    }

    private boolean exists(WritePlan found, int index) {
        return desk.canRecover() && found.exists(index);
    }

    private void settleUnsent(Map<Parcel, Outcome> decided) {
        if (decided.isEmpty()) {
            return;
        }
        synchronized (desk.log()) {
            Changes changes = new Changes();
            decided.forEach((parcel, outcome) -> settlement.settle(parcel, outcome, attempt, changes));
            desk.log().commit(changes);
        }
        unsettled = unsettled.stream()
                .filter(parcel -> !decided.containsKey(parcel))
                .toList();
    }

    /** The record's outcome, if the look-up alone decides it. */
    private Optional<Outcome> consider(Parcel parcel, boolean exists, Instant now) {
        TrackedRecord record = parcel.record();
        if (parcel.changesKey() && !exists && desk.spec().recovery() != TargetSpec.Recovery.NONE) {
            return Optional.of(new Outcome.Rejected(
                    Message.of(
                            "delivery.target-no-sending-would", parcel.mapped().targetKey(), record.targetKey()),
                    false));
        }
        Optional<Holding.Doubt> doubt = record.holding().doubt();
        boolean same = doubt.filter(
                        write -> write.digest().equals(parcel.content().digest()))
                .isPresent();
        if (exists && same && doubt.get().creates() && desk.spec().recovery() == TargetSpec.Recovery.CONFIRM) {
            record.apply(new RecordEvent.DoubtCleared());
            return Optional.of(new Outcome.Accepted(Message.of("delivery.found-after-write-had"), null));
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

    /** Makes the intent durable, and gives the call that may then be made. */
    public PreparedCall.WriteBatch storeIntent() {
        IntStream.range(0, unsettled.size()).forEach(this::prepare);
        before = unsettled.stream().map(parcel -> parcel.record().state()).toList();
        unsettled.stream()
                .filter(parcel -> desk.spec().has(TargetSpec.Feature.GUARDS_EDITS) && !parcel.isWithdrawal())
                .forEach(parcel -> remember(parcel, parcel.content().row()));
        Instant latest = desk.now()
                .plus(desk.link().timeout().multipliedBy(CALLS_IN_A_WRITE))
                .plus(desk.settle());
        watchForDoubles();
        commitEach((parcel, index) -> parcel.record()
                .apply(new RecordEvent.MaybeWritten(parcel.content().digest(), latest)));
        return new PreparedCall.WriteBatch(desk.output().endpoint(), rows, this::write);
    }

    /** Only a failure of the connector itself shows that no call is on its way. */
    private List<Outcome> write() {
        try {
            return requireNonNull(plan).write();
        } catch (TransientFailure | FatalFailure | ConfigException e) {
            commitEach((parcel, index) -> {
                parcel.record()
                        .apply(new RecordEvent.CallEnded(before.get(index).holding()));
                if (desk.spec().recovery() == TargetSpec.Recovery.REPEAT) {
                    parcel.record().apply(new RecordEvent.PartlyWritten());
                }
            });
            throw e;
        }
    }

    /** An earlier write that was to create the record has not landed in time, and still may. */
    private void watchForDoubles() {
        Changes changes = new Changes();
        for (Parcel parcel : unsettled) {
            if (desk.spec().has(TargetSpec.Feature.FINDS_DOUBLES)
                    && !parcel.isWithdrawal()
                    && parcel.record()
                            .holding()
                            .doubt()
                            .filter(Holding.Doubt::creates)
                            .isPresent()) {
                changes.watchForDouble(parcel.record(), desk.now());
            }
        }
        if (!changes.isEmpty()) {
            desk.log().commit(changes);
        }
    }

    /** @param answer what the endpoint gave. Anything but an outcome for each record leaves them all in doubt */
    public void storeOutcomes(@Nullable Object answer) {
        List<?> outcomes = answer instanceof List<?> list
                        && list.size() == unsettled.size()
                        && list.stream().allMatch(Outcome.class::isInstance)
                ? list
                : Collections.nCopies(
                        unsettled.size(),
                        new Outcome.Unknown(Message.of("delivery.target-endpoint-gave-no"), Optional.empty()));
        attempt.writeAgainAfter(Optional.empty());
        synchronized (desk.log()) {
            Changes changes = changes();
            List<Parcel> left = new ArrayList<>();
            for (int index = 0; index < unsettled.size(); index++) {
                Parcel parcel = unsettled.get(index);
                Outcome outcome = (Outcome) outcomes.get(index);
                parcel.record()
                        .apply(new RecordEvent.CallEnded(before.get(index).holding()));
                if (outcome instanceof Outcome.Rejected refusal && !refusal.saved()) {
                    parcel.record()
                            .apply(new RecordEvent.SnapshotTaken(
                                    before.get(index).copy()));
                }
                if (!settlement.settle(parcel, outcome, attempt, changes)) {
                    left.add(parcel);
                }
                requireNonNull(plan).stored(index).ifPresent(row -> remember(parcel, row));
            }
            unsettled = left;
            desk.log().commit(changes);
        }
    }

    /** As something that the target may hold from us. */
    private void remember(Parcel parcel, Row row) {
        parcel.record()
                .apply(new RecordEvent.SnapshotTaken(
                        Copy.of(parcel.record().copy()).and(row).toJson()));
    }

    /** Brings up to date what the target holds of a record just before this write. */
    private void prepare(int index) {
        Parcel parcel = unsettled.get(index);
        if (parcel.record().holding().doubt().isPresent() && exists(requireNonNull(plan), index)) {
            parcel.record().apply(new RecordEvent.Found());
        }
        if (parcel.changesKey()) {
            parcel.record().apply(new RecordEvent.Rekeyed(parcel.mapped().targetKey()));
        }
    }

    /** Where a run replaces the target, a write only checks the records, and there is no intent to keep. */
    private void commitEach(ObjIntConsumer<Parcel> change) {
        if (desk.replaces()) {
            return;
        }
        Changes changes = changes();
        for (int index = 0; index < unsettled.size(); index++) {
            change.accept(unsettled.get(index), index);
            changes.save(unsettled.get(index).record());
        }
        desk.log().commit(changes);
    }

    private Changes changes() {
        Changes changes = new Changes();
        desk.session().state().ifPresent(memo -> changes.remember(desk.leg(), memo));
        return changes;
    }

    public List<Rejection> rejections() {
        return attempt.rejections();
    }

    /** @throws TransientFailure if any record wants another attempt */
    public void requireSettled() {
        settlement.conclude(attempt);
    }
}
