package io.bactrian.connectors.webhook;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.camel.CamelContext;

/** A source that is a {@code webhook}. It needs no connection. */
public final class WebhookConnector implements Connector {
    @Override
    public String type() {
        return "webhook";
    }

    @Override
    public ConfigSchema configSchema() {
        return new ConfigSchema(List.of(), List.of(Webhook.SETTINGS), List.of(), List.of());
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        AtomicReference<CamelContext> attached = new AtomicReference<>();
        return new Connection() {
            @Override
            public void attach(CamelContext camel) {
                attached.set(camel);
            }

            @Override
            public RecordOrigin source(Settings source) {
                return new Webhook(source, context, () -> requireNonNull(attached.get()));
            }
        };
    }
}
