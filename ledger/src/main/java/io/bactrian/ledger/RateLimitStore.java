package io.bactrian.ledger;

import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;

/** Recent outside calls, so that a connection's rate holds across runs and processes. */
public final class RateLimitStore {
    /** At most so many calls in any span of this length. */
    public record Rate(int calls, Duration per) {}

    private final LedgerDatabase database;

    RateLimitStore(LedgerDatabase database) {
        this.database = database;
    }

    /** A pause that ends later stays. */
    public void pause(String connection, Instant until) {
        database.update("""
                insert into pause values (?, ?) on conflict (connection_name) do update set ends_at = excluded.ends_at
                where excluded.ends_at > pause.ends_at""", connection, until.toEpochMilli());
    }

    /** Zero unless the server has asked for a pause that has not ended. */
    public Duration pauseLeft(String connection, Instant now) {
        String sql = "select ends_at - ? from pause where connection_name = ? and ends_at > ?";
        long millis = now.toEpochMilli();
        return Duration.ofMillis(database.read(handle -> BulkStatements.number(handle, sql, millis, connection, millis))
                .orElse(0));
    }

    /** Counts a call and gives zero if every rate allows one now. Otherwise counts nothing, and gives the wait. */
    public Duration admit(String connection, List<Rate> rates, Instant now) {
        return database.write(handle -> {
            String nextSerial = "select coalesce(max(serial), 0) + 1 from outside_call where connection_name = ?";
            long next = handle.select(nextSerial, connection).mapTo(Long.class).one();
            String calledAt = "select called_at from outside_call where connection_name = ? and serial = ?";
            Duration wait = rates.stream()
                    .flatMap(rate -> handle
                            .select(calledAt, connection, next - rate.calls())
                            .mapTo(Long.class)
                            .findOne()
                            .map(called -> Duration.between(
                                    now, Instant.ofEpochMilli(called).plus(rate.per())))
                            .stream())
                    .reduce(Duration.ZERO, ObjectUtils::max);
            if (wait.isZero()) {
                int kept = rates.stream().mapToInt(Rate::calls).max().orElse(0);
                handle.execute("insert into outside_call values (?, ?, ?)", connection, next, now.toEpochMilli());
                handle.execute(
                        "delete from outside_call where connection_name = ? and serial <= ?", connection, next - kept);
            }
            return wait;
        });
    }
}
