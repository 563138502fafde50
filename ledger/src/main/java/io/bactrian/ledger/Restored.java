package io.bactrian.ledger;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** Scenarios whose targets may hold more than a restored ledger knows, until they have caught up. */
public final class Restored {
    private final Database database;

    Restored(Database database) {
        this.database = database;
    }

    /** A dead letter may have been delivered or superseded since, so none is replayed but by a person or a new read. */
    static void mark(Handle handle, List<String> scenarios) {
        handle.execute(
                "update record set digest = ? || digest where digest not like ? and digest <> ?",
                Holding.UNSURE,
                Holding.UNSURE + "%",
                Holding.WITHDRAWN);
        handle.execute("update scenario set content_digest = null");
        handle.execute("update dead_letter set retry_at = null where closed_as is null");
        handle.execute("delete from restored");
        scenarios.forEach(name -> handle.execute(
                "insert into restored select ?, coalesce(max(id), 0), ?, false from inbox where scenario = ?",
                name,
                Instant.now().toEpochMilli(),
                name));
    }

    /** Present until it has caught up: the last of its calls that waited when the backup was made, or 0. */
    public Optional<Long> lastCall(String scenario) {
        return database.read(
                handle -> handle.select("select last_call from restored where scenario = ? and not caught_up", scenario)
                        .mapTo(Long.class)
                        .findOne());
    }

    public void caughtUp(RunLog log, String scenario) {
        log.write(handle -> handle.execute("update restored set caught_up = true where scenario = ?", scenario));
    }

    public boolean happenedAfter(String scenario, Instant time) {
        return database.read(handle -> handle.select(
                        "select 1 from restored where scenario = ? and restored_at > ?", scenario, time.toEpochMilli())
                .mapTo(Integer.class)
                .findOne()
                .isPresent());
    }
}
