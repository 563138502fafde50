package io.bactrian.ledger;

/** What a scenario's memory is about: where it reads, where it writes, and a digest of the steps between. */
public record ScenarioIdentity(String sourceAddress, String targetAddress, String stepsDigest) {
    /** Between the addresses of a list of targets. */
    public static final String AND = " and then ";

    /** Whether what went to the other's targets still counts. A list may grow at its end. */
    public boolean keepsTargetsOf(ScenarioIdentity other) {
        return (targetAddress + AND).startsWith(other.targetAddress + AND);
    }
}
