package io.bactrian.connectors.kingdee;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.EndpointOperation;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.StandaloneWriteProcessor;
import io.bactrian.connectors.Window;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.Settings;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Read a Kingdee form, or create and update its records by key. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "kingdee",
        title = "Kingdee Cloud Galaxy",
        syntax = "kingdee:form",
        producerOnly = true,
        category = Category.SAAS)
public final class KingdeeEndpoint extends ConnectorEndpoint {
    /** Header of a query: the primary key after which to read. The reply sets it for the next page, or removes it after the last. */
    public static final String CURSOR = "CamelKingdeeCursor";

    private final KingdeeComponent component;

    @UriPath(description = "The form's id, such as BD_STOCK.")
    @Metadata(required = true)
    private String form;

    @UriParam(defaultValue = "SAVE", description = "Whether to save the records in the body, or to read a page.")
    private EndpointOperation operation = EndpointOperation.SAVE;

    @UriParam(description = "The fields that a query reads, separated by commas.")
    private @Nullable String fields;

    @UriParam(description = "The FilterString of a query.")
    private @Nullable String filter;

    @UriParam(
            defaultValue = KingdeeForm.NUMBER,
            description = "The fields by which a record is looked up, separated by commas.")
    private String key = KingdeeForm.NUMBER;

    @UriParam(description = "Whether to submit and audit what is saved.")
    private boolean audit;

    @UriParam(defaultValue = "" + KingdeeOptions.DEFAULT_BATCH, description = "Records in one BatchSave.")
    private int batch = KingdeeOptions.DEFAULT_BATCH;

    @UriParam(defaultValue = "true", description = "Whether a record that was not accepted fails the exchange.")
    private boolean throwExceptionOnFailure = true;

    KingdeeEndpoint(String uri, KingdeeComponent component, String form) {
        super(uri, component);
        this.component = component;
        this.form = form;
    }

    @Override
    protected Processor createProcessor() {
        KingdeeConnection kingdee =
                connection(KingdeeConnection.class).orElseGet(() -> new KingdeeConnection(component.client()));
        if (operation == EndpointOperation.SAVE) {
            Settings target = Settings.of("kingdee", Map.of("form", form, "key", key, "audit", audit, "batch", batch));
            return new StandaloneWriteProcessor(kingdee.target(target), throwExceptionOnFailure);
        }
        Map<String, @Nullable Object> options = new HashMap<>(Map.of("form", form));
        options.put("fields", fields);
        options.put("filter", filter);
        Source source = kingdee.source(Settings.of("kingdee", options));
        return exchange -> readPage(source, exchange);
    }

    private static void readPage(Source source, Exchange exchange) {
        Instant now = Instant.now();
        Page page = source.read(
                new ReadRequest(new Window(Instant.EPOCH, now), now, Long.MAX_VALUE),
                new PageCursor(0, 0, Optional.ofNullable(exchange.getMessage().removeHeader(CURSOR))));
        exchange.getMessage().setBody(page.rows().stream().map(Row::fields).toList());
        page.next()
                .flatMap(PageCursor::token)
                .ifPresent(next -> exchange.getMessage().setHeader(CURSOR, next));
    }

    public EndpointOperation getOperation() {
        return operation;
    }

    public void setOperation(EndpointOperation operation) {
        this.operation = operation;
    }

    public @Nullable String getFields() {
        return fields;
    }

    public void setFields(String fields) {
        this.fields = fields;
    }

    public @Nullable String getFilter() {
        return filter;
    }

    public void setFilter(String filter) {
        this.filter = filter;
    }

    public String getKey() {
        return key;
    }

    public void setKey(String key) {
        this.key = key;
    }

    public boolean isAudit() {
        return audit;
    }

    public void setAudit(boolean audit) {
        this.audit = audit;
    }

    public int getBatch() {
        return batch;
    }

    public void setBatch(int batch) {
        this.batch = batch;
    }

    public boolean isThrowExceptionOnFailure() {
        return throwExceptionOnFailure;
    }

    public void setThrowExceptionOnFailure(boolean throwExceptionOnFailure) {
        this.throwExceptionOnFailure = throwExceptionOnFailure;
    }
}
