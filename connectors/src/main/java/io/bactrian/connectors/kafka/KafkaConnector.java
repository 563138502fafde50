package io.bactrian.connectors.kafka;

import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.RecordOrigin;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.WebhookCallQueue;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;

/** Connections of {@code type: kafka}: a source, a target, or the project's {@code queue}. */
public final class KafkaConnector extends Connector {
    private static final SettingsSchema SETTINGS =
            ConfigSchema.CONNECTION.needs("brokers").and("properties", "queueTopic");

    public KafkaConnector() {
        super(
                "kafka",
                new ConfigSchema(
                        List.of(SETTINGS),
                        List.of(TopicConsumerSource.SETTINGS),
                        List.of(TopicTarget.SETTINGS),
                        List.of()));
    }

    @Override
    public Connection open(Settings settings, ConnectionContext context) {
        KafkaClusterClient cluster = new KafkaClusterClient(settings, context);
        return new Connection() {

            @Override
            public RecordOrigin source(Settings source) {
                return new TopicConsumerSource(cluster, source);
            }

            @Override
            public Target target(Settings target) {
                return new TopicTarget(cluster, target);
            }

            @Override
            public WebhookCallQueue queue(Settings reference) {
                return new KafkaWebhookQueue(
                        cluster, settings.find("queueTopic").map(KafkaClusterClient::topic));
            }
        };
    }
}
