package io.bactrian.ledger;

import java.util.Optional;

/**
 * The last time that a run handled a record.
 *
 * @param readIn the run that read it from the source: an earlier one, if this was a replay
 */
public record RecordLastRead(
        long run, long readIn, String sourceDigest, Optional<String> version, RecordStatus state) {}
