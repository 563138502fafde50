package io.bactrian.connectors.rest;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.utils.URIUtils;

/** Makes one call to an API with the connection's credentials, and no other host ever gets them. */
final class RestClient {
    private final URI url;
    private final ConnectionContext context;
    private final HttpCaller http;
    private final RequestAuthenticator auth;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    RestClient(Settings settings, ConnectionContext context) {
        this.url = settings.require("url").url();
        this.context = context;
        this.http = new HttpCaller(url, context, settings.integer("maxReplyMb", 1, 1024, HttpCaller.DEFAULT_MEGABYTES));
        this.auth = settings.find("auth")
                .map(given -> RequestAuthenticator.of(given, http, context))
                .orElse(call -> call);
        headers.put("Accept", "application/json");
        settings.find("headers")
                .map(Settings::noteSecrets)
                .map(RequestTemplate::checkHeaders)
                .ifPresent(given -> given.entries().forEach((name, value) -> headers.put(name, value.text())));
    }

    ConnectionContext context() {
        return context;
    }

    String address(Settings request) {
        String path = request.find("path").map(Settings::source).orElse("");
        return url + StringUtils.substringBefore(path, "?");
    }

    RequestTemplate template(Settings request, AllowedNames allowedNames, String plainMethod) {
        return new RequestTemplate(request, allowedNames, http.path(""), plainMethod);
    }

    /** A call with a dead token was not acted on, so making it again is safe. */
    RequestAndReply send(Supplier<RestRequest> call) {
        AtomicReference<RestRequest> proved = new AtomicReference<>();
        HttpReply reply = sendOnce(call, proved);
        if (auth.renewAfter(requireNonNull(proved.get()), reply)) {
            reply = sendOnce(call, proved);
            if (auth.renewAfter(requireNonNull(proved.get()), reply)) {
                throw new FatalFailure(context.say("rest.new-token-refused-once", reply.words()));
            }
        }
        return new RequestAndReply(requireNonNull(proved.get()), reply);
    }

    private HttpReply sendOnce(Supplier<RestRequest> request, AtomicReference<RestRequest> proved) {
        return http.send(() -> {
            RestRequest call = request.get();
            for (Map.Entry<String, String> header : headers.entrySet()) {
                call = call.headers().containsKey(header.getKey())
                        ? call
                        : call.withHeader(header.getKey(), header.getValue());
            }
            RestRequest sent = auth.prove(call);
            proved.set(sent);
            return sent.encode();
        });
    }

    /** The call, sent to a next link instead. */
    RestRequest follow(RestRequest call, String link) {
        try {
            URI base = new URI(url.getScheme() + "://" + url.getRawAuthority()
                    + (call.path().isEmpty() ? "/" : call.path()));
            URI next = URIUtils.resolve(base, new URI(RequestTemplate.legal(StringUtils.substringBefore(link, "#"))));
            if (!origin(next).equals(origin(url))) {
                throw new FatalFailure(context.say("rest.next-link-leads-not", origin(next), origin(url)));
            }
            List<Map.Entry<String, String>> query = RequestTemplate.parse(Objects.toString(next.getRawQuery(), ""));
            return new RestRequest(call.method(), next.getRawPath(), query, call.headers(), call.payload());
        } catch (URISyntaxException e) {
            throw new FatalFailure(context.say("rest.next-link-not-address"));
        }
    }

    private static String origin(URI address) {
        String origin = (address.getScheme() + "://" + address.getRawAuthority()).toLowerCase(Locale.ROOT);
        return origin.replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
