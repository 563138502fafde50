package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** The one holder of a scenario's lock. */
public final class LockedScenario implements AutoCloseable {
    /** What a run forgets before it starts. */
    public enum Forget {
        NOTHING,
        WATERMARK,
        EVERYTHING
    }

    private final LedgerDatabase database;
    private final String scenario;
    private final LedgerStore.Lock lock;

    LockedScenario(LedgerDatabase database, String scenario, LedgerStore.Lock lock) {
        this.database = database;
        this.scenario = scenario;
        this.lock = lock;
    }

    /** Nothing before the first run. */
    public Optional<ScenarioState> state() {
        return ScenarioState.find(database, scenario);
    }

    public boolean remembersRecords() {
        return ScenarioNameStore.remembersRecords(database, scenario);
    }

    /** Ends any run that still counts as running. Its writer has lost the lock, and from here on commits nothing. */
    public RunStore start(RunSummary.Kind kind, ScenarioIdentity identity, Forget forget, Instant now) {
        return write(handle -> {
            long id = bind(handle, identity);
            StagingArea.clear(handle, id);
            if (forget != Forget.NOTHING) {
                handle.execute("update scenario set watermark = null where id = ?", id);
            }
            if (forget == Forget.EVERYTHING) {
                handle.execute("update scenario set steps_digest = ? where id = ?", identity.stepsDigest(), id);
                handle.select("select id from scenario where name in (?, ?)", scenario, scenario + RunStore.PARTS)
                        .mapTo(Long.class)
                        .list()
                        .forEach(each -> forgetRecords(handle, each, now));
            }
            handle.execute("""
                    update run set status = 'INTERRUPTED'
                    where status = 'RUNNING' and id = (select max(id) from run where scenario_id = ?)""", id);
            String insertRun =
                    "insert into run (scenario_id, kind, status, started_at) values (?, ?, 'RUNNING', ?) returning id";
            long run = handle.select(insertRun, id, kind, now.toEpochMilli())
                    .mapTo(Long.class)
                    .one();
            return new RunStore(database, lock, id, run, DeadLetterStore.newestId(handle), null);
        });
    }

    private long bind(Handle handle, ScenarioIdentity identity) {
        return handle.select("""
                        insert into scenario (name, source_address, target_address, steps_digest) values (?, ?, ?, ?)
                        on conflict (name) do update
                        set source_address = excluded.source_address, target_address = excluded.target_address
                        returning id""", scenario, identity.sourceAddress(), identity.targetAddress(), identity.stepsDigest())
                .mapTo(Long.class)
                .one();
    }

    /** A write that may still land is not forgotten, or starting over could create its record twice. */
    private static void forgetRecords(Handle handle, long id, Instant now) {
        CompactRecordTable.expand(handle, id);
        Stream.of("target", "member", "bundle", "sample", "finding", "record_number")
                .forEach(table -> handle.execute("delete from " + table + " where scenario_id = ?", id));
        handle.execute("update scenario set content_digest = null where id = ?", id);
        handle.execute(
                "delete from record where scenario_id = ? and coalesce(settles_at, 0) <= ?", id, now.toEpochMilli());
        handle.execute("update record set in_target = false, digest = null, version = null where scenario_id = ?", id);
        handle.execute(
                "update dead_letter set closed_as = 'SUPERSEDED' where scenario_id = ? and closed_as is null", id);
    }

    /**
     * Gives up on a dead letter. For a held one that is a person's word that the target has the record, so it counts
     * as sent.
     *
     * @return false if it was no longer open
     */
    public boolean discard(DeadLetter letter, String note, Instant now) {
        return write(handle -> discard(handle, letter, note, now));
    }

    /** In one commit. */
    public void discardAll(List<DeadLetter> letters, String note, Instant now) {
        write(handle -> letters.stream()
                .filter(letter -> discard(handle, letter, note, now))
                .toList());
    }

    private boolean discard(Handle handle, DeadLetter letter, String note, Instant now) {
        String close = "update dead_letter set closed_as = 'DISCARDED' where id = ? and closed_as is null";
        if (handle.execute(close, letter.id()) == 0) {
            return false;
        }
        String idOfScenario = "select id from scenario where name = ?";
        long id = handle.select(idOfScenario, scenario).mapTo(Long.class).one();
        handle.execute(
                "update record set state = 'DISCARDED' where scenario_id = ? and source_key = ?", id, letter.key());
        if (letter.held()) {
            String countAsSent =
                    "update record set digest = doubt_digest, doubt_digest = null, settles_at = null where scenario_id = ? and source_key = ? and doubt_digest is not null";
            handle.execute(countAsSent, id, letter.key());
        }
        Message detail = Message.of("storage.dead-letter", letter.id(), note.isEmpty() ? "" : ": " + note);
        RecordHistoryEvent event =
                RecordHistoryEvent.plain(letter.key(), now, RecordHistoryEvent.Kind.DISCARDED, detail);
        EventTable.append(handle, id, null, List.of(event));
        return true;
    }

    private <T> T write(Function<Handle, T> transaction) {
        return database.writeOwn(handle -> {
            RunStore.requireHeld(lock, handle);
            return transaction.apply(handle);
        });
    }

    /** Notes that a tick of the schedule has had its run. */
    public void served(Instant tick) {
        write(handle -> ScheduleStore.serve(handle, scenario, tick));
    }

    @Override
    public void close() {
        lock.release();
    }
}
