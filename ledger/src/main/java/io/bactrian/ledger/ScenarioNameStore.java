package io.bactrian.ledger;

import io.bactrian.transforms.settings.ConfigException;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jdbi.v3.core.Handle;

/** The names under which the ledger remembers scenarios. */
public final class ScenarioNameStore {
    /** Where both names have rows in one of these tables, those of the old name count. */
    private static final List<String> SETTINGS_BY_NAME = List.of("paused", "tick", "restored", "incident", "recheck");

    private static final List<String> ROWS_BY_ID = List.of(
            "record",
            "compact_record",
            "unsettled_batch",
            "sample",
            "event",
            "dead_letter",
            "member",
            "bundle",
            "target",
            "source_field",
            "resent",
            "finding",
            "record_number",
            "tally",
            "run");

    private final Ledger ledger;

    ScenarioNameStore(Ledger ledger) {
        this.ledger = ledger;
    }

    /** The other scenarios that have run with one of these targets. */
    public List<String> writingTo(ScenarioIdentity identity) {
        String sql = "select name, target_address from scenario order by name";
        return ledger.database().list(ColumnValues::pair, sql).stream()
                .filter(known -> !Collections.disjoint(targets(known.getValue()), targets(identity.targetAddress())))
                .map(Map.Entry::getKey)
                .toList();
    }

    private static List<String> targets(String addresses) {
        return List.of(StringUtils.splitByWholeSeparator(addresses, ScenarioIdentity.AND));
    }

    public boolean remembersRecords(String scenario) {
        return remembersRecords(ledger.database(), scenario);
    }

    /** Whether anything was ever sent or is parked, so that starting over would lose track of it. */
    static boolean remembersRecords(LedgerDatabase database, String scenario) {
        return database.list(Boolean.class, """
                        select exists (select 1 from record where scenario_id = s.id and in_target)
                    or exists (select 1 from compact_record where scenario_id = s.id)
                            or exists (select 1 from dead_letter where scenario_id = s.id and closed_as is null)
                        from scenario s where name in (?, ?)""", scenario, scenario + RunStore.PARTS)
                .contains(true);
    }

    /** Calls that wait under either name stay, in order of arrival. */
    public void rename(String from, String to) {
        try (LockedScenario old = ledger.lock(from);
                LockedScenario next = ledger.lock(to)) {
            if (old.state().isEmpty() && ledger.inbox().backlog(from) == 0) {
                throw new ConfigException("storage.ledger-no-scenario-give", from);
            }
            if (next.remembersRecords()) {
                throw new ConfigException("storage.sent-parked-records-own", to, from);
            }
            ledger.database().write(handle -> {
                Stream.of("", RunStore.PARTS).forEach(suffix -> renameRow(handle, from + suffix, to + suffix));
                renameCalls(handle, from, to);
                PromotionStore.rename(handle, from, to);
                for (String table : SETTINGS_BY_NAME) {
                    String dropReplaced = "delete from " + table + " where scenario = ? and exists (select 1 from "
                            + table + " where scenario = ?)";
                    handle.execute(dropReplaced, to, from);
                    handle.execute("update " + table + " set scenario = ? where scenario = ?", to, from);
                }
                return true;
            });
        }
    }

    private static void renameRow(Handle handle, String from, String to) {
        String ofScenario = " where scenario_id in (select id from scenario where name = ?)";
        ROWS_BY_ID.forEach(table -> handle.execute("delete from " + table + ofScenario, to));
        handle.execute("delete from scenario where name = ?", to);
        handle.execute("update scenario set name = ? where name = ?", to, from);
    }

    private static void renameCalls(Handle handle, String from, String to) {
        Inbox.dropRepeats(handle, to, from);
        Inbox.dropRepeats(handle, from, to);
        handle.execute(
                "delete from delivery where scenario = ? and delivery_id in (select delivery_id from delivery where scenario = ?)",
                from,
                to);
        Stream.of("delivery", "hook_call", "console_action")
                .forEach(table -> handle.execute("update " + table + " set scenario = ? where scenario = ?", to, from));
        Inbox.rename(handle, from, to);
    }
}
