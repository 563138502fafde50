package io.bactrian.ledger;

import java.util.Collection;
import java.util.List;

/** The other scenarios that go from a scenario's source to its target. Their files may be gone. */
public final class OverlappingScenarios {
    /** @param keyRule of its source, as written; empty if it is not known */
    public record Other(String name, String keyRule) {}

    private final LedgerDatabase database;
    private final long scenario;

    OverlappingScenarios(LedgerDatabase database, long scenario) {
        this.database = database;
        this.scenario = scenario;
    }

    /** @param reshaping whether to find those that split or group, or those that do not */
    public List<Other> find(boolean reshaping) {
        return database.list(
                row -> new Other(row.getString(1), row.getString(2)), """
                select other.name, coalesce(other.key_rule, '') from scenario own
                join scenario other on other.source_address = own.source_address and other.target_address = own.target_address
                where own.id = ? and other.id <> own.id
                and exists (select 1 from scenario parts where parts.name = other.name || ?) = ?""", scenario, RunStore.PARTS, reshaping);
    }

    /** Those of the source keys that it has sent, or is about to send, alone or in a group. */
    public List<String> sentBy(Other other, Collection<String> keys) {
        return database.read(
                handle -> BulkStatements.select(handle, """
                select source_key from record r
                where scenario_id = (select id from scenario where name = ?) and leg = 0 and source_key in (<keys>)
                and (in_target or state in ('PENDING', 'DELIVERED', 'UNCHANGED') or exists (select 1 from member m
                    left join bundle b on b.scenario_id = m.scenario_id and b.bundle = m.bundle
                    where m.scenario_id = r.scenario_id and m.source_key = r.source_key and m.content is not null
                    and (m.sent or b.held or r.state <> 'DISCARDED')))""", List.of(other.name()), keys, row -> row.getString(1)));
    }
}
