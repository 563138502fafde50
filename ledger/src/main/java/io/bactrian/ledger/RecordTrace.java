package io.bactrian.ledger;

import java.util.List;

/** All that the ledger knows of one record in one scenario, with its events oldest first. */
public record RecordTrace(String scenario, TrackedRecord record, List<RecordHistoryEvent> events) {}
