package io.bactrian.connectors.webhook;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.transforms.settings.Settings;
import java.util.List;

/** A source that is a {@code webhook}. It needs no connection. */
public final class WebhookConnector extends Connector {
    public WebhookConnector() {
        super("webhook", new ConfigSchema(List.of(), List.of(HttpWebhookSource.SETTINGS), List.of(), List.of()));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        return new Connection() {

            @Override
            public RecordOrigin source(Settings source) {
                return new HttpWebhookSource(source, context);
            }
        };
    }
}
