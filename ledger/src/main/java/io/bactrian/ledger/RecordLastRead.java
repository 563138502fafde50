package io.bactrian.ledger;

import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * The last time that a run handled a record.
 *
 * @param readIn the run that read it from the source: an earlier one, if this was a replay
 * @param sourceDigest cut short, since it is only ever compared with that of the same record
 */
public record RecordLastRead(long run, long readIn, String sourceDigest, Optional<String> version, RecordStatus state) {
    static final int DIGEST_LENGTH = 16;

    public RecordLastRead {
        sourceDigest = StringUtils.left(sourceDigest, DIGEST_LENGTH);
    }

    /** Whether the source record with this digest is the one that was read. */
    public boolean isOf(String digest) {
        return !sourceDigest.isEmpty() && digest.startsWith(sourceDigest);
    }
}
