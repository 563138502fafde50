package io.bactrian.ledger;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Commits one run's records. Its counts move in the same transaction, so they add up after any crash. */
final class RecordCommitter {
    /** @param countsBefore which hold again if it fails */
    private record Background(FutureTask<Boolean> task, List<TrackedRecord> records, RunCounts countsBefore) {
        boolean hasAny(Collection<String> sourceKeys) {
            Set<String> wanted = new HashSet<>(sourceKeys);
            return !wanted.isEmpty() && records.stream().anyMatch(record -> wanted.contains(record.sourceKey()));
        }
    }

    private final long scenario;
    private final long run;
    private final @Nullable RecordCommitter whole;
    private final Consumer<Consumer<Handle>> transaction;
    private final List<LedgerChanges> postponed = new ArrayList<>();
    private RunCounts counts = new RunCounts(0, 0, 0, 0, 0, 0);
    private @Nullable RunCounts partCounts;
    private @Nullable CompactRecordTable compact;
    private @Nullable Executor threads;
    private @Nullable FirstLoadKeys firstLoad;
    private @Nullable Background background;

    /** @param whole that of the source's records, if this is of their parts */
    RecordCommitter(long scenario, long run, @Nullable RecordCommitter whole, Consumer<Consumer<Handle>> transaction) {
        this.scenario = scenario;
        this.run = run;
        this.whole = whole;
        this.transaction = transaction;
    }

    /** @param isFirstLoad whether the scenario has no records */
    synchronized void keepCompact(Executor backgroundThreads, boolean isFirstLoad) {
        compact = new CompactRecordTable(scenario, run);
        threads = backgroundThreads;
        firstLoad = isFirstLoad ? new FirstLoadKeys() : null;
    }

    /** Those of these source or target keys that the ledger may have, or be about to have. */
    synchronized Collection<String> maybeStored(Collection<String> keys) {
        return firstLoad == null
                ? keys
                : keys.stream().filter(firstLoad::mayHave).toList();
    }

    boolean keepsCompact(TrackedRecord record) {
        return compact != null && compact.fits(record);
    }

    synchronized RunCounts counts() {
        return counts;
    }

    synchronized void postpone(LedgerChanges changes) {
        if (!changes.isEmpty()) {
            postponed.add(changes);
        }
    }

    /** Afterwards nothing is postponed or under way. */
    synchronized void flush() {
        await();
        if (!postponed.isEmpty()) {
            List<LedgerChanges> all = takePostponed();
            List<TrackedRecord> records = recordsToStore(all);
            RunCounts next = countsAfter(records, all);
            store(records, all, next);
            counts = next;
            if (whole != null) {
                whole.noteParts(next);
            }
        }
    }

    /**
     * A commit in the background may go on, if it has none of these keys.
     *
     * @return those of them that the ledger may have
     */
    synchronized Collection<String> flushFor(Collection<String> sourceKeys) {
        if (!postponed.isEmpty()) {
            flush();
        }
        Collection<String> stored = maybeStored(sourceKeys);
        if (background != null && background.hasAny(stored)) {
            await();
        }
        return stored;
    }

    /** A dead letter may be filed under another key than its record's, so a change to one is committed at once. */
    synchronized void flushInBackground() {
        if (postponed.isEmpty()) {
            return;
        }
        if (threads == null || postponed.stream().anyMatch(LedgerChanges::changesLetters)) {
            flush();
            return;
        }
        await();
        List<LedgerChanges> all = takePostponed();
        List<TrackedRecord> records = recordsToStore(all);
        RunCounts next = countsAfter(records, all);
        background = new Background(new FutureTask<>(() -> store(records, all, next), true), records, counts);
        counts = next;
        threads.execute(background.task);
    }

    /** Fails as the commit in the background did, each time that it is called. */
    synchronized void await() {
        if (background == null) {
            return;
        }
        // If no thread has begun it yet, this one does.
        background.task.run();
        try {
            background.task.get();
            background = null;
        } catch (ExecutionException e) {
            counts = background.countsBefore;
            throw ExceptionUtils.asRuntimeException(e.getCause());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException("interrupted during a commit", e);
        }
    }

    /** For the end of a run. One whose last commit failed has failed already, and may still be able to say so. */
    synchronized void awaitQuietly() {
        try {
            await();
        } catch (RuntimeException | OutOfMemoryError e) {
            background = null;
            postponed.clear();
        }
    }

    private List<LedgerChanges> takePostponed() {
        List<LedgerChanges> all = List.copyOf(postponed);
        postponed.clear();
        return all;
    }

    private List<TrackedRecord> recordsToStore(List<LedgerChanges> all) {
        List<TrackedRecord> records = new ArrayList<>();
        for (LedgerChanges some : all) {
            for (TrackedRecord record : some.records) {
                if (record.join(all)) {
                    records.add(record);
                }
            }
        }
        if (firstLoad != null) {
            records.forEach(firstLoad::add);
        }
        return records;
    }

    private void store(List<TrackedRecord> records, List<LedgerChanges> all, RunCounts next) {
        transaction.accept(handle -> {
            store(handle, next);
            RecordTable.save(
                    handle, scenario, compact == null ? records : compact.save(handle, records), compact != null);
            all.forEach(some -> some.storeBesideRecords(handle, scenario, run));
        });
        records.forEach(TrackedRecord::noteCommitted);
    }

    /** Absent unless records were split or grouped. */
    synchronized Optional<RunCounts> partCounts() {
        return Optional.ofNullable(partCounts);
    }

    private synchronized void noteParts(RunCounts parts) {
        partCounts = parts;
        counts = new RunCounts(
                counts.filtered(),
                counts.unchanged(),
                counts.delivered(),
                counts.dead(),
                counts.pending(),
                parts.withdrawn());
    }

    /** Parts are not counted in the run, but for their withdrawals. */
    private void store(Handle handle, RunCounts next) {
        if (whole != null) {
            handle.execute("update run set withdrawn = ? where id = ?", next.withdrawn(), run);
            return;
        }
        String sql =
                "update run set filtered = ?, unchanged = ?, delivered = ?, dead = ?, pending = ?, withdrawn = ? where id = ?";
        BulkStatements.execute(
                handle,
                sql,
                next.filtered(),
                next.unchanged(),
                next.delivered(),
                next.dead(),
                next.pending(),
                next.withdrawn(),
                run);
    }

    /** @param state unchanged or delivered */
    synchronized void settlePending(RecordStatus state, Consumer<Handle> alongside) {
        flush();
        long sent = state == RecordStatus.DELIVERED ? counts.pending() : 0;
        RunCounts next = new RunCounts(
                counts.filtered(),
                counts.unchanged() + counts.pending() - sent,
                counts.delivered() + sent,
                counts.dead(),
                0,
                counts.withdrawn());
        transaction.accept(handle -> {
            store(handle, next);
            String sql = "update record set state = ? where scenario_id = ? and run_id = ? and state = 'PENDING'";
            handle.execute(sql, state, scenario, run);
            alongside.accept(handle);
        });
        counts = next;
        if (whole != null) {
            whole.noteParts(next);
        }
    }

    @SuppressWarnings("EnumOrdinal")
    private RunCounts countsAfter(List<TrackedRecord> records, List<LedgerChanges> all) {
        long[] change = new long[RecordStatus.values().length];
        for (TrackedRecord record : records) {
            if (record.targetIndex() == 0) {
                record.countedIn(run).ifPresent(state -> change[state.ordinal()]--);
                RecordLastRead last = record.lastRead().orElseThrow();
                change[last.state().ordinal()] += last.run() == run ? 1 : 0;
            }
        }
        ToLongFunction<RecordStatus> more = state -> change[state.ordinal()];
        return new RunCounts(
                counts.filtered() + more.applyAsLong(RecordStatus.FILTERED) + more.applyAsLong(RecordStatus.DISCARDED),
                counts.unchanged() + more.applyAsLong(RecordStatus.UNCHANGED),
                counts.delivered() + more.applyAsLong(RecordStatus.DELIVERED),
                counts.dead() + more.applyAsLong(RecordStatus.DEAD),
                counts.pending() + more.applyAsLong(RecordStatus.PENDING),
                counts.withdrawn()
                        + all.stream()
                                .flatMap(changes -> changes.events.stream())
                                .filter(event -> event.kind() == RecordHistoryEvent.Kind.WITHDRAWN)
                                .count());
    }
}
