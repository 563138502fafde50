package com.example.books.lines;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.transforms.settings.Settings;
import java.util.List;

/** {@code type: lines}: files with a JSON object on each line. */
public final class LinesConnector extends Connector {
    public LinesConnector() {
        super(
                "lines",
                new ConfigSchema(
                        List.of(ConfigSchema.CONNECTION), List.of(LinesSource.SETTINGS), List.of(), List.of()));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new Connection() {
            @Override
            public RecordOrigin source(Settings source) {
                return LinesSource.of(source, context);
            }
        };
    }
}
