package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.Connection;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.Grammar;
import io.bactrian.connectors.Site;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import java.util.List;

/** Connections of {@code type: jackyun}. */
public final class JackyunConnector implements Connector {
    private static final Section SETTINGS =
            Grammar.CONNECTION.needs("url", "appKey", "appSecret").and("token");

    @Override
    public String type() {
        return "jackyun";
    }

    @Override
    public Grammar grammar() {
        return new Grammar(
                List.of(SETTINGS), List.of(JackyunSource.SETTINGS), List.of(JackyunTarget.SETTINGS), List.of());
    }

    @Override
    public Connection open(Settings settings, Site site) {
        SETTINGS.check(settings);
        JackyunClient client = new JackyunClient(
                settings.require("url").url(),
                settings.require("appKey").text(),
                settings.require("appSecret").text(),
                settings.find("token").map(Settings::text),
                site);
        return new JackyunConnection(client);
    }
}
