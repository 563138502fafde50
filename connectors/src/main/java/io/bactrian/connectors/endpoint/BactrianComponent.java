package io.bactrian.connectors.endpoint;

import java.util.Map;
import org.apache.camel.Endpoint;
import org.apache.camel.spi.annotations.Component;
import org.apache.camel.support.DefaultComponent;

/** {@code bactrian:NAME}, for the sources and targets whose connectors have no component of their own. */
@Component("bactrian")
public final class BactrianComponent extends DefaultComponent {
    @Override
    protected Endpoint createEndpoint(String uri, String name, Map<String, Object> parameters) throws Exception {
        BactrianEndpoint endpoint = new BactrianEndpoint(uri, this, name);
        setProperties(endpoint, parameters);
        return endpoint;
    }
}
