package io.bactrian.ledger;

import io.bactrian.transforms.data.Digests;
import java.sql.SQLException;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import javax.sql.DataSource;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.jdbi.v3.core.JdbiException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * PostgreSQL's advisory locks, all on one session. It is kept alive from here, and the server ends it, and so frees them, once
 * this process has been silent for the lease.
 */
final class AdvisoryLocks {
    private static final Logger LOG = LoggerFactory.getLogger(AdvisoryLocks.class);

    private final Jdbi jdbi;
    private final String schema;
    private final Function<Exception, LedgerException> failure;

    /** A session may take a lock that it has already, so this process must keep its own threads apart. */
    private final Set<String> taken = new HashSet<>();

    private final ScheduledExecutorService heartbeat = Executors.newSingleThreadScheduledExecutor(
            new BasicThreadFactory.Builder().namingPattern("locks").daemon(true).build());
    private @Nullable Handle session;

    @SuppressWarnings("FutureReturnValueIgnored")
    AdvisoryLocks(DataSource connections, String schema, Function<Exception, LedgerException> failure) {
        this.jdbi = Jdbi.create(connections);
        this.schema = schema;
        this.failure = failure;
        heartbeat.scheduleWithFixedDelay(
                () -> quietly(session, "select 1"), 0, PostgresLedgerStore.LEASE.toSeconds() / 5, TimeUnit.SECONDS);
    }

    long key(String name) {
        return Long.parseLong(Digests.fingerprint(schema + "/" + name).substring(0, 15), 16);
    }

    synchronized Optional<LedgerStore.Lock> attempt(String name, boolean alone) {
        if (taken.contains(name)) {
            return Optional.empty();
        }
        String kind = alone ? "" : "_shared";
        try {
            Handle own = open();
            Optional<Integer> holder = own.select(
                            "select pg_backend_pid() where pg_try_advisory_lock" + kind + "(?)", key(name))
                    .mapTo(Integer.class)
                    .findOne();
            holder.ifPresent(any -> taken.add(name));
            return holder.map(pid -> new LedgerStore.Lock() {
                @Override
                public boolean isHeld(Handle handle) {
                    String sql =
                            "select 1 from pg_locks where locktype = 'advisory' and granted and pid = ? and (classid::bigint << 32 | objid::bigint) = ?";
                    return handle.select(sql, pid, key(name))
                            .mapTo(Integer.class)
                            .findFirst()
                            .isPresent();
                }

                @Override
                public void release() {
                    unlock(own, name, kind);
                }
            });
        } catch (JdbiException | SQLException e) {
            drop();
            throw failure.apply(e);
        }
    }

    private Handle open() throws SQLException {
        quietly(session, "select 1");
        if (session == null) {
            session = jdbi.open();
            session.getConnection().setNetworkTimeout(heartbeat, (int) PostgresLedgerStore.LEASE.toMillis());
            // Before PostgreSQL 14 there is no such setting, and only the keep-alives notice a machine that is gone.
            session.execute(
                    "select set_config(name, ?, false) from pg_settings where name = 'idle_session_timeout'",
                    Long.toString(PostgresLedgerStore.LEASE.toMillis()));
            session.execute(
                    "set tcp_keepalives_idle = 10; set tcp_keepalives_interval = 3; set tcp_keepalives_count = 3");
        }
        return session;
    }

    private synchronized void unlock(Handle own, String name, String kind) {
        taken.remove(name);
        quietly(own, "select pg_advisory_unlock" + kind + "(" + key(name) + ")");
    }

    /** A session that fails is ended, which frees its locks; their writers find that out at their next commit. */
    private synchronized void quietly(@Nullable Handle own, String statement) {
        try {
            if (own != null && own.equals(session)) {
                own.execute(statement);
            }
        } catch (JdbiException e) {
            LOG.warn("the session that held the ledger's locks has ended");
            drop();
        }
    }

    private void drop() {
        try {
            Optional.ofNullable(session).ifPresent(Handle::close);
        } catch (JdbiException e) {
            LOG.debug("a broken session could not be closed", e);
        }
        session = null;
    }

    synchronized void close() {
        heartbeat.shutdownNow();
        drop();
    }
}
