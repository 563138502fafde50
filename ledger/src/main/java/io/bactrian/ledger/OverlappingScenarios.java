package io.bactrian.ledger;

import java.util.Collection;
import java.util.List;

/** The other scenarios that write to a scenario's target. Their files may be gone. */
public final class OverlappingScenarios {
    /** Whether the target still has a part under a name. */
    private static final String HAS_PART = """
            exists (select 1 from record part
                where part.scenario_id = (select p.id from scenario p join scenario w on p.name = w.name || '/parts' where w.id = r.scenario_id)
                and part.source_key > %1$s || '|' and part.source_key < %1$s || '}'
                and part.in_target and coalesce(part.digest, '') <> 'withdrawn')""";

    private static final String HAS_MEMBER = """
            exists (select 1 from member m left join bundle b on b.scenario_id = m.scenario_id and b.bundle = m.bundle
                where m.scenario_id = r.scenario_id and m.source_key = r.source_key and %s)""";

    /** A member that has left its group stays on the bill until that is sent without it. */
    private static final String IN_PARTS = HAS_PART.formatted("r.source_key") + " or "
            + HAS_MEMBER.formatted(
                    "m.sent and (m.content is not null or coalesce(b.state, '') not in ('DELIVERED', 'UNCHANGED') and "
                            + HAS_PART.formatted("m.bundle") + ")");

    /** @param keyRule of its source, as written; empty if it is not known */
    public record Other(String name, String keyRule, ScenarioShape shape) {}

    private final LedgerDatabase database;
    private final long scenario;

    OverlappingScenarios(LedgerDatabase database, long scenario) {
        this.database = database;
        this.scenario = scenario;
    }

    public boolean anySharesTarget() {
        return database.hasRow("""
                select 1 from scenario own join scenario other on other.target_address = own.target_address
                where own.id = ? and other.id <> own.id and other.name <> own.name || ? limit 1""", scenario, RunStore.PARTS);
    }

    /** Those that also read its source. */
    public List<Other> withSameSource() {
        return database.list(
                row -> new Other(
                        row.getString(1), row.getString(2), ScenarioShape.of(row.getBoolean(3), row.getBoolean(4))),
                """
                select other.name, coalesce(other.key_rule, ''),
                    exists (select 1 from scenario parts where parts.name = other.name || ?),
                    exists (select 1 from bundle where scenario_id = other.id)
                from scenario own
                join scenario other on other.source_address = own.source_address and other.target_address = own.target_address
                where own.id = ? and other.id <> own.id""",
                RunStore.PARTS,
                scenario);
    }

    /** Those of the source keys that it has sent, or is about to send, in any shape. */
    public List<String> sentBy(Other other, Collection<String> keys) {
        String waiting = HAS_MEMBER.formatted("m.content is not null and (b.held or r.state <> 'DISCARDED')");
        return keysWhere(
                other.name(),
                keys,
                "in_target or state in ('PENDING', 'DELIVERED', 'UNCHANGED') or " + waiting + " or " + IN_PARTS);
    }

    /** Those of a scenario's source keys that the target has in parts, or in a group. */
    public List<String> sentInParts(String name, Collection<String> keys) {
        return keysWhere(name, keys, IN_PARTS);
    }

    private List<String> keysWhere(String name, Collection<String> keys, String condition) {
        String sql =
                "select source_key from record r where scenario_id = (select id from scenario where name = ?) and leg = 0 and source_key in (<keys>) and ("
                        + condition + ")";
        return database.read(
                handle -> BulkStatements.select(handle, sql, List.of(name), keys, row -> row.getString(1)));
    }
}
