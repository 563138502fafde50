package io.bactrian.routes.delivery;

/**
 * A record that one target has accepted, now or earlier, on its way to the next.
 *
 * @param delivered whether it counts as delivered in this run
 */
public record AcceptedRecord(Parcel parcel, Handover handover, boolean delivered) {}
