package io.bactrian.connectors.finebi;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;

/** Connections of {@code type: finebi}. */
public final class FineBiConnector extends Connector {
    private static final SettingsSchema SETTINGS = ConfigSchema.CONNECTION.needs("url", "user", "password");

    public FineBiConnector() {
        super("finebi", new ConfigSchema(List.of(SETTINGS), List.of(), List.of(FineBiTarget.SETTINGS), List.of()));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new FineBiConnection(new FineBiClient(
                settings.require("url").url(),
                settings.require("user").text(),
                settings.require("password").text(),
                context));
    }
}
