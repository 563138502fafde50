package io.bactrian.app.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.WebhookSource;
import io.bactrian.routes.service.Service;
import io.vertx.core.Context;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.RoutingContext;
import java.net.URLDecoder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.camel.CamelContext;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpRouter;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/**
 * The port that serves hooks and nothing else. It is Camel's server, but a call does not pass through a route: the
 * platform-http consumer holds a thread until the answer, and switching between those threads limits the rate.
 */
final class WebhookServer {
    private static final String PREFIX = "/hooks/";
    private static final String DECLARED_TYPE = "X-Bactrian-Declared-Type";
    private static final int IDLE_SECONDS = 300;

    private static final String SECONDS_BEFORE_RETRY = "5";

    private final VertxPlatformHttpServer server;

    WebhookServer(CamelContext camel, String host, int port, Service service) throws Exception {
        VertxPlatformHttpServerConfiguration settings = new VertxPlatformHttpServerConfiguration();
        settings.setBindHost(host);
        settings.setBindPort(port);
        settings.setMaxBodySize((long) WebhookSource.MOST_BYTES);
        settings.getBodyHandler().setHandleFileUploads(false);
        HttpServerOptions options = new HttpServerOptions().setIdleTimeout(IDLE_SECONDS);
        camel.getRegistry().bind("hookServerOptions", options.setHandle100ContinueAutomatically(true));
        this.server = new VertxPlatformHttpServer(settings);
        camel.addService(server, true, true);
        VertxPlatformHttpRouter router =
                VertxPlatformHttpRouter.lookup(camel, VertxPlatformHttpRouter.getRouterNameFromPort(port));
        router.route()
                .order(Integer.MIN_VALUE)
                .handler(WebhookServer::keepBodyRaw)
                .failureHandler(WebhookServer::refuse);
        router.route().handler(router.bodyHandler()).handler(context -> answer(context, service));
    }

    int port() {
        return server.getServer().actualPort();
    }

    Vertx vertx() {
        return server.getVertx();
    }

    /** A signature is over the bytes as sent, and a body labelled as a form would be taken apart. */
    private static void keepBodyRaw(RoutingContext context) {
        HttpServerRequest request = context.request();
        request.headers()
                .set(DECLARED_TYPE, Objects.toString(request.getHeader("Content-Type"), ""))
                .set("Content-Type", "application/octet-stream");
        if (context.normalizedPath().startsWith(PREFIX)) {
            context.next();
        } else {
            context.fail(404);
        }
    }

    private static void refuse(RoutingContext context) {
        int status = context.statusCode() / 100 == 4 ? context.statusCode() : 400;
        String words = switch (status) {
            case 413 -> "the body is larger than the limit of " + (WebhookSource.MOST_BYTES >> 20) + " MB";
            case 404 -> "hooks are under " + PREFIX;
            default -> "the request cannot be read";
        };
        send(context.response(), WebhookSource.Receipt.refusal(status, words).plainly());
    }

    /** A worker reads and checks the call. Nothing waits for its commit. */
    private static void answer(RoutingContext context, Service service) {
        WebhookSource.Call call = call(context);
        Context loop = context.vertx().getOrCreateContext();
        WebhookSource.Receipt unexpected = WebhookSource.Receipt.refusal(500, "unexpected failure");
        loop.executeBlocking(() -> service.receive(call), false)
                .compose(reply -> Future.fromCompletionStage(reply, loop))
                .onComplete(
                        reply -> send(context.response(), reply),
                        failure -> send(context.response(), unexpected.plainly()));
    }

    private static WebhookSource.Call call(RoutingContext context) {
        HttpServerRequest request = context.request();
        Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        request.headers().forEach(header -> headers.put(header.getKey(), header.getValue()));
        headers.put("Content-Type", headers.getOrDefault(DECLARED_TYPE, ""));
        Map<String, String> query = new HashMap<>();
        request.params().forEach(parameter -> query.put(parameter.getKey(), parameter.getValue()));
        String path =
                Strings.CS.removeEnd(StringUtils.substringAfter(URLDecoder.decode(request.path(), UTF_8), PREFIX), "/");
        Buffer raw = Objects.requireNonNullElseGet(context.body().buffer(), Buffer::buffer);
        byte[] body = raw.getBytes(0, raw.length());
        return new WebhookSource.Call(request.method().name(), path, query, headers, body);
    }

    private static void send(HttpServerResponse response, WebhookSource.Reply reply) {
        if (response.ended() || response.closed()) {
            return;
        }
        response.setStatusCode(reply.status())
                .putHeader("Content-Type", reply.contentType() + "; charset=utf-8")
                .putHeader("X-Content-Type-Options", "nosniff");
        if (reply.status() == 503) {
            response.putHeader("Retry-After", SECONDS_BEFORE_RETRY);
        } else if (reply.status() == 405) {
            response.putHeader("Allow", "POST");
        }
        response.end(reply.body());
    }
}
