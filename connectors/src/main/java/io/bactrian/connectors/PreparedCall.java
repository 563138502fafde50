package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;
import org.apache.camel.Exchange;

/**
 * A page or a batch that a scenario's run has made ready, in the exchange property {@link #PROPERTY}. The endpoint that it names
 * makes this call, with the scenario's own settings and session.
 */
public sealed interface PreparedCall {
    String PROPERTY = "BactrianCall";

    String endpoint();

    void make(Exchange exchange);

    /** Out: the records as maps, and the {@link Page} in the property {@link #PAGE}. */
    record ReadPage(String endpoint, Source.Partition partition, ReadRequest selection, PageCursor cursor)
            implements PreparedCall {
        public static final String PAGE = "BactrianPage";

        @Override
        public void make(Exchange exchange) {
            Page page = partition.read(selection, cursor);
            exchange.setProperty(PAGE, page);
            exchange.getMessage().setBody(Row.asMaps(page.rows()));
        }
    }

    /** In: the records as maps. Out: an {@link Outcome} for each. */
    record WriteRecords(String endpoint, List<Row> rows, WritePlan plan) implements PreparedCall {
        @Override
        public void make(Exchange exchange) {
            if (!Row.asMaps(rows).equals(exchange.getMessage().getBody())) {
                throw new FatalFailure("connector.route-changed-batch-after");
            }
            exchange.getMessage().setBody(plan.write());
        }
    }
}
