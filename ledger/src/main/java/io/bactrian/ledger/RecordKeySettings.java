package io.bactrian.ledger;

/**
 * How a scenario's records get their keys.
 *
 * @param sourceKey as written; empty if there is none
 * @param digest the {@link ScenarioShape}, and a digest of all else that the keys may depend on
 */
public record RecordKeySettings(String sourceKey, String digest) {}
