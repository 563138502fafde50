package io.bactrian.connectors.endpoint;

import io.bactrian.connectors.ConnectorEndpoint;
import org.apache.camel.Category;
import org.apache.camel.Processor;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriPath;

/** Read the source, or write the target, of a Bactrian scenario from that scenario's own routes. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "bactrian",
        title = "Bactrian",
        syntax = "bactrian:name",
        producerOnly = true,
        category = Category.SAAS)
public final class BactrianEndpoint extends ConnectorEndpoint {
    @UriPath(description = "The word source or target.")
    @Metadata(required = true)
    private String name;

    BactrianEndpoint(String uri, BactrianComponent component, String name) {
        super(uri, component);
        this.name = name;
    }

    @Override
    protected Processor createProcessor() {
        return exchange -> {
            throw new IllegalArgumentException("only a scenario's own routes can call bactrian:" + name);
        };
    }
}
