package io.bactrian.ledger;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** One run's way into the ledger. Every write first proves that the run is still its scenario's current one. */
public final class RunStore {
    /** After a scenario's name, it names the records that are its parts. No file's name has a slash. */
    public static final String PARTS = "/parts";

    /** The source's saved state is kept with those of the targets, which count from 0. */
    private static final int SOURCE = -1;

    private final LedgerDatabase database;
    private final LedgerStore.Lock lock;
    private final long scenario;
    private final long run;
    private final @Nullable RunStore whole;
    private final long newestLetterAtStart;
    private final RecordCommitter committer;

    RunStore(
            LedgerDatabase database,
            LedgerStore.Lock lock,
            long scenario,
            long run,
            long newestLetterAtStart,
            @Nullable RunStore whole) {
        this.newestLetterAtStart = newestLetterAtStart;
        this.whole = whole;
        this.lock = lock;
        this.database = database;
        this.scenario = scenario;
        this.run = run;
        this.committer = new RecordCommitter(
                scenario,
                run,
                whole == null ? null : whole.committer,
                work -> inTransaction(database, lock, run, work));
    }

    public long id() {
        return run;
    }

    /** A dead letter with a higher id is this run's own. */
    public long newestLetterAtStart() {
        return newestLetterAtStart;
    }

    /**
     * For a run into one keyed table, whose content the ledger does not keep.
     *
     * @param threads for {@link #commitInBackground}
     */
    public void keepCompact(Executor threads) {
        flush();
        boolean hasRecords = database.read(handle -> Stream.of("record", "compact_record")
                .anyMatch(table -> BulkStatements.hasRows(handle, table, scenario)));
        committer.keepCompact(threads, !hasRecords);
    }

    /** If so, its row tells of its last delivery, and needs no event. */
    public boolean keepsCompact(TrackedRecord record) {
        return committer.keepsCompact(record);
    }

    /** As of the last commit that has begun. */
    public RunCounts counts() {
        return committer.counts();
    }

    /** A record for each of the keys, for the first target, with its open dead letter; a blank one for a key never read. */
    public Map<String, TrackedRecord> load(int targetIndex, Collection<String> keys) {
        Collection<String> stored = committer.flushFor(keys);
        Map<String, TrackedRecord> records = new HashMap<>(2 * keys.size());
        if (keys.isEmpty()) {
            return records;
        }
        return database.read(handle -> {
            RecordTable.bySourceKey(handle, scenario, stored).stream()
                    .filter(record -> record.targetIndex() == targetIndex)
                    .forEach(record -> records.put(record.sourceKey(), record));
            keys.forEach(key ->
                    records.computeIfAbsent(key, absent -> new TrackedRecord(key, targetIndex, Optional.empty())));
            if (targetIndex == 0 && DeadLetterStore.anyOpen(handle, scenario)) {
                DeadLetterStore.openBySourceKey(handle, scenario, keys)
                        .forEach(letter ->
                                requireNonNull(records.get(letter.key())).letter(Optional.of(letter)));
            }
            return records;
        });
    }

    /**
     * The records that have these keys in the target, in any scope, without their dead letters.
     *
     * @param known by source key, the records that were loaded just now, which stand in for the ledger's copies of them
     */
    public List<TrackedRecord> addressed(
            int targetIndex, Set<String> targetKeys, Function<String, Optional<TrackedRecord>> known) {
        List<String> unknown = new ArrayList<>();
        List<TrackedRecord> found = new ArrayList<>();
        targetKeys.forEach(key -> known.apply(key).ifPresentOrElse(found::add, () -> unknown.add(key)));
        if (!committer.maybeStored(targetKeys).isEmpty()) {
            awaitCommit();
            found.addAll(0, database.read(handle -> {
                unknown.addAll(RecordTable.sourceKeysOf(handle, scenario, targetKeys));
                return RecordTable.bySourceKey(handle, scenario, unknown);
            }));
        }
        found.removeIf(record -> record.targetIndex() != targetIndex
                || !targetKeys.contains(record.targetKey().value()));
        found.replaceAll(record -> known.apply(record.sourceKey()).orElse(record));
        return found;
    }

    /** Commits them with whatever this run next writes, or before it next loads. A crash before then only undoes them. */
    public void commitSoon(LedgerChanges changes) {
        committer.postpone(changes);
    }

    public void flush() {
        committer.flush();
    }

    public synchronized void commit(LedgerChanges changes) {
        commitSoon(changes);
        flush();
    }

    /** As {@link #commit}, unless the run {@link #keepCompact keeps compact}. Then their records must not change before {@link #awaitCommit}. */
    public synchronized void commitInBackground(LedgerChanges changes) {
        commitSoon(changes);
        committer.flushInBackground();
    }

    /** Returns once what was committed in the background is durable. */
    public void awaitCommit() {
        committer.await();
    }

    /** @param state unchanged or delivered */
    void settlePending(RecordStatus state, Consumer<Handle> alongside) {
        committer.settlePending(state, alongside);
    }

    /** The same run's way to the parts that its records are split or grouped into. */
    public RunStore parts() {
        AtomicLong id = new AtomicLong();
        write(handle -> {
            id.set(handle.select("""
 insert into scenario (name, source_address, target_address, steps_digest)
 select name || ?, '', '', '' from scenario where id = ?
 on conflict (name) do update set steps_digest = '' returning id""", PARTS, scenario).mapTo(Long.class).one());
            StagingArea.clear(handle, id.get());
        });
        return new RunStore(database, lock, id.get(), run, newestLetterAtStart, this);
    }

    /** The source keys that begin with this one and a bar. */
    public List<String> keysUnder(String key) {
        String sql =
                "select source_key from record where scenario_id = ? and leg = 0 and source_key > ? and source_key < ?";
        return database.list(String.class, sql, scenario, key + "|", key + "}");
    }

    public GroupStore groups() {
        return new GroupStore(database, this, scenario);
    }

    public AppliedSettingsStore applied() {
        return new AppliedSettingsStore(database, this, scenario);
    }

    public SeenSourceFields sourceFields() {
        return new SeenSourceFields(database, this, scenario);
    }

    public OverlappingScenarios overlapping() {
        return new OverlappingScenarios(database, scenario);
    }

    public ResentKeyStore resent() {
        return new ResentKeyStore(database, this, scenario);
    }

    /** Whether a target is known to have been left with any record. */
    public boolean hasDelivered(int targetIndex) {
        return exists("leg = ? and in_target and digest is not null", targetIndex);
    }

    /** Whether the scenario's records have ever come out of an older backup. */
    public boolean wasRestored() {
        return database.hasRow(
                "select 1 from restored where scenario = (select name from scenario where id = ?)", scenario);
    }

    /** Whether the source has given this run nothing so far. */
    public boolean hasReadNothing() {
        return (whole == null ? this : whole).counts().read() == 0;
    }

    boolean exists(String condition, Object value) {
        awaitCommit();
        return RecordTable.BOTH.stream()
                .map(table -> "select exists (select 1 from " + table + " where scenario_id = ? and " + condition + ")")
                .anyMatch(sql -> database.one(Boolean.class, sql, scenario, value));
    }

    public SampleStore samples() {
        return new SampleStore(database, this, scenario);
    }

    public StagingArea staging() {
        return new StagingArea(database, this, scenario);
    }

    public Optional<String> savedState(int targetIndex) {
        return database.find(
                String.class, "select memo from target where scenario_id = ? and leg = ?", scenario, targetIndex);
    }

    public Optional<String> sourceState() {
        return savedState(SOURCE);
    }

    public void rememberSource(String savedState) {
        LedgerChanges changes = new LedgerChanges();
        changes.remember(SOURCE, savedState);
        write(handle -> changes.storeBesideRecords(handle, scenario, run));
    }

    /** For when a target has lost all that it was sent. Dead letters stay. */
    public void forgetDeliveries(int targetIndex) {
        write(handle -> {
            String forgetProgress = "update scenario set watermark = null, content_digest = null where id in (?, ?)";
            handle.execute(forgetProgress, scenario, whole == null ? scenario : whole.scenario);
            if (targetIndex == 0) {
                CompactRecordTable.expand(handle, scenario);
            }
            String forgetRecords =
                    "update record set in_target = false, digest = null, copy = null, doubt_digest = null, settles_at = null where scenario_id = ? and leg = ?";
            handle.execute(forgetRecords, scenario, targetIndex);
            handle.execute("delete from target where scenario_id = ? and leg = ?", scenario, targetIndex);
            handle.execute("""
                    update dead_letter set held = false where scenario_id = ? and closed_as is null and not exists (
                        select 1 from record r where r.scenario_id = dead_letter.scenario_id
                            and r.source_key = dead_letter.source_key and r.doubt_digest is not null)""", scenario);
        });
    }

    public void covers(Instant start, Instant end) {
        String sql = "update run set window_start = ?, window_end = ? where id = ?";
        update(sql, start.toEpochMilli(), end.toEpochMilli(), run);
    }

    /** It never moves back. */
    public void advanceWatermark(Instant to) {
        flush();
        if (counts().pending() > 0) {
            throw new IllegalStateException("the watermark cannot pass " + counts().pending() + " pending records");
        }
        long millis = to.toEpochMilli();
        String sql = "update scenario set watermark = ? where id = ? and (watermark is null or watermark < ?)";
        update(sql, millis, scenario, millis);
    }

    /** @param passed how many pieces passed each step, by its id */
    public RunSummary finish(RunSummary.Status status, Optional<Message> error, Map<String, Long> passed, Instant now) {
        committer.awaitQuietly();
        flush();
        RunCounts counts = counts();
        write(handle -> {
            StagingArea.clear(handle, scenario);
            HourlyCounts.add(handle, scenario, counts, now);
            if (counts.delivered() + counts.withdrawn() > 0) {
                FindingStore.closeSent(handle, scenario, run);
            }
        });
        Map<String, Long> all = new TreeMap<>(passed);
        committer.partCounts().ifPresent(parts -> all.put(PARTS, parts.delivered()));
        String sql = "update run set status = ?, error = ?, ended_at = ?, passed = ? where id = ?";
        write(handle -> handle.execute(sql, status, error.orElse(null), now.toEpochMilli(), Json.write(all), run));
        return database.read(handle -> RunHistoryReader.run(handle, run));
    }

    static void requireHeld(LedgerStore.Lock lock, Handle handle) {
        if (!lock.isHeld(handle)) {
            throw new LedgerException("storage.run-lost-lock-stops");
        }
    }

    void update(String sql, Object... values) {
        write(handle -> handle.execute(sql, values));
    }

    void write(Consumer<Handle> transaction) {
        flush();
        inTransaction(database, lock, run, transaction);
    }

    private static void inTransaction(
            LedgerDatabase database, LedgerStore.Lock lock, long run, Consumer<Handle> transaction) {
        database.writeOwn(handle -> {
            requireHeld(lock, handle);
            // An update and not a query, so that the row stays locked until the commit.
            if (BulkStatements.execute(
                            handle, "update run set status = status where id = ? and status = 'RUNNING'", run)
                    == 0) {
                throw new LedgerException("storage.another-run-taken-over");
            }
            transaction.accept(handle);
            return true;
        });
    }
}
