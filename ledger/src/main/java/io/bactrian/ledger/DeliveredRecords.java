package io.bactrian.ledger;

import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;

/** What a scenario has delivered to its first target, for other scenarios to look up and for a reconciliation to check. */
public final class DeliveredRecords {
    private static final int PAGE = 1000;
    private static final int SAMPLE = 20;

    /** A scenario's own rows, and those of its parts. */
    private static final String OF_SCENARIO =
            "r.scenario_id in (select id from scenario where name in (:name, :name || '" + RunStore.PARTS + "'))";

    private static final String ALL =
            "select r.*, run.window_start, run.window_end from %s r left join run on run.id = r.read_in where r.in_target and ";

    /**
     * @param snapshot what was read, sent and answered, in JSON, where that is kept
     * @param snapshotLeftOut whether it was delivered, and no snapshot was taken
     * @param readFrom the start of the window in which it was last read, if that is known
     */
    public record Delivered(
            String sourceKey,
            TargetKey targetKey,
            Optional<String> digest,
            Optional<String> snapshot,
            boolean snapshotLeftOut,
            Optional<Instant> readFrom,
            Optional<Instant> readTo) {}

    private final LedgerDatabase database;

    DeliveredRecords(LedgerDatabase database) {
        this.database = database;
    }

    /** Those that have one of these as their source key or their target key. */
    public List<Delivered> keyed(String scenario, List<String> keys) {
        return database.read(handle -> handle
                .select("select id from scenario where name in (?, ?)", scenario, scenario + RunStore.PARTS)
                .mapTo(Long.class)
                .list()
                .stream()
                .flatMap(id -> keyed(handle, id, keys).stream())
                .toList());
    }

    private static List<Delivered> keyed(Handle handle, long scenario, List<String> keys) {
        Set<String> sourceKeys = new HashSet<>(keys);
        sourceKeys.addAll(RecordTable.sourceKeysOf(handle, scenario, keys));
        // The plus keeps SQLite to the index of keys.
        String condition = "r.scenario_id = ? and +r.leg = 0 and r.source_key in (<keys>)";
        return RecordTable.BOTH.stream()
                .flatMap(table -> BulkStatements.select(
                        handle, ALL.formatted(table) + condition, List.of(scenario), sourceKeys, DeliveredRecords::read)
                        .stream())
                .toList();
    }

    /** Those of the keys that name a dead letter, or a group that could not be sent. */
    public Set<String> parked(String scenario, List<String> keys) {
        return keys.isEmpty()
                ? Set.of()
                : database.read(handle -> handle.createQuery("select source_key from record r where " + OF_SCENARIO
                                + " and state = 'DEAD' and source_key in (<keys>)"
                                + " union select bundle from bundle r where " + OF_SCENARIO
                                + " and state = 'DEAD' and bundle in (<keys>)")
                        .bind("name", scenario)
                        .bindList("keys", keys)
                        .mapTo(String.class)
                        .set());
    }

    /** Why some groups that have no members left could not be withdrawn. */
    public List<Message> orphanedCalls(String scenario) {
        String sql =
                "select reason from bundle where scenario_id = (select id from scenario where name = ?) and state = 'DEAD' and "
                        + MissingGroupMembers.EMPTY + " limit 5";
        return database.list(Message.class, sql, scenario).stream()
                .map(reason -> Message.of("storage.group-no-members-left", reason))
                .toList();
    }

    /** What the first target's session last asked to have remembered. */
    public Optional<String> targetState(String scenario) {
        return database.find(
                String.class,
                "select memo from target where leg = 0 and memo is not null and scenario_id in (select id from scenario where name in (?, ?)) limit 1",
                scenario,
                scenario + RunStore.PARTS);
    }

    /** The first few. */
    public List<Delivered> sample(String scenario) {
        return Stream.of(scenario, scenario + RunStore.PARTS)
                .flatMap(name -> RecordTable.BOTH.stream().flatMap(table -> page(table, name, "", SAMPLE).stream()))
                .toList();
    }

    /** All of them, a page at a time. */
    public void forEachPage(String scenario, Consumer<List<Delivered>> action) {
        for (String name : List.of(scenario, scenario + RunStore.PARTS)) {
            for (String table : RecordTable.BOTH) {
                KeysetPaging.pages(page(table, name, "", PAGE), last -> page(table, name, last.sourceKey(), PAGE))
                        .forEach(action);
            }
        }
    }

    private List<Delivered> page(String table, String scenario, String after, int size) {
        String sql = ALL.formatted(table)
                + "r.scenario_id = (select id from scenario where name = ?) and r.source_key > ? and r.leg = 0 order by r.source_key limit ?";
        return database.list(DeliveredRecords::read, sql, scenario, after, size);
    }

    private static Delivered read(ResultSet row) throws SQLException {
        return new Delivered(
                row.getString("source_key"),
                new TargetKey(row.getString("target_key"), row.getString("target_scope")),
                ColumnValues.text(row, "digest"),
                ColumnValues.text(row, "copy"),
                row.getString("copy") == null
                        && row.getString("digest") != null
                        && !row.getString("source_digest").isEmpty()
                        && Set.of("DELIVERED", "UNCHANGED").contains(row.getString("state")),
                ColumnValues.time(row, "window_start"),
                ColumnValues.time(row, "window_end"));
    }
}
