package io.bactrian.connectors.endpoint;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.StandaloneWriteProcessor;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.util.function.Suppliers;

/** A {@code to} step: sends a copy of the record to a Camel endpoint as a map, and takes the reply for the record. */
final class ToStepProcessor implements UnaryOperator<Row> {
    private final EndpointUri uri;
    private final ConnectionContext context;
    private final Supplier<ProducerTemplate> producer = Suppliers.memorize(this::createProducer);

    ToStepProcessor(Settings setting, ConnectionContext context) {
        this.uri = EndpointUri.of(setting, context);
        this.context = context;
    }

    private ProducerTemplate createProducer() {
        Endpoint endpoint = uri.producerEndpoint(context);
        ProducerTemplate template = context.camel().get().createProducerTemplate();
        template.setDefaultEndpoint(endpoint);
        return template;
    }

    @Override
    public Row apply(Row record) {
        Exchange done =
                producer.get().send(exchange -> exchange.getMessage().setBody(Json.reread(Json.keep(record.fields()))));
        RouteFailure.of(done).ifPresent(failure -> {
            Message words = context.secrets().mask(Message.text(uri.location(), ": to: ", failure.words()));
            throw failure.isOutage() ? new TransientFailure(words) : new RecordException(words);
        });
        if (done.isRouteStop()) {
            throw new RecordException("endpoint.route-stopped-record", uri.location());
        }
        try {
            List<Row> reply = StandaloneWriteProcessor.rows(done);
            if (reply.size() == 1) {
                return reply.get(0);
            }
        } catch (InvalidPayloadException | RecordException | IllegalArgumentException e) {
            throw noRecord();
        }
        throw noRecord();
    }

    private RecordException noRecord() {
        return new RecordException("endpoint.route-must-give-one", uri.location());
    }
}
