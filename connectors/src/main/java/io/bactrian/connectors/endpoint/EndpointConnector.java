package io.bactrian.connectors.endpoint;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.function.UnaryOperator;

/** A source or a target that is any Camel endpoint, named by its {@code uri}. It needs no connection. */
public final class EndpointConnector extends Connector {
    private static final ConfigSchema SCHEMA = new ConfigSchema(
            List.of(), List.of(EndpointConsumerSource.SETTINGS), List.of(EndpointTarget.SETTINGS), List.of());

    public EndpointConnector() {
        super("uri", SCHEMA);
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new Connection() {

            @Override
            public RecordOrigin source(Settings source) {
                return new EndpointConsumerSource(source, context);
            }

            @Override
            public UnaryOperator<Row> processor(Settings uri) {
                return new ToStepProcessor(uri, context);
            }

            @Override
            public Target target(Settings target) {
                return new EndpointTarget(target, context);
            }
        };
    }
}
