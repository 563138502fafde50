package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.Query;

/**
 * What leaves a scenario's target wrong until a person acts, dead letters aside.
 *
 * @param withdrawals the deletes and forbids that the brake holds
 * @param replacedRows how many rows a replace that the brake holds would take away
 * @param doubled records that the target has twice
 * @param orphanedCalls why some groups that have no members left could not be withdrawn
 */
public record UnresolvedTargetProblems(Some withdrawals, long replacedRows, Some doubled, List<Message> orphanedCalls) {
    private static final int NAMED = 5;
    private static final String OF_SCENARIO =
            " scenario_id in (select id from scenario where name in (:name, :name || '" + RunStore.PARTS + "'))";

    /** @param keys of the first few */
    public record Some(long count, List<String> keys) {
        public String examples() {
            return String.join(", ", keys) + (count > keys.size() ? ", ..." : "");
        }
    }

    public long held() {
        return withdrawals.count + replacedRows;
    }

    public boolean isEmpty() {
        return held() == 0 && doubled.count == 0 && orphanedCalls.isEmpty();
    }

    /** @param confirmation the command that releases the brake */
    public List<Message> describe(String confirmation) {
        List<Message> lines = new ArrayList<>();
        if (withdrawals.count > 0) {
            lines.add(Message.of(
                    "storage.brake-holds-delete-forbid", withdrawals.count, withdrawals.examples(), confirmation));
        }
        if (replacedRows > 0) {
            lines.add(Message.of("storage.brake-holds-replace-since", replacedRows, confirmation));
        }
        if (doubled.count > 0) {
            lines.add(Message.of("storage.write-landed-late-target", doubled.count, doubled.examples()));
        }
        lines.addAll(orphanedCalls);
        return lines;
    }

    static UnresolvedTargetProblems read(Handle handle, String scenario, List<Message> orphanedCalls) {
        // The members of a group have letters too, and only what is in the target is counted.
        return new UnresolvedTargetProblems(
                some(handle, scenario, """
                        select r.target_key from dead_letter d
                        join record r on r.scenario_id = d.scenario_id and r.source_key = d.source_key and r.leg = 0
                        where d.closed_as is null and d.cause = 'brake' and r.in_target and d.""" + OF_SCENARIO.strip()),
                handle.select("select held_rows from scenario where name = ?", scenario)
                        .mapTo(Long.class)
                        .findOne()
                        .orElse(0L),
                some(handle, scenario, "select target_key from resent where doubled and" + OF_SCENARIO),
                orphanedCalls.stream()
                        .filter(reason -> !DeadLetter.isBraked(reason))
                        .toList());
    }

    private static Some some(Handle handle, String scenario, String keys) {
        long count = handle.createQuery("select count(*) from (" + keys + ") all_keys")
                .bind("name", scenario)
                .mapTo(Long.class)
                .one();
        if (count == 0) {
            return new Some(0, List.of());
        }
        Query first = handle.createQuery(keys + " order by 1 limit " + NAMED).bind("name", scenario);
        return new Some(count, first.mapTo(String.class).list());
    }
}
