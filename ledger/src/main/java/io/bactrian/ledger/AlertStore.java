package io.bactrian.ledger;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** What people have been told, and what they are yet to be. An incident and its alert are stored in one commit. */
public final class AlertStore {
    public enum Kind {
        FAILING,
        DEAD_LETTERS,
        WITHDRAWN,
        SILENT,
        BROKEN,
        HELD,
        DOUBLED
    }

    /** @param mark how far people have been told, such as the id of the newest dead letter */
    public record Incident(long mark, Instant toldAt) {}

    /** @param connections that are to carry it */
    public record Notice(String text, List<String> connections, Instant at) {}

    public record Alert(long id, String text, Instant madeAt) {}

    private final LedgerDatabase database;

    AlertStore(LedgerDatabase database) {
        this.database = database;
    }

    public Optional<Incident> find(String scenario, Kind kind) {
        return database.read(handle -> handle.select(
                        "select mark, told_at from incident where scenario = ? and kind = ?", scenario, kind)
                .map((row, context) -> new Incident(row.getLong(1), Instant.ofEpochMilli(row.getLong(2))))
                .findOne());
    }

    /** Tells people, unless they have been told up to this mark already. */
    public void raise(String scenario, Kind kind, long mark, Notice message) {
        database.write(handle -> post(
                handle,
                message,
                handle.execute("""
                insert into incident values (?, ?, ?, ?) on conflict (scenario, kind)
                do update set mark = excluded.mark, told_at = excluded.told_at where incident.mark < excluded.mark""", scenario, kind, mark, message.at().toEpochMilli())));
    }

    /** Tells people, if they had been told of the trouble. */
    public void resolve(String scenario, Kind kind, Notice message) {
        if (find(scenario, kind).isPresent()) {
            database.write(handle -> post(
                    handle,
                    message,
                    handle.execute("delete from incident where scenario = ? and kind = ?", scenario, kind)));
        }
    }

    private static boolean post(Handle handle, Notice message, int changed) {
        long at = message.at().toEpochMilli();
        for (String connection : changed > 0 ? message.connections() : List.<String>of()) {
            handle.execute(
                    "insert into alert (connection_name, message, made_at, due_at) values (?, ?, ?, ?)",
                    connection,
                    message.text(),
                    at,
                    at);
        }
        return changed > 0;
    }

    /** The connection's waiting alerts, oldest first; none while any of them is put off, so that they stay in order. */
    public List<Alert> due(String connection, Instant now) {
        return database.read(handle -> handle.select("""
                        select id, message, made_at from alert where connection_name = ?
                            and not exists (select 1 from alert where connection_name = ? and due_at > ?)
                        order by id limit 100""", connection, connection, now.toEpochMilli())
                .map((row, context) ->
                        new Alert(row.getLong(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3))))
                .list());
    }

    /** Puts an alert off while it is being sent. False if another process has taken it. */
    public boolean take(Alert alert, Instant now, Instant until) {
        return database.write(handle -> handle.execute(
                        "update alert set due_at = ? where id = ? and due_at <= ?",
                        until.toEpochMilli(),
                        alert.id(),
                        now.toEpochMilli()))
                > 0;
    }

    public void remove(List<Alert> alerts) {
        database.write(handle -> alerts.stream()
                .mapToInt(alert -> handle.execute("delete from alert where id = ?", alert.id()))
                .sum());
    }
}
