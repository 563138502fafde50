package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;

/** Connections of {@code type: jackyun}. */
public final class JackyunConnector extends Connector {
    private static final SettingsSchema SETTINGS =
            ConfigSchema.CONNECTION.needs("url", "appKey", "appSecret").and("token");

    private static final ConfigSchema SCHEMA = new ConfigSchema(
            List.of(SETTINGS), List.of(JackyunSource.SETTINGS), List.of(JackyunTarget.SETTINGS), List.of());

    public JackyunConnector() {
        super("jackyun", SCHEMA);
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new JackyunConnection(new JackyunClient(
                settings.require("url").url(),
                settings.require("appKey").text(),
                settings.require("appSecret").text(),
                settings.find("token").map(Settings::text),
                context));
    }
}
