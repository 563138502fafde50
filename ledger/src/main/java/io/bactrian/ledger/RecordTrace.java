package io.bactrian.ledger;

import java.util.List;
import java.util.Optional;

/** All that the ledger knows of one record in one scenario, with its events oldest first. */
public record RecordTrace(String scenario, TrackedRecord record, List<RecordHistoryEvent> events) {
    /** Whether a split or a group made it. */
    public boolean isPart() {
        return scenario.endsWith(RunStore.PARTS);
    }

    /** As its file is called, also for a part. */
    public String scenarioName() {
        return isPart() ? scenario.substring(0, scenario.length() - RunStore.PARTS.length()) : scenario;
    }

    /** The last event that kept the mapped record, unless a delivery that kept nothing came after it. */
    public Optional<RecordHistoryEvent> lastSent() {
        return events.stream()
                .filter(event -> event.sent().isPresent() || event.kind() == RecordHistoryEvent.Kind.DELIVERED)
                .reduce((earlier, later) -> later)
                .filter(event -> event.sent().isPresent());
    }
}
