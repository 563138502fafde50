package io.bactrian.ledger;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;

/** Copies a whole ledger into another of the same format, in either kind of database. */
final class LedgerCopier {
    /** Each after those that it refers to. A run's working space is left out. */
    static final List<String> LASTING = List.of(
            "identity",
            "scenario",
            "target",
            "run",
            "tally",
            "record",
            "compact_record",
            "unsettled_batch",
            "sample",
            "dead_letter",
            "event",
            "member",
            "bundle",
            "source_field",
            "resent",
            "outside_call",
            "pause",
            "login",
            "inbox",
            "backlog",
            "delivery",
            "hook_call",
            "paused",
            "tick",
            "restored",
            "incident",
            "alert",
            "recheck",
            "finding",
            "promotion",
            "console_user",
            "console_action",
            "record_number",
            "unindexed_events");

    /** Of a scenario's own tables, those that a run reads. */
    static final List<String> DECIDING = List.of(
            "target",
            "run",
            "record",
            "compact_record",
            "unsettled_batch",
            "sample",
            "dead_letter",
            "member",
            "bundle",
            "source_field");

    static final List<String> WITH_IDS = List.of(
            "scenario", "run", "dead_letter", "event", "sample", "member", "inbox", "hook_call", "alert", "finding");
    /** A call that was written since the backup must still be known if its sender repeats it, and only the newest token works. */
    private static final Set<String> ADDED_TO = Set.of("delivery", "login");

    /** A restore must not bring back an older copy of a scenario or a removed user, nor forget who did what. */
    private static final Set<String> KEPT = Set.of("promotion", "console_user", "console_action");

    private static final int ROWS_IN_A_BATCH = 200;

    private LedgerCopier() {}

    /** Both are in transactions. */
    static void replace(Handle from, Handle to) {
        // An earlier format lacks some.
        Set<String> known = from.queryMetadata(metadata ->
                        metadata.getTables(null, from.getConnection().getSchema(), "%", null))
                .map((row, context) -> row.getString("TABLE_NAME"))
                .set();
        List<String> tables = LASTING.stream()
                .filter(known::contains)
                .filter(table -> !KEPT.contains(table) || !identity(from).equals(identity(to)))
                .toList();
        IntStream.range(0, tables.size())
                .mapToObj(index -> tables.get(tables.size() - 1 - index))
                .filter(table -> !ADDED_TO.contains(table))
                .forEach(table -> to.execute("delete from " + table));
        tables.forEach(table -> from.createQuery("select * from " + table)
                .setFetchSize(ROWS_IN_A_BATCH)
                .scanResultSet((rows, context) -> copy(rows.get(), table, to)));
    }

    private static String identity(Handle handle) {
        return handle.select("select id from identity").mapTo(String.class).one();
    }

    /** Into an empty ledger. It takes no lock, so a run that is under way may be copied in part. */
    static void copyScenario(LedgerDatabase from, LedgerDatabase to, String scenario, List<String> tables) {
        Map<String, String> conditions = new LinkedHashMap<>();
        conditions.put("scenario", "name in (:name, :parts)");
        tables.forEach(table ->
                conditions.put(table, "scenario_id in (select id from scenario where name in (:name, :parts))"));
        conditions.computeIfPresent("dead_letter", (table, own) -> own + " and closed_as is null");

        if (tables.equals(DECIDING)) {
            conditions.put("restored", "true");
        }
        to.write(writer -> from.readInParts(reader -> {
            conditions.forEach((table, condition) -> reader.createQuery(
                            "select * from " + table + " where " + condition)
                    .bindMap(
                            condition.contains(":name")
                                    ? Map.of("name", scenario, "parts", scenario + RunStore.PARTS)
                                    : Map.of())
                    .setFetchSize(ROWS_IN_A_BATCH)
                    .scanResultSet((rows, context) -> copy(rows.get(), table, writer)));
            return true;
        }));
    }

    private static boolean copy(ResultSet rows, String table, Handle to) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        List<String> names = new ArrayList<>();
        Set<Integer> flags = new HashSet<>();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnName(column));
            if (columns.getColumnTypeName(column).toLowerCase(Locale.ROOT).startsWith("bool")) {
                flags.add(column);
            }
        }
        String sql = "insert into " + table + " (" + String.join(", ", names) + ") values ("
                + StringUtils.repeat("?", ", ", names.size()) + ")"
                + (ADDED_TO.contains(table) ? " on conflict do nothing" : "");
        try (PreparedStatement insert = to.getConnection().prepareStatement(sql)) {
            for (long count = 1; rows.next(); count++) {
                for (int column = 1; column <= names.size(); column++) {
                    Object value = rows.getObject(column);
                    boolean isFlag = value != null && flags.contains(column);
                    insert.setObject(column, isFlag ? Boolean.valueOf(rows.getBoolean(column)) : value);
                }
                insert.addBatch();
                if (count % ROWS_IN_A_BATCH == 0) {
                    insert.executeBatch();
                }
            }
            insert.executeBatch();
        }
        return true;
    }
}
