package io.bactrian.connectors.finebi;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import java.net.URI;
import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** {@code finebi:FOLDER}. The account is set here, so that no secret stands in a URI and endpoints share a token. */
@Component("finebi")
public final class FineBiComponent extends DefaultComponent {
    @Metadata(description = "The address that ends in /webroot/decision.")
    private @Nullable String url;

    @Metadata(description = "The user to log in as.")
    private @Nullable String user;

    @Metadata(label = "security", secret = true, description = "The password of the user.")
    private @Nullable String password;

    private @Nullable FineBiClient client;

    @Override
    protected Endpoint createEndpoint(String uri, String folder, Map<String, Object> parameters) throws Exception {
        FineBiEndpoint endpoint = new FineBiEndpoint(uri, this, folder);
        setProperties(endpoint, parameters);
        endpoint.checkConnection(FineBiConnection.class, url != null);
        return endpoint;
    }

    synchronized FineBiClient client() {
        if (client == null) {
            client = new FineBiClient(
                    URI.create(requireNonNull(url, "the finebi component needs url")
                            .replaceFirst("/+$", "")),
                    requireNonNull(user, "the finebi component needs user"),
                    requireNonNull(password, "the finebi component needs password"),
                    ConnectionContext.standalone("finebi", ConnectionContext.DEFAULT_TIMEOUT, getCamelContext()));
        }
        return client;
    }

    public @Nullable String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getUser() {
        return user;
    }

    public void setUser(String user) {
        this.user = user;
    }

    public @Nullable String getPassword() {
        return password;
    }

    public void setPassword(String password) {
        this.password = password;
    }
}
