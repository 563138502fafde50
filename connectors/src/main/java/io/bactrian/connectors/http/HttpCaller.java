package io.bactrian.connectors.http;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.LostReplyFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Producer;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.component.http.HttpEndpoint;
import org.apache.camel.component.http.HttpMethods;
import org.apache.camel.support.DefaultHeaderFilterStrategy;
import org.apache.camel.util.function.Suppliers;
import org.apache.commons.lang3.StringUtils;
import org.apache.hc.client5.http.ConnectTimeoutException;
import org.apache.hc.core5.http.NoHttpResponseException;

/** Calls one server through camel-http, once: no hidden retry, no redirect, no cookie jar. */
public final class HttpCaller {
    public static final int DEFAULT_MEGABYTES = 32;

    private static final Duration LONGEST_CONNECT = Duration.ofSeconds(10);

    private final URI url;
    private final ConnectionContext context;
    private final int megabytes;
    /** Made at the first call, since checking a project needs no Camel. */
    private final Supplier<Producer> producer = Suppliers.memorize(this::start);

    public HttpCaller(URI url, ConnectionContext context) {
        this(url, context, DEFAULT_MEGABYTES);
    }

    /** @param megabytes the longest reply */
    public HttpCaller(URI url, ConnectionContext context, int megabytes) {
        this.url = url;
        this.context = context;
        this.megabytes = megabytes;
    }

    private Producer start() {
        CamelContext camel = context.camel().get();
        HttpComponent http = new HttpComponent();
        http.setAutomaticRetriesDisabled(true);
        http.setRedirectHandlingDisabled(true);
        http.setCookieManagementDisabled(true);
        http.setCopyHeaders(false);
        Duration connecting = Collections.min(List.of(context.timeout(), LONGEST_CONNECT));
        http.setConnectTimeout(connecting.toMillis());
        // The reply is in memory by then, and a stream cache would copy it twice more.
        http.setResponsePayloadStreamingThreshold(Integer.MAX_VALUE);
        http.setResponseTimeout(context.timeout().toMillis());
        http.setSoTimeout(context.timeout().toMillis());
        http.setHttpClientConfigurer(client -> client.addExecInterceptorFirst(
                "limit", new ReplyLimitInterceptor(megabytes, connecting, context.timeout())));
        // Every header on the exchange is meant for the server, Date and Cache-Control too.
        DefaultHeaderFilterStrategy onlyCamels = new DefaultHeaderFilterStrategy();
        onlyCamels.setOutFilterStartsWith("Camel");
        onlyCamels.setInFilterStartsWith("Camel");
        onlyCamels.setOutFilter(Set.of("content-length", "content-type", "transfer-encoding"));
        try {
            camel.addService(http, true, true);
            HttpEndpoint endpoint = (HttpEndpoint)
                    http.createEndpoint(url.getScheme().toLowerCase(Locale.ROOT) + "://" + url.getRawAuthority());
            endpoint.setThrowExceptionOnFailure(false);
            endpoint.setHeaderFilterStrategy(onlyCamels);
            endpoint.setSkipControlHeaders(false);
            endpoint.setDeleteWithBody(true);
            camel.addService(endpoint, true, true);
            Producer started = endpoint.createProducer();
            camel.addService(started, true, true);
            return started;
        } catch (Exception e) {
            throw new IllegalStateException(
                    context.say("http.camel-http-did-not").toString(), e);
        }
    }

    /** The path from the server's root to something under this caller's address. */
    public String path(String below) {
        return URI.create(url.toASCIIString()).getRawPath() + below;
    }

    /**
     * Each call has an exchange of its own, so that nothing piles up and no header strays in or out.
     *
     * @param request made after any wait for the rate, so that a signed time is fresh
     */
    public HttpReply send(Supplier<HttpRequest> request) {
        return send(request, text -> text.whole(context.secrets()));
    }

    /** A password may be encoded in any way, and the token is not yet known for a secret, so {@code --wire} shows outlines. */
    public HttpReply logIn(Supplier<HttpRequest> request) {
        return send(request, WireLogFormatter::outline);
    }

    private HttpReply send(Supplier<HttpRequest> request, Function<WireLogFormatter, String> shown) {
        context.rateLimiter().awaitTurn();
        HttpRequest sent = request.get();
        context.logWire(() -> shown.apply(WireLogFormatter.of(sent)));
        context.logOutline(() -> WireLogFormatter.of(sent).outline());
        HttpReply reply = exchange(sent);
        context.logWire(() -> shown.apply(WireLogFormatter.of(reply)));
        context.logOutline(() -> WireLogFormatter.of(reply).outline());
        return reply;
    }

    private HttpReply exchange(HttpRequest request) {
        Producer http = producer.get();
        Exchange exchange = http.getEndpoint().createExchange();
        fill(exchange.getMessage(), request);
        try {
            http.process(exchange);
            return reply(exchange.getMessage());
        } catch (ConnectException | ConnectTimeoutException | NoRouteToHostException | UnknownHostException e) {
            throw new TransientFailure(
                    context.say("http.cannot-reach", url.getAuthority(), ConnectionErrorAdvice.ofUnreachable(e)));
        } catch (ReplyLimitInterceptor.Exceeded e) {
            throw LostReplyFailure.forGood(context.say("http.reply-larger-limit-mb", megabytes));
        } catch (ReplyLimitInterceptor.TooSlow e) {
            throw new LostReplyFailure(
                    context.say("http.reply-comes-too-slowly", Durations.print(context.timeout())), Optional.empty());
        } catch (SocketTimeoutException e) {
            throw new LostReplyFailure(
                    context.say("http.no-reply-within", Durations.print(context.timeout())), Optional.empty());
        } catch (Exception e) {
            if (e instanceof SSLException tls && ConnectionErrorAdvice.isHandshake(tls)) {
                throw new FatalFailure(
                        context.say("http.no-secure-connection", url.getAuthority(), ConnectionErrorAdvice.ofTls(tls)));
            }
            Message broke = context.say("http.connection-broke-reply-cut", Message.from(e));
            throw e instanceof NoHttpResponseException
                    ? LostReplyFailure.hungUp(broke)
                    : new LostReplyFailure(broke, Optional.empty());
        }
    }

    private static void fill(org.apache.camel.Message message, HttpRequest request) {
        request.body().ifPresent(body -> {
            message.setHeader(Exchange.CONTENT_TYPE, body.contentType());
            message.setBody(body.bytes());
        });
        request.headers().forEach(message::setHeader);
        // As text, it would make Camel search all its converters at every call.
        message.setHeader(Exchange.HTTP_METHOD, HttpMethods.valueOf(request.method()));
        message.setHeader(Exchange.HTTP_PATH, request.path());
        if (!request.query().isEmpty()) {
            message.setHeader(Exchange.HTTP_RAW_QUERY, request.query());
        }
    }

    private HttpReply reply(org.apache.camel.Message response) {
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        response.getHeaders().forEach((name, value) -> {
            headers.put(name, value instanceof List<?> values ? StringUtils.join(values, ", ") : String.valueOf(value));
        });
        int status = requireNonNull(response.getHeader(Exchange.HTTP_RESPONSE_CODE, Integer.class));
        byte[] body = Objects.requireNonNullElse(response.getBody(byte[].class), new byte[0]);
        return new HttpReply(context, status, headers, body);
    }
}
