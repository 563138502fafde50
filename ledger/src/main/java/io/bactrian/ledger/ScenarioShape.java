package io.bactrian.ledger;

/** What a scenario sends: its records whole, their parts, or groups of them. */
public enum ScenarioShape {
    WHOLE,
    SPLIT,
    GROUPED;

    public static ScenarioShape of(boolean hasParts, boolean hasGroups) {
        if (!hasParts) {
            return WHOLE;
        }
        return hasGroups ? GROUPED : SPLIT;
    }
}
