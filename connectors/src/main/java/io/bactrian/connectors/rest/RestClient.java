package io.bactrian.connectors.rest;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Site;
import io.bactrian.connectors.http.HttpCaller;
import io.bactrian.connectors.http.HttpReply;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.utils.URIUtils;
import org.jspecify.annotations.Nullable;

/** Makes one call to an API with the connection's credentials, and no other host ever gets them. */
final class RestClient {
    private final URI url;
    private final Site site;
    private final HttpCaller http;
    private final Auth auth;
    private final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private @Nullable CamelContext camel;

    RestClient(Settings settings, Site site) {
        this.url = settings.require("url").url();
        this.site = site;
        this.http = new HttpCaller(
                url,
                site,
                settings.find("maxReplyMb").map(size -> size.integer(1, 1024)).orElse(HttpCaller.DEFAULT_MEGABYTES));
        this.auth =
                settings.find("auth").map(given -> Auth.of(given, http, site)).orElse(call -> call);
        headers.put("Accept", "application/json");
        settings.find("headers")
                .map(Settings::noteSecrets)
                .map(CallTemplate::checkHeaders)
                .ifPresent(given -> given.entries().forEach((name, value) -> headers.put(name, value.text())));
    }

    void attach(CamelContext context) {
        camel = context;
        http.attach(context);
        auth.attach(context);
    }

    CamelContext camel() {
        return requireNonNull(camel);
    }

    Site site() {
        return site;
    }

    String address(Settings request) {
        return url
                + request.find("path")
                        .map(path -> StringUtils.substringBefore(path.source(), "?"))
                        .orElse("");
    }

    CallTemplate template(Settings request, Vocabulary vocabulary, String plainMethod) {
        return new CallTemplate(request, vocabulary, http.path(""), plainMethod);
    }

    /** A call with a dead token was not acted on, so making it again is safe. */
    Answer send(Supplier<Call> call) {
        AtomicReference<Call> proved = new AtomicReference<>();
        HttpReply reply = sendOnce(call, proved);
        if (auth.renewAfter(requireNonNull(proved.get()), reply)) {
            reply = sendOnce(call, proved);
            if (auth.renewAfter(requireNonNull(proved.get()), reply)) {
                throw new FatalFailure(site.say(Message.of("rest.new-token-refused-once", reply.words())));
            }
        }
        return new Answer(requireNonNull(proved.get()), reply);
    }

    private HttpReply sendOnce(Supplier<Call> request, AtomicReference<Call> proved) {
        return http.send(() -> {
            Call call = request.get();
            for (Map.Entry<String, String> header : headers.entrySet()) {
                call = call.headers().containsKey(header.getKey())
                        ? call
                        : call.withHeader(header.getKey(), header.getValue());
            }
            Call sent = auth.prove(call);
            proved.set(sent);
            return sent.encode();
        });
    }

    /** The call, sent to a next link instead. */
    Call follow(Call call, String link) {
        try {
            URI base = new URI(url.getScheme() + "://" + url.getRawAuthority()
                    + (call.path().isEmpty() ? "/" : call.path()));
            URI next = URIUtils.resolve(base, new URI(CallTemplate.legal(StringUtils.substringBefore(link, "#"))));
            if (!origin(next).equals(origin(url))) {
                throw new FatalFailure(site.say(Message.of("rest.next-link-leads-not", origin(next), origin(url))));
            }
            return new Call(
                    call.method(),
                    next.getRawPath(),
                    CallTemplate.parse(Objects.requireNonNullElse(next.getRawQuery(), "")),
                    call.headers(),
                    call.payload());
        } catch (URISyntaxException e) {
            throw new FatalFailure(site.say(Message.of("rest.next-link-not-address")));
        }
    }

    private static String origin(URI address) {
        String origin = (address.getScheme() + "://" + address.getRawAuthority()).toLowerCase(Locale.ROOT);
        return origin.replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }
}
