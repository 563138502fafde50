package io.bactrian.connectors.endpoint;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.apache.camel.CamelContext;

/** A source or a target that is any Camel endpoint, named by its {@code uri}. It needs no connection. */
public final class EndpointConnector implements Connector {
    @Override
    public String type() {
        return "uri";
    }

    @Override
    public ConfigSchema configSchema() {
        return new ConfigSchema(
                List.of(), List.of(EndpointSubscription.SETTINGS), List.of(EndpointTarget.SETTINGS), List.of());
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        AtomicReference<CamelContext> attached = new AtomicReference<>();
        return new Connection() {
            @Override
            public void attach(CamelContext camel) {
                attached.set(camel);
            }

            @Override
            public RecordOrigin source(Settings source) {
                return new EndpointSubscription(source, context, () -> requireNonNull(attached.get()));
            }

            @Override
            public UnaryOperator<Row> processor(Settings uri) {
                return new EndpointProcessor(uri, context, () -> requireNonNull(attached.get()));
            }

            @Override
            public Target target(Settings target) {
                return new EndpointTarget(target, context, () -> requireNonNull(attached.get()));
            }
        };
    }
}
