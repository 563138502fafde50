package io.bactrian.connectors;

import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Processor;

/** Writes to a target with no ledger. In: one record or a list of them, as maps or JSON. Out: an {@link Outcome} for each, in order. */
public record StandaloneWriteProcessor(Target target, boolean throwExceptionOnFailure) implements Processor {
    /** Two exchanges must not both find a key missing and both create it. */
    @Override
    public synchronized void process(Exchange exchange) throws InvalidPayloadException {
        List<Row> rows = rows(exchange);
        // Checked before the first call: twice in one batch would be created twice.
        if (!target.spec().keyFields().isEmpty()
                && rows.stream().map(target::key).distinct().count() < rows.size()) {
            throw new RecordException("connector.two-records-message-same");
        }
        List<Outcome> outcomes = new ArrayList<>();
        try (TargetSession session = target.open()) {
            rows.stream()
                    .flatMap(row -> session.unknownIn(row).stream())
                    .findFirst()
                    .ifPresent(field -> {
                        throw new RecordException(field.message());
                    });
            Batches.of(rows, target.spec().batchSize())
                    .forEach(batch -> outcomes.addAll(
                            session.plan(batch, EarlierWrites.noneFor(batch)).write()));
        }
        List<Integer> failed = IntStream.range(0, outcomes.size())
                .filter(index -> !(outcomes.get(index) instanceof Outcome.Accepted))
                .boxed()
                .toList();
        if (throwExceptionOnFailure && !failed.isEmpty()) {
            throw new RecordsNotAcceptedException(outcomes, failed.size(), failed.get(0));
        }
        exchange.getMessage().setBody(outcomes);
    }

    /** Copies of the records in a message's body. */
    public static List<Row> rows(Exchange exchange) throws InvalidPayloadException {
        Object body = exchange.getMessage().getMandatoryBody();
        Object data = body instanceof Map || body instanceof List
                ? body
                : Json.read(exchange.getMessage().getMandatoryBody(String.class));
        List<?> records = data instanceof List<?> list ? list : Collections.singletonList(data);
        return records.stream().map(record -> Row.fromJson(Json.write(record))).toList();
    }
}
