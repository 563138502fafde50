package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.util.List;

/** Some records of a message were not accepted. The others are in Kingdee, and sending them again updates them. */
public final class RecordsNotAcceptedException extends MessageException {

    private final transient List<Outcome> outcomes;

    RecordsNotAcceptedException(List<Outcome> outcomes, int failures, int first) {
        super(Message.of(
                "connector.not-every-record-accepted", failures, outcomes.size(), first + 1, outcomes.get(first)));
        this.outcomes = List.copyOf(outcomes);
    }

    /** One for each record of the message, in order. */
    public List<Outcome> outcomes() {
        return outcomes;
    }
}
