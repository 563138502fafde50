package io.bactrian.connectors.kafka;

import io.bactrian.connectors.CommonTargetSettings;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.kafka.common.InvalidRecordException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.apache.kafka.common.errors.RecordTooLargeException;

/** A scenario's {@code target} on a Kafka connection: a message in JSON for each record, under its key. */
final class TopicTarget implements SingleSessionTarget {
    static final SettingsSchema SETTINGS =
            ConfigSchema.TARGET.needs("topic").and("key", "batch").flags("idempotent");

    private final TargetSpec spec;
    private final KafkaClusterClient cluster;
    private final String topic;
    private final List<String> keyFields;
    private Instant lastAnswer = Instant.EPOCH;

    TopicTarget(KafkaClusterClient cluster, Settings settings) {
        SETTINGS.check(settings);
        this.cluster = cluster;
        this.topic = KafkaClusterClient.topic(settings.require("topic"));
        this.keyFields = CommonTargetSettings.keyFields(settings);
        boolean idempotent = settings.flag("idempotent", false);
        int batchSize = settings.integer("batch", 1, 100_000, 100);
        this.spec =
                new TargetSpec(cluster.address(topic), keyFields, batchSize, CommonTargetSettings.recovery(idempotent));
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    /** A send to a broker that is down ends in doubt, so after a pause it is first asked whether it is there. */
    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        if (Instant.now().isAfter(lastAnswer.plusSeconds(1))) {
            cluster.administer(admin -> admin.describeCluster().clusterId());
        }
        return () -> {
            List<CompletableFuture<Outcome>> sends = new ArrayList<>();
            for (Row row : rows) {
                CompletableFuture<Outcome> last =
                        sends.isEmpty() ? new CompletableFuture<>() : sends.get(sends.size() - 1);
                sends.add(last.getNow(null) instanceof Outcome.Unsent ? last : send(row));
            }
            return sends.stream().map(CompletableFuture::join).toList();
        };
    }

    private CompletableFuture<Outcome> send(Row row) {
        Optional<String> key = Optional.of(key(row).value()).filter(any -> !keyFields.isEmpty());
        return cluster.send(topic, cluster.context().timeout(), key, row.toJson())
                .thenApply(failure -> failure.map(this::outcome).orElseGet(this::accepted));
    }

    private synchronized Outcome accepted() {
        lastAnswer = Instant.now();
        return new Outcome.Accepted(Message.of("kafka.sent"), null);
    }

    private Outcome outcome(Exception failure) {
        Message words = Message.from(cluster.failure(failure));
        if (ExceptionUtils.indexOfType(failure, RecordTooLargeException.class) >= 0
                || ExceptionUtils.indexOfType(failure, InvalidRecordException.class) >= 0) {
            return new Outcome.Rejected(words, false);
        }
        boolean unsent = ExceptionUtils.indexOfType(failure, AuthorizationException.class) >= 0
                || ExceptionUtils.stream(failure)
                        .anyMatch(cause -> String.valueOf(cause.getMessage()).contains("not present in metadata"));
        return unsent ? new Outcome.Unsent(words) : new Outcome.Unknown(words, Optional.empty());
    }
}
