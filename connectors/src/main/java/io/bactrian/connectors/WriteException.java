package io.bactrian.connectors;

import java.util.List;

/** Some records of a message were not accepted. The others are in Kingdee, and sending them again updates them. */
public final class WriteException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final transient List<Outcome> outcomes;

    WriteException(List<Outcome> outcomes) {
        super("Kingdee did not accept every record: "
                + outcomes.stream()
                        .filter(outcome -> !(outcome instanceof Outcome.Accepted))
                        .limit(3)
                        .toList());
        this.outcomes = List.copyOf(outcomes);
    }

    /** One for each record of the message, in order. */
    public List<Outcome> outcomes() {
        return outcomes;
    }
}
