package io.bactrian.connectors;

/** What an endpoint does with a form or a method. */
public enum EndpointOperation {
    QUERY,
    SAVE
}
