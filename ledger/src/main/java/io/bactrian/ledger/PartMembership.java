package io.bactrian.ledger;

import io.bactrian.transforms.data.RecordKeys;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Which source records went into which parts, such as orders into bills. */
public final class PartMembership {
    private static final String OF_SCENARIO = "scenario_id = (select id from scenario where name = ?)";

    /** @param sent whether the target has the part with this record in it */
    public record Link(String sourceKey, boolean sent) {}

    private final LedgerDatabase database;
    private final String scenario;

    PartMembership(LedgerDatabase database, String scenario) {
        this.database = database;
        this.scenario = scenario;
    }

    /** The first few parts of a record. One that was discarded before it was sent is in none. */
    public List<Link> partsOf(String sourceKey, int limit) {
        List<Link> groups = database.list(
                PartMembership::read,
                links("bundle", "source_key = ?") + " order by 1 limit ?",
                scenario,
                sourceKey,
                limit);
        String sql = "select source_key, in_target from record where " + OF_SCENARIO
                + " and leg = 0 and source_key > ? and source_key < ? and state <> 'FILTERED' order by source_key limit ?";
        return (isGrouped() ? groups : List.of(new Link(RecordKeys.escape(sourceKey), true)))
                .stream()
                        .flatMap(group -> database
                                .list(
                                        row -> new Link(row.getString(1), group.sent && row.getBoolean(2)),
                                        sql,
                                        scenario + RunStore.PARTS,
                                        group.sourceKey + "|",
                                        group.sourceKey + "}",
                                        limit)
                                .stream())
                        .limit(limit)
                        .toList();
    }

    /** The next records of a part's group after a key; or the record that the part was split from. */
    public List<Link> sourcesOf(String part, String afterKey, int limit) {
        if (!part.contains("|")) {
            return List.of();
        }
        return isGrouped()
                ? database.list(
                        PartMembership::read,
                        links("source_key", "bundle = ? and source_key > ?") + " order by 1 limit ?",
                        scenario,
                        StringUtils.substringBeforeLast(part, "|"),
                        afterKey,
                        limit)
                : List.of(new Link(RecordKeys.split(part, 2).get(0), true));
    }

    /** Whether its group was sent in several parts. The ledger does not know which of them has which member. */
    public boolean sharesItsGroup(String part) {
        String group = StringUtils.substringBeforeLast(part, "|");
        String sql = "select 1 from record where " + OF_SCENARIO
                + " and source_key > ? and source_key < ? and source_key <> ? and state <> 'FILTERED' limit 1";
        return isGrouped() && database.hasRow(sql, scenario + RunStore.PARTS, group + "|", group + "}", part);
    }

    private boolean isGrouped() {
        return database.hasRow("select 1 from bundle where " + OF_SCENARIO + " limit 1", scenario);
    }

    private static String links(String column, String condition) {
        return "select " + column + ", min(case when sent then 1 else 0 end) = 1 from member where " + OF_SCENARIO
                + " and " + condition + " and (content is not null or failure is not null) and (sent or "
                + GroupStore.NOT_DISCARDED + ") group by " + column;
    }

    private static Link read(ResultSet row) throws SQLException {
        return new Link(row.getString(1), row.getBoolean(2));
    }
}
