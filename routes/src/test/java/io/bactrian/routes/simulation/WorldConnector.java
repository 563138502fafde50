package io.bactrian.routes.simulation;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.connectors.Target;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;

/** Connections of {@code type: simulated}: the shop and the ERP of the history that is being played. */
public final class WorldConnector implements Connector {
    static final ThreadLocal<Map.Entry<Shop, Erp>> STAGE = new ThreadLocal<>();

    @Override
    public String type() {
        return "simulated";
    }

    @Override
    public ConfigSchema configSchema() {
        return new ConfigSchema(List.of(), List.of(), List.of(), List.of());
    }

    @Override
    public Connection open(Settings settings, ConnectionContext site) {
        return new Connection() {
            @Override
            public void attach(CamelContext camel) {
                // It calls nobody.
            }

            @Override
            public RecordOrigin source(Settings source) {
                return STAGE.get().getKey();
            }

            @Override
            public Target target(Settings target) {
                return STAGE.get().getValue();
            }
        };
    }
}
