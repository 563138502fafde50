package io.bactrian.routes.reconcile;

import com.fasterxml.jackson.databind.annotation.JsonSerialize;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.transforms.message.Message;
import java.util.List;

/**
 * A record on which source and target disagree.
 *
 * @param key its key in the target, if it has one; else in the source
 */
public record RecordDiscrepancy(
        Kind kind,
        String key,
        List<RecordComparisonResult.Difference> differences,
        @JsonSerialize(converter = Message.AsStored.class) Message note) {
    public enum Kind {
        /** The source has it, and the target does not. */
        MISSING,
        DIFFERENT,
        /** It was delivered, and the source no longer has it or a filter now drops it. */
        EXTRA,
        /** The steps fail on it, so it could not be compared. */
        UNMAPPED
    }
}
