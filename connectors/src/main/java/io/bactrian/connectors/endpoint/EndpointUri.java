package io.bactrian.connectors.endpoint;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.camel.Endpoint;
import org.apache.camel.ResolveEndpointFailedException;
import org.apache.camel.util.URISupport;
import org.apache.commons.lang3.exception.ExceptionUtils;

/**
 * A Camel URI from a scenario. It may use {@code ${env.NAME}}, and never a record's data.
 *
 * @param address as written, so that it is the same wherever the project's folder is, and with no secret
 */
record EndpointUri(String text, String address, FileLocation location) {
    private static final Pattern FORM = Pattern.compile("([a-z][a-z0-9+-]*):(?://)?([^?]*)(.*)", Pattern.DOTALL);
    private static final Pattern SECRET =
            Pattern.compile("(?:[?&]([^=&]+)=(?:RAW\\()?([^&]*?)\\)?(?=&|$))|//[^/:@]*:([^/@]*)@");

    static EndpointUri of(Settings setting, ConnectionContext context) {
        String text = setting.text().strip();
        Matcher uri = FORM.matcher(text);
        if (!uri.matches()) {
            throw setting.error("endpoint.must-camel-uri-such");
        }
        if (context.libraries().getResource("META-INF/services/org/apache/camel/component/" + uri.group(1)) == null) {
            throw setting.error("endpoint.needs-camel-component-put", uri.group(1));
        }
        SECRET.matcher(text).results().forEach(part -> {
            if (part.group(3) != null || SecretMasker.isTelling(part.group(1))) {
                context.secrets().add(part.group(3) != null ? part.group(3) : part.group(2));
            }
        });
        String address = context.secrets().maskCredentials(URISupport.sanitizeUri(text));
        // Camel would start a relative folder from wherever the command was typed.
        if (uri.group(1).equals("file") && !uri.group(2).startsWith("{{")) {
            text = "file:" + context.folder().toAbsolutePath().resolve(uri.group(2)) + uri.group(3);
        }
        return new EndpointUri(text, address, setting.location());
    }

    Endpoint resolve(ConnectionContext context) {
        try {
            return context.camel().get().getEndpoint(text);
        } catch (ResolveEndpointFailedException | IllegalArgumentException e) {
            String reason = ExceptionUtils.getRootCause(e).getMessage();
            throw location.error(context.secrets().mask(Message.of("endpoint.camel-refuses-uri", reason)));
        }
    }

    /** Camel would wait half a minute for a route that is missing. */
    Endpoint producerEndpoint(ConnectionContext context) {
        Endpoint endpoint = resolve(context);
        if (text.startsWith("direct:")
                && context.camel().get().getRoutes().stream()
                        .noneMatch(route ->
                                route.getEndpoint().getEndpointBaseUri().equals(endpoint.getEndpointBaseUri()))) {
            throw location.error("endpoint.no-route-routes-camel", text);
        }
        return endpoint;
    }
}
