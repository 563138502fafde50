package io.bactrian.routes.write;

import io.bactrian.connectors.Outcome;
import io.bactrian.ledger.LedgerChanges;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.RecordSnapshot;
import io.bactrian.routes.process.SampleCollector;
import io.bactrian.routes.process.TargetContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides what the ledger keeps of the records that one target accepts. It is the same for each of them. */
final class ContentKeeper {
    private final TargetContext context;
    private final SampleCollector samples = new SampleCollector();

    /** If so, the steps cannot show a recheck what a row was sent as. */
    private final boolean usesTheTime;

    private @Nullable Boolean lookedIn;

    ContentKeeper(TargetContext context) {
        this.context = context;
        this.usesTheTime = context.stepsUseTheTime();
    }

    Optional<String> snapshot(PendingWrite write, Outcome.Accepted accepted) {
        boolean whole = !context.targetKeepsContent() || isLookedIn() || usesTheTime;
        if (!whole && !context.needsSourceLater()) {
            return Optional.empty();
        }
        Map<String, String> versions = context.scenario().input().sendsPartialRecords()
                        && write.mapped().version().isPresent()
                ? RecordSnapshot.of(write.record().snapshot()).versions()
                : null;
        List<Map<String, @Nullable Object>> sent =
                whole ? List.of(write.content().row().fields()) : List.of();
        return new RecordSnapshot(write.input().source().fields(), sent, accepted.result(), null, versions).toJson();
    }

    /** A field that no step uses may have changed, and a look-up may ask for it. */
    void noteUnchanged(PendingWrite write) {
        TrackedRecord record = write.record();
        if (context.targetIndex() > 0
                || record.snapshot().isEmpty()
                || context.scenario().input().sendsPartialRecords()
                || (record.mappedWith().hasSourceOf(write.mappedWith()) && !isLookedIn())) {
            return;
        }
        RecordSnapshot kept = RecordSnapshot.of(record.snapshot());
        if (!kept.source().isEmpty()) {
            write.apply(new RecordTransition.SnapshotTaken(
                    kept.withSource(write.input().source()).toJson()));
        }
    }

    /** A look-up may ask for fields of the source, which the table lacks. */
    private boolean isLookedIn() {
        if (lookedIn == null) {
            lookedIn = context.scenario().isLookedIn();
        }
        return lookedIn;
    }

    void noteDelivery(PendingWrite write, Outcome.Accepted accepted, LedgerChanges changes) {
        if (!context.targetKeepsContent()) {
            changes.note(write.event(RecordHistoryEvent.Kind.DELIVERED, accepted.reply()));
            return;
        }
        if (!context.store().keepsCompact(write.record())) {
            changes.note(RecordHistoryEvent.plain(
                    write.sourceKey(),
                    context.now(),
                    RecordHistoryEvent.Kind.DELIVERED,
                    context.about(accepted.reply())));
        }
        samples.offer(write, changes);
    }
}
