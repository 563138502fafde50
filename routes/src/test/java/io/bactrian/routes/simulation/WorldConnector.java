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

/** Connections of {@code type: simulated}: the shop and the ERP of the history that is being played. */
public final class WorldConnector extends Connector {
    static final ThreadLocal<Map.Entry<Shop, Erp>> STAGE = new ThreadLocal<>();

    public WorldConnector() {
        super("simulated", new ConfigSchema(List.of(), List.of(), List.of(), List.of()));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new Connection() {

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
