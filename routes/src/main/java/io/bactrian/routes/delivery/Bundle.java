package io.bactrian.routes.delivery;

import io.bactrian.ledger.Bundles;
import io.bactrian.transforms.message.Message;
import java.util.HashSet;
import java.util.Set;

/** The parts that stand or fall together: those of one split record, or of one group. */
final class Bundle {
    private final String key;
    private final Set<String> partKeys = new HashSet<>();
    private Bundles.Fate fate = Bundles.Fate.NOTHING;
    private boolean broken;
    private int rows;

    /** @param key with which its parts' keys begin; empty if they are known by their target keys alone */
    Bundle(String key) {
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

    Set<String> partKeys() {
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
    void breakOff(Message reason) {
        broken = true;
        meet(Bundles.Fate.dead(reason));
    }

    boolean isBroken() {
        return broken;
    }

    void meet(Bundles.Fate part) {
        fate = fate.and(part);
    }

    Bundles.Fate fate() {
        return fate;
    }
}
