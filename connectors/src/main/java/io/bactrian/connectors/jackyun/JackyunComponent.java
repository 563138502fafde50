package io.bactrian.connectors.jackyun;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.Metadata;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;
import org.jspecify.annotations.Nullable;

/** {@code jackyun:METHOD}. The account is set here, so that no secret stands in a URI. */
@Component("jackyun")
public final class JackyunComponent extends DefaultComponent {
    @Metadata(defaultValue = "https://open.jackyun.com/open/openapi/do", description = "The gateway's address.")
    private String url = "https://open.jackyun.com/open/openapi/do";

    @Metadata(description = "The application key.")
    private @Nullable String appKey;

    @Metadata(label = "security", secret = true, description = "The application secret.")
    private @Nullable String appSecret;

    @Metadata(label = "security", secret = true, description = "The merchant's grant, for an ISV application.")
    private @Nullable String token;

    @Metadata(defaultValue = "120s", description = "How long to wait for a reply.")
    private Duration timeout = ConnectionContext.DEFAULT_TIMEOUT;

    private @Nullable JackyunClient client;

    @Override
    protected Endpoint createEndpoint(String uri, String method, Map<String, Object> parameters) throws Exception {
        JackyunEndpoint endpoint = new JackyunEndpoint(uri, this, method);
        setProperties(endpoint, parameters);
        endpoint.checkConnection(JackyunConnection.class, appKey != null);
        return endpoint;
    }

    synchronized JackyunClient client() {
        if (client == null) {
            client = new JackyunClient(
                    URI.create(url),
                    requireNonNull(appKey, "the jackyun component needs appKey"),
                    requireNonNull(appSecret, "the jackyun component needs appSecret"),
                    Optional.ofNullable(token),
                    ConnectionContext.standalone("jackyun", timeout, getCamelContext()));
        }
        return client;
    }

    @Override
    protected synchronized void doStop() throws Exception {
        client = null;
        super.doStop();
    }

    public String getUrl() {
        return url;
    }

    public void setUrl(String url) {
        this.url = url;
    }

    public @Nullable String getAppKey() {
        return appKey;
    }

    public void setAppKey(String appKey) {
        this.appKey = appKey;
    }

    public @Nullable String getAppSecret() {
        return appSecret;
    }

    public void setAppSecret(String appSecret) {
        this.appSecret = appSecret;
    }

    public @Nullable String getToken() {
        return token;
    }

    public void setToken(String token) {
        this.token = token;
    }

    public Duration getTimeout() {
        return timeout;
    }

    public void setTimeout(Duration timeout) {
        this.timeout = timeout;
    }
}
