package io.bactrian.connectors.endpoint;

import io.bactrian.connectors.CommonTargetSettings;
import io.bactrian.connectors.ConfigSchema;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.support.service.ServiceHelper;
import org.jspecify.annotations.Nullable;

/** Sends each record as a JSON object, or each batch as a JSON array, to a Camel endpoint. */
final class EndpointTarget implements SingleSessionTarget {
    static final SettingsSchema SETTINGS =
            ConfigSchema.DIRECT_TARGET.needs("uri").and("key", "batch", "rate").flags("idempotent");

    /** Header: the record's key. For a batch, or with no key, a digest of the body, so that it can still name a file. */
    private static final String KEY = "BactrianKey";

    private final TargetSpec spec;
    private final EndpointUri uri;
    private final ConnectionContext context;
    private @Nullable ProducerTemplate producer;

    EndpointTarget(Settings settings, ConnectionContext context) {
        SETTINGS.check(settings);
        Settings given = settings.require("uri");
        this.uri = EndpointUri.of(given, context);
        if (uri.text().matches("(?is)file:.*[?&]fileName=.*")
                && !uri.text().matches("(?is).*(fileExist=|\\$simple\\{).*")) {
            throw given.error("endpoint.would-write-each-record");
        }
        this.context = context;
        List<String> keyFields = CommonTargetSettings.keyFields(settings);
        boolean idempotent = settings.flag("idempotent", false);
        int batchSize = settings.integer("batch", 1, 100_000, 1);
        this.spec = new TargetSpec(uri.address(), keyFields, batchSize, CommonTargetSettings.recovery(idempotent));
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        Endpoint endpoint = uri.producerEndpoint(context);
        return () -> {
            Outcome outcome = send(endpoint, rows);
            return rows.size() > 1 && outcome instanceof Outcome.Rejected
                    ? Outcome.inTurn(rows.stream().map(List::of).toList(), alone -> List.of(send(endpoint, alone)))
                    : Collections.nCopies(rows.size(), outcome);
        };
    }

    private Outcome send(Endpoint endpoint, List<Row> rows) {
        if (producer == null) {
            producer = context.camel().get().createProducerTemplate();
        }
        context.rateLimiter().awaitTurn();
        Exchange done = producer.send(endpoint, exchange -> {
            boolean batched = spec.batchSize() > 1;
            boolean keyed = !batched && !spec.keyFields().isEmpty();
            String body = batched ? Json.write(Row.asMaps(rows)) : rows.get(0).toJson();
            exchange.getMessage().setBody(body);
            exchange.getMessage().setHeader(Exchange.CONTENT_TYPE, "application/json");
            exchange.getMessage().setHeader(KEY, keyed ? key(rows.get(0)).value() : Digests.fingerprint(body));
        });
        RouteFailure failure = RouteFailure.of(done).orElse(null);
        if (failure == null) {
            return new Outcome.Accepted(Message.of("kafka.sent"), null);
        }
        Message words = context.say(failure.words());
        if (failure.reachedNobody()) {
            throw new TransientFailure(words);
        }
        return failure.refusesRecord()
                ? new Outcome.Rejected(words, false)
                : new Outcome.Unknown(words, Optional.empty());
    }

    @Override
    public void close() {
        ServiceHelper.stopService(producer);
        producer = null;
    }
}
