package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.List;

/** Who did what in the console. Rows are only added. */
public final class ActionLog {
    /** @param scenario empty if it is about none */
    public record Action(Instant at, String user, String scenario, Message detail) {}

    private final LedgerDatabase database;

    ActionLog(LedgerDatabase database) {
        this.database = database;
    }

    public void add(Action action) {
        database.update(
                "insert into console_action values (?, ?, ?, ?)",
                action.at.toEpochMilli(),
                action.user,
                action.scenario,
                action.detail);
    }

    /** The newest first, from this time back. */
    public List<Action> upTo(Instant time, int limit) {
        return database.list(
                row -> new Action(
                        Instant.ofEpochMilli(row.getLong("done_at")),
                        row.getString("user_name"),
                        row.getString("scenario"),
                        ColumnValues.message(row, "detail")),
                "select * from console_action where done_at <= ? order by done_at desc limit ?",
                time.toEpochMilli(),
                limit);
    }
}
