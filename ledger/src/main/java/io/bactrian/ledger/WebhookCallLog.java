package io.bactrian.ledger;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The log of webhook calls. It is for people: nothing depends on it. A queued call whose body has its records just as they
 * are stored is kept only in the {@link Inbox}.
 */
public final class WebhookCallLog {
    public record Logged(String scenario, Instant at, int status, String request, String reply) {}

    /** What stood before and after the records in a call's body, and its reply. */
    public record Envelope(String start, String end, String reply) {
        /** @param records a JSON array, whose brackets the body may lack */
        public static boolean fits(String records, String body) {
            return records.length() - 2 <= body.length() && body.contains(items(records));
        }

        /** For records that {@link #fits fit} the body. */
        public static Envelope around(String records, String body, String reply) {
            String items = items(records);
            int start = body.indexOf(items);
            return new Envelope(body.substring(0, start), body.substring(start + items.length()), reply);
        }
    }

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
        return Stream.of(database.list(reader, sql, scenario.orElse(null), limit), latestQueued(scenario, limit))
                .flatMap(List::stream)
                .sorted(Comparator.comparing(Logged::at).reversed())
                .limit(limit)
                .toList();
    }

    private List<Logged> latestQueued(Optional<String> scenario, int limit) {
        String sql =
                "select * from inbox where scenario = coalesce(?, scenario) and reply is not null order by id desc limit ?";
        BulkStatements.Reader<Logged> reader = row -> new Logged(
                row.getString("scenario"),
                Instant.ofEpochMilli(row.getLong("called_at")),
                200,
                row.getString("body_start") + items(row.getString("records")) + row.getString("body_end"),
                row.getString("reply"));
        return database.list(reader, sql, scenario.orElse(null), limit);
    }

    private static String items(String records) {
        return records.substring(1, records.length() - 1);
    }
}
