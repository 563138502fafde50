package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.Optional;

/**
 * One thing that happened to a record.
 *
 * @param source the record as read, in JSON
 * @param sent the record as mapped, in JSON
 */
public record RecordHistoryEvent(
        String sourceKey, Instant at, Kind kind, Message detail, Optional<String> source, Optional<String> sent) {
    public enum Kind {
        DELIVERED,
        DEAD,
        /** Sent, with no answer. */
        UNKNOWN,
        /** Delivered before, and now dropped by a filter. */
        WITHDRAWN,
        /** Dropped by a filter. */
        FILTERED,
        SUPERSEDED,
        DISCARDED,
        /** What a person said of a replay or a finding. */
        NOTE
    }

    public static RecordHistoryEvent plain(String sourceKey, Instant at, Kind kind, Message detail) {
        return new RecordHistoryEvent(sourceKey, at, kind, detail, Optional.empty(), Optional.empty());
    }
}
