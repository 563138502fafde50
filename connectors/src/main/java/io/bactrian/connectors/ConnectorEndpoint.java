package io.bactrian.connectors;

import io.bactrian.transforms.settings.ConfigException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.camel.Component;
import org.apache.camel.Consumer;
import org.apache.camel.Exchange;
import org.apache.camel.Processor;
import org.apache.camel.Producer;
import org.apache.camel.spi.UriParam;
import org.apache.camel.support.DefaultEndpoint;
import org.apache.camel.support.DefaultProducer;
import org.apache.camel.support.EndpointHelper;
import org.apache.camel.util.function.Suppliers;
import org.jspecify.annotations.Nullable;

/** What the components' endpoints share: the {@code connection} option, and their part in a scenario's routes. */
public abstract class ConnectorEndpoint extends DefaultEndpoint {
    @UriParam(
            description =
                    "A connection of the project's bactrian.yaml, in place of the account that is set on the component.")
    private @Nullable String connection;

    protected ConnectorEndpoint(String uri, Component component) {
        super(uri, component);
    }

    /** Nothing for a name that could add an option or a placeholder to the URI. */
    public static Optional<String> uri(String scheme, String path, String connection) {
        boolean isPlain = plain(path + connection).equals(path + connection);
        return isPlain ? Optional.of(scheme + ":" + path + "?connection=" + connection) : Optional.empty();
    }

    /** With nothing that has a meaning in a URI or a route's id. */
    public static String plain(String text) {
        return text.replaceAll("[^\\p{L}\\d_.-]", "_");
    }

    /** What it does in a route that is not a scenario's. */
    protected abstract Processor createProcessor();

    @Override
    public Producer createProducer() {
        // A project's connection is opened by the first call, since a scenario's own calls need no processor.
        Processor direct = connection == null ? createProcessor() : null;
        Supplier<Processor> own = direct != null ? () -> direct : Suppliers.memorize(this::createProcessor);
        return new DefaultProducer(this) {
            @Override
            public void process(Exchange exchange) throws Exception {
                if (exchange.getProperty(PreparedCall.PROPERTY) instanceof PreparedCall call
                        && isNamedBy(call.endpoint())) {
                    call.make(exchange);
                } else {
                    own.get().process(exchange);
                }
            }
        };
    }

    @Override
    public Consumer createConsumer(Processor processor) {
        throw new UnsupportedOperationException(
                "this endpoint is a producer; call it from a timer, or use a source Kamelet");
    }

    private boolean isNamedBy(String uri) {
        return getEndpointUri().equals(uri) || getEndpointUri().equals(EndpointHelper.normalizeEndpointUri(uri));
    }

    /** In a project, so that {@code check} finds a missing or misspelt connection. */
    public void checkConnection(Class<? extends Connection> type, boolean componentHasAccount) {
        ConnectionRegistry project = getCamelContext().getRegistry().findSingleByType(ConnectionRegistry.class);
        if (project != null
                && (connection == null ? !componentHasAccount : !type.isInstance(project.find(connection)))) {
            throw new ConfigException("connector.endpoint-needs-connection-name");
        }
    }

    /** Nothing if the endpoint names none. */
    protected <T extends Connection> Optional<T> connection(Class<T> type) {
        return Optional.ofNullable(connection)
                .map(name -> type.cast(getCamelContext()
                        .getRegistry()
                        .mandatoryFindSingleByType(ConnectionRegistry.class)
                        .attach(name, getCamelContext())));
    }

    public @Nullable String getConnection() {
        return connection;
    }

    public void setConnection(String connection) {
        this.connection = connection;
    }
}
