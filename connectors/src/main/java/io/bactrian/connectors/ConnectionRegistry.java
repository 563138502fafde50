package io.bactrian.connectors;

import org.apache.camel.CamelContext;

/** A project's connections. Where the Camel registry has this, an endpoint's {@code connection} option names one of them. */
public interface ConnectionRegistry {
    /** @throws ConfigException if there is none of this name */
    Connection find(String name);

    /** The same, ready for calls, which count against its {@code rate}. */
    Connection attach(String name, CamelContext camel);
}
