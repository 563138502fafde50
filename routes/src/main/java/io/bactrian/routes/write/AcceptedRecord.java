package io.bactrian.routes.write;

import io.bactrian.routes.process.PendingWrite;

/**
 * A record that one target has accepted, now or earlier, on its way to the next.
 *
 * @param delivered whether it counts as delivered in this run
 */
public record AcceptedRecord(PendingWrite write, ResultForNextTarget targetResult, boolean delivered) {}
