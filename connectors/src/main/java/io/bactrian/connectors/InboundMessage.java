package io.bactrian.connectors;

import java.util.List;
import java.util.Optional;

/**
 * The records of one call or message.
 *
 * @param deliveryId by which the sender's repeat of it is known
 * @param parts JSON arrays, which take far less memory than rows would. None is empty, and a webhook's call has at most one
 * @param count of the records in all parts
 */
public record InboundMessage(Optional<String> deliveryId, List<String> parts, int count) {
    public static final InboundMessage NOTHING = new InboundMessage(Optional.empty(), List.of(), 0);

    /** Marks a record that stands for a message which could not be read, so that it is parked, not lost, and names that. */
    public static final String UNREADABLE = "bactrianUnreadable";

    /** In such a record, the reason for its letter, if that is not the usual one. */
    public static final String REASON = "bactrianReason";

    public InboundMessage withId(Optional<String> id) {
        return new InboundMessage(id, parts, count);
    }
}
