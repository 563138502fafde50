package io.bactrian.ledger;

import java.time.Instant;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** How far each schedule has been served, so that a tick missed while the service was down is made up for. */
public final class ScheduleStore {
    private final LedgerDatabase database;

    ScheduleStore(LedgerDatabase database) {
        this.database = database;
    }

    public Optional<Instant> last(String scenario) {
        return database.find(Long.class, "select due_at from tick where scenario = ?", scenario)
                .map(Instant::ofEpochMilli);
    }

    /** The last tick; or, for a schedule that has had none, this one from now on. */
    public Instant lastOr(String scenario, Instant baseline) {
        return last(scenario).orElseGet(() -> {
            database.update("insert into tick values (?, ?) on conflict do nothing", scenario, baseline.toEpochMilli());
            return last(scenario).orElseThrow();
        });
    }

    static int serve(Handle handle, String scenario, Instant tick) {
        String sql = "insert into tick values (?, ?) on conflict (scenario) do update set due_at = excluded.due_at";
        return handle.execute(sql, scenario, tick.toEpochMilli());
    }

    public boolean isPaused(String scenario) {
        return database.hasRow("select 1 from paused where scenario = ?", scenario);
    }

    public void pause(String scenario, boolean paused) {
        String sql = paused
                ? "insert into paused values (?) on conflict do nothing"
                : "delete from paused where scenario = ?";
        database.update(sql, scenario);
    }
}
