package io.bactrian.routes.aggregate;

import io.bactrian.ledger.GroupStore;
import io.bactrian.transforms.message.Message;
import java.util.HashSet;
import java.util.Set;

/** The parts that stand or fall together: those of one split record, or of one group. */
public final class RecordGroup {
    private final String key;
    private final Set<String> partKeys = new HashSet<>();
    private GroupStore.GroupOutcome outcome = GroupStore.GroupOutcome.NOTHING;
    private boolean broken;
    private int rows;

    /** @param key with which its parts' keys begin; empty if they are known by their target keys alone */
    RecordGroup(String key) {
        this.key = key;
    }

    String key() {
        return key;
    }

    /** Two parts of one name stay two, so that their clash in the target is a dead letter and not a loss. */
    String name(String part) {
        String name = key.isEmpty() ? part : key + "|" + part;
        String unique = name;
        for (int copy = 2; !partKeys.add(unique); copy++) {
            unique = name + "#" + copy;
        }
        return unique;
    }

    public Set<String> partKeys() {
        return partKeys;
    }

    boolean has(String partKey) {
        return partKeys.contains(partKey);
    }

    /** Counts the rows that its group gives. */
    int nextRow() {
        return ++rows;
    }

    int rows() {
        return rows;
    }

    /** None of it is sent from here on, and nothing of it is taken for gone. */
    public void fail(Message reason) {
        broken = true;
        addOutcome(GroupStore.GroupOutcome.dead(reason));
    }

    boolean hasFailed() {
        return broken;
    }

    void addOutcome(GroupStore.GroupOutcome part) {
        outcome = outcome.and(part);
    }

    GroupStore.GroupOutcome outcome() {
        return outcome;
    }
}
