package io.bactrian.connectors.finebi;

import io.bactrian.connectors.Connection;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.Grammar;
import io.bactrian.connectors.Site;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import java.util.List;

/** Connections of {@code type: finebi}. */
public final class FineBiConnector implements Connector {
    private static final Section SETTINGS = Grammar.CONNECTION.needs("url", "user", "password");

    @Override
    public String type() {
        return "finebi";
    }

    @Override
    public Grammar grammar() {
        return new Grammar(List.of(SETTINGS), List.of(), List.of(FineBiTarget.SETTINGS), List.of());
    }

    @Override
    public Connection open(Settings settings, Site site) {
        SETTINGS.check(settings);
        FineBiClient client = new FineBiClient(
                settings.require("url").url(),
                settings.require("user").text(),
                settings.require("password").text(),
                site);
        return new FineBiConnection(client);
    }
}
