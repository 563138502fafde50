package io.bactrian.connectors.finebi;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Outcome;
import java.util.Optional;
import org.apache.camel.Category;
import org.apache.camel.Processor;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.UriEndpoint;
import org.apache.camel.spi.UriParam;
import org.apache.camel.spi.UriPath;
import org.jspecify.annotations.Nullable;

/** Trigger an update of a FineBI folder or table. */
@UriEndpoint(
        firstVersion = "0.1.0",
        scheme = "finebi",
        title = "FineBI",
        syntax = "finebi:folder",
        producerOnly = true,
        category = Category.SAAS)
public final class FineBiEndpoint extends ConnectorEndpoint {
    private final FineBiComponent component;

    @UriPath(description = "The folder's id.")
    @Metadata(required = true)
    private String folder;

    @UriParam(description = "The table's display name; without it, the whole folder.")
    private @Nullable String table;

    @UriParam(defaultValue = "true", description = "Whether to reload everything, or only what is new.")
    private boolean full = true;

    FineBiEndpoint(String uri, FineBiComponent component, String folder) {
        super(uri, component);
        this.component = component;
        this.folder = folder;
    }

    @Override
    protected Processor createProcessor() {
        FineBiClient client =
                connection(FineBiConnection.class).map(FineBiConnection::client).orElseGet(component::client);
        FineBiClient.Update update = new FineBiClient.Update(folder, Optional.ofNullable(table), full);
        return exchange -> {
            Outcome outcome = client.trigger(update);
            if (!(outcome instanceof Outcome.Accepted accepted)) {
                throw new FatalFailure("finebi.finebi-did-not-take", update, outcome);
            }
            exchange.getMessage().setBody(accepted.result());
        };
    }

    public @Nullable String getTable() {
        return table;
    }

    public void setTable(String table) {
        this.table = table;
    }

    public boolean isFull() {
        return full;
    }

    public void setFull(boolean full) {
        this.full = full;
    }
}
