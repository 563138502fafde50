package io.bactrian.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Deletes old history. What was sent, the watermarks and the open dead letters stay. */
public final class HistoryRetention {
    private static final int CALLS_KEPT = 100_000;
    private static final int ROWS_IN_A_COMMIT = 5000;

    private final LedgerDatabase database;

    HistoryRetention(LedgerDatabase database) {
        this.database = database;
    }

    /** @param keyless the pushed scenarios that know a record by its call, which will not come again */
    public void forgetBefore(Instant time, List<String> keyless) {
        long before = time.toEpochMilli();
        for (String scenario : keyless) {
            delete("record", "scenario_id, source_key, leg", """
                    scenario_id in (select id from scenario where name in (?, ?))
                    and source_key > 'call 0' and source_key < 'call :' and source_key like '%#%'
                    and state not in ('DEAD', 'PENDING')
                    and run_id in (select id from run where kind = 'PUSH' and started_at < ?)""", scenario, scenario + RunStore.PARTS, before);
            delete("record_number", "number, scenario_id, source_key", """
                    scenario_id in (select id from scenario where name in (?, ?)) and not exists (
                        select 1 from record r
                        where r.scenario_id = record_number.scenario_id and r.source_key = record_number.source_key)""", scenario, scenario + RunStore.PARTS);
        }
        // Ids grow with time, so only the oldest events are looked at. An index of times would slow every run.
        String oldest = "select id, happened_at from event order by id limit " + ROWS_IN_A_COMMIT;
        deleteFound("event", "id", "select id from (" + oldest + ") oldest where happened_at < ?", before);
        delete("dead_letter", "id", "closed_as is not null and parked_at < ?", before);
        String oldRuns = "started_at < ? and id not in (select max(id) from run group by scenario_id, kind)";
        delete("run", "id", oldRuns, before);
        delete("delivery", "scenario, delivery_id", "received_at < ? and refusal is not null", before);
        forgetCalls(before);
    }

    private void forgetCalls(long before) {
        String isOld = "(called_at < ? or id <= (select max(id) from %s) - " + CALLS_KEPT + ")";
        delete("hook_call", "id", isOld.formatted("hook_call"), before);
        delete("inbox", "id", "id < " + Inbox.CURSOR + " and " + isOld.formatted("inbox"), before);
        // The row at a cursor must stay, and only loses its content.
        database.update(
                "update inbox set records = '[]', body_start = null, body_end = null, reply = null where id in (select written from backlog) and reply is not null and called_at < ?",
                before);
    }

    private void delete(String table, String key, String condition, Object... values) {
        String query = "select " + key + " from " + table + " where " + condition + " limit " + ROWS_IN_A_COMMIT;
        deleteFound(table, key, query, values);
    }

    /** A little at a time, and with the search outside the transaction, so that webhooks never wait long for the ledger. */
    private void deleteFound(String table, String key, String query, Object... values) {
        int columns = key.split(",").length;
        String deletion =
                "delete from " + table + " where (" + key + ") = (" + StringUtils.repeat("?", ", ", columns) + ")";
        while (true) {
            List<List<Object>> found = database.list(row -> values(row, columns), query, values);
            if (found.isEmpty()) {
                return;
            }
            database.write(handle -> {
                BulkStatements.each(handle, deletion, found, row -> row);
                return true;
            });
        }
    }

    private static List<Object> values(ResultSet row, int columns) throws SQLException {
        List<Object> values = new ArrayList<>();
        for (int column = 1; column <= columns; column++) {
            values.add(row.getObject(column));
        }
        return values;
    }
}
