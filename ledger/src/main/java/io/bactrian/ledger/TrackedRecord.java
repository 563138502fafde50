package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One source record in one target, as a run has loaded it. Its events count only once it is committed with {@link LedgerChanges}. */
public final class TrackedRecord {
    private final String sourceKey;
    private final int targetIndex;
    private RecordState state;
    private Optional<RecordState> committed;
    private Optional<DeadLetter> letter = Optional.empty();
    private boolean loadedCompact;
    private @Nullable Object commit;
    private CompactRecordTable.@Nullable Batch batch;

    /** @param stored absent if the ledger has no such record */
    TrackedRecord(String sourceKey, int targetIndex, Optional<RecordState> stored) {
        this.sourceKey = sourceKey;
        this.targetIndex = targetIndex;
        this.state = stored.orElse(RecordState.NEW);
        this.committed = stored;
    }

    static TrackedRecord compact(String sourceKey, RecordState stored) {
        TrackedRecord record = new TrackedRecord(sourceKey, 0, Optional.of(stored));
        record.loadedCompact = true;
        return record;
    }

    /** Until its next commit. */
    boolean wasLoadedCompact() {
        return loadedCompact;
    }

    public void apply(RecordTransition event) {
        state = event.applyTo(state);
    }

    public String sourceKey() {
        return sourceKey;
    }

    /** Which of the scenario's targets this is about, from 0. */
    public int targetIndex() {
        return targetIndex;
    }

    public RecordState state() {
        return state;
    }

    public TargetKey targetKey() {
        return state.targetKey();
    }

    public TargetState targetState() {
        return state.targetState();
    }

    public Optional<RecordLastRead> lastRead() {
        return state.lastRead();
    }

    public Optional<String> snapshot() {
        return state.snapshot();
    }

    public MappingDigests mappedWith() {
        return state.mappedWith();
    }

    /** Whether the target may have it, and it has not been reported as dropped. */
    public boolean isLiveInTarget() {
        return targetState().inTarget() && lastRead().orElseThrow().state() != RecordStatus.FILTERED;
    }

    /** Its open dead letter. */
    public Optional<DeadLetter> letter() {
        return letter;
    }

    void letter(Optional<DeadLetter> open) {
        letter = open;
    }

    /** The state in which the ledger has counted it in this run so far. */
    Optional<RecordStatus> countedIn(long run) {
        return committed
                .flatMap(RecordState::lastRead)
                .filter(last -> last.run() == run)
                .map(RecordLastRead::state);
    }

    /** Whether the target now holds what the ledger had as held or on its way, and only its run and state are new besides. */
    boolean hasOnlySettled() {
        RecordLastRead now = lastRead().orElseThrow();
        RecordState stored = committed.orElse(RecordState.NEW);
        boolean sameSource = stored.lastRead()
                .filter(last -> last.sourceDigest().equals(now.sourceDigest())
                        && last.version().equals(now.version()))
                .isPresent();
        return sameSource
                && state.equals(stored.with(now).with(stored.targetState().landed()));
    }

    /** @return false if it is in that commit already */
    @SuppressWarnings("ReferenceEquality")
    boolean join(Object next) {
        boolean isNew = commit != next;
        commit = next;
        return isNew;
    }

    /** The unsettled batch that its compact row belongs to. */
    CompactRecordTable.@Nullable Batch batch() {
        return batch;
    }

    void batch(CompactRecordTable.@Nullable Batch unsettled) {
        batch = unsettled;
    }

    void noteCommitted() {
        commit = null;
        committed = Optional.of(state);
        loadedCompact = false;
    }
}
