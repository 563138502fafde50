package io.bactrian.connectors;

import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;

/** An origin that is a Camel consumer. */
public non-sealed interface ConsumerSource extends RecordOrigin {
    /** @param subscriber a name that is the same at every start, and no other ledger's or scenario's */
    Endpoint endpoint(String subscriber);

    InboundMessage receive(Exchange exchange);

    /** Called once the records are durable. */
    default void acknowledge(Exchange exchange) {}
}
