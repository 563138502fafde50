package io.bactrian.connectors.jackyun;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.EndpointOperation;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.StandaloneWriteProcessor;
import io.bactrian.connectors.http.RecordsPath;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.Exchange;
import org.apache.camel.InvalidPayloadException;
import org.apache.camel.Processor;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Read a page of a Jackyun method, or send records to one. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "jackyun",
        title = "Jackyun",
        syntax = "jackyun:method",
        producerOnly = true,
        category = Category.SAAS)
public final class JackyunEndpoint extends ConnectorEndpoint {
    /** Header: the page to read, from 0. The reply sets it to the next page, or removes it after the last. */
    public static final String PAGE_INDEX = "CamelJackyunPageIndex";

    private final JackyunComponent component;

    @UriPath(description = "The method, such as erp.warehouse.get.")
    @Metadata(required = true)
    private String method;

    @UriParam(defaultValue = "QUERY", description = "Whether to read a page, or to send the records in the body.")
    private EndpointOperation operation = EndpointOperation.QUERY;

    @UriParam(
            defaultValue = "" + JackyunQueryMethod.DEFAULT_PAGE_SIZE,
            description = "Rows to ask for in a page, at most 200.")
    private int pageSize = JackyunQueryMethod.DEFAULT_PAGE_SIZE;

    @UriParam(description = "The JSONPath from the reply to its rows, for a method that is not a known one.")
    private @Nullable String records;

    @UriParam(defaultValue = "true", description = "Whether a record that was not accepted fails the exchange.")
    private boolean throwExceptionOnFailure = true;

    JackyunEndpoint(String uri, JackyunComponent component, String method) {
        super(uri, component);
        this.component = component;
        this.method = method;
    }

    @Override
    protected Processor createProcessor() {
        JackyunClient client = connection(JackyunConnection.class)
                .map(JackyunConnection::client)
                .orElseGet(component::client);
        if (operation == EndpointOperation.SAVE) {
            return new StandaloneWriteProcessor(
                    new JackyunTarget(client, Settings.of("jackyun", Map.of("method", method))),
                    throwExceptionOnFailure);
        }
        Optional<RecordsPath> path = Optional.ofNullable(records).map(RecordsPath::new);
        JackyunQueryMethod query = JackyunQueryMethod.find(method, path)
                .orElseThrow(() -> new IllegalArgumentException(
                        method + " is not a known method: set records, or operation=save if it writes"))
                .paged(0, pageSize, false)
                .byNumber();
        return exchange -> readPage(client, query, exchange);
    }

    /** In: the method's parameters as a map or JSON, or no body. */
    private static void readPage(JackyunClient client, JackyunQueryMethod query, Exchange exchange)
            throws InvalidPayloadException {
        Integer index = exchange.getMessage().getHeader(PAGE_INDEX, Integer.class);
        PageCursor cursor = new PageCursor(index == null ? 0 : index, 0, Optional.empty());
        Map<?, ?> parameters = exchange.getMessage().getBody() == null
                ? Map.of()
                : StandaloneWriteProcessor.rows(exchange).get(0).fields();
        Page page = client.page(query, query.withPaging(parameters, cursor), cursor);
        exchange.getMessage().setBody(page.rows().stream().map(Row::fields).toList());
        exchange.getMessage().removeHeader(PAGE_INDEX);
        page.next().ifPresent(next -> exchange.getMessage().setHeader(PAGE_INDEX, next.pagesRead()));
    }

    public EndpointOperation getOperation() {
        return operation;
    }

    public void setOperation(EndpointOperation operation) {
        this.operation = operation;
    }

    public int getPageSize() {
        return pageSize;
    }

    public void setPageSize(int pageSize) {
        this.pageSize = pageSize;
    }

    public @Nullable String getRecords() {
        return records;
    }

    public void setRecords(String records) {
        this.records = records;
    }

    public boolean isThrowExceptionOnFailure() {
        return throwExceptionOnFailure;
    }

    public void setThrowExceptionOnFailure(boolean throwExceptionOnFailure) {
        this.throwExceptionOnFailure = throwExceptionOnFailure;
    }
}
