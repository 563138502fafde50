package com.example.books.lines;

import io.bactrian.connectors.Connection;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.Grammar;
import io.bactrian.connectors.Origin;
import io.bactrian.connectors.Site;
import io.bactrian.transforms.settings.Settings;
import java.util.List;

/** {@code type: lines}: files with a JSON object on each line. */
public final class LinesConnector implements Connector {
    @Override
    public String type() {
        return "lines";
    }

    @Override
    public Grammar grammar() {
        return new Grammar(List.of(Grammar.CONNECTION), List.of(LinesSource.SETTINGS), List.of(), List.of());
    }

    @Override
    public Connection open(Settings settings, Site site) {
        Grammar.CONNECTION.check(settings);
        return new Connection() {
            @Override
            public Origin source(Settings source) {
                return LinesSource.of(source, site);
            }
        };
    }
}
