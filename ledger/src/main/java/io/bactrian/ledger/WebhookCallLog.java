package io.bactrian.ledger;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** The log of webhook calls. It is for people: nothing depends on it. */
public final class WebhookCallLog {
    public record Logged(String scenario, Instant at, int status, String request, String reply) {}

    private final LedgerDatabase database;

    WebhookCallLog(LedgerDatabase database) {
        this.database = database;
    }

    public void add(List<Logged> calls) {
        database.write(handle -> {
            String sql = "insert into hook_call (scenario, called_at, status, request, reply) values (?, ?, ?, ?, ?)";
            BulkStatements.each(
                    handle,
                    sql,
                    calls,
                    call -> List.of(
                            call.scenario(), call.at().toEpochMilli(), call.status(), call.request(), call.reply()));
            return true;
        });
    }

    /** The newest first, of one scenario or of all. */
    public List<Logged> latest(Optional<String> scenario, int limit) {
        String sql = "select * from hook_call where scenario = coalesce(?, scenario) order by id desc limit ?";
        BulkStatements.Reader<Logged> reader = row -> new Logged(
                row.getString("scenario"),
                Instant.ofEpochMilli(row.getLong("called_at")),
                row.getInt("status"),
                row.getString("request"),
                row.getString("reply"));
        return database.list(reader, sql, scenario.orElse(null), limit);
    }
}
