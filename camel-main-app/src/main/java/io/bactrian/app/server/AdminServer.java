package io.bactrian.app.server;

import io.bactrian.app.console.ConsoleRouter;
import io.bactrian.connectors.WebhookSource;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerResponse;
import io.vertx.ext.web.Router;
import java.net.InetSocketAddress;
import java.util.concurrent.ExecutionException;
import java.util.function.BooleanSupplier;

/** The port of the console and the metrics. Only /health is open; all else wants a sign-in or the token. */
final class AdminServer {
    /** The editor sends two for each field of a form. */
    private static final int MOST_FIELDS = 5000;

    private final HttpServer server;

    AdminServer(
            Vertx vertx,
            InetSocketAddress address,
            ConsoleRouter console,
            BooleanSupplier ready,
            ServiceMetrics metrics)
            throws InterruptedException, ExecutionException {
        Router router = Router.router(vertx);
        router.route("/health").blockingHandler(context -> health(context.response(), ready.getAsBoolean()), false);
        console.mount(router, metrics::scrape);
        HttpServerOptions options = new HttpServerOptions();
        options.setMaxFormFields(MOST_FIELDS).setMaxFormAttributeSize(WebhookSource.MOST_BYTES);
        this.server = vertx.createHttpServer(options)
                .requestHandler(router)
                .listen(address.getPort(), address.getHostString())
                .toCompletionStage()
                .toCompletableFuture()
                .get();
    }

    private static void health(HttpServerResponse response, boolean up) {
        response.setStatusCode(up ? 200 : 503).putHeader("Content-Type", "application/json");
        response.end(up ? "{\"status\":\"UP\"}" : "{\"status\":\"DOWN\"}");
    }

    int port() {
        return server.actualPort();
    }
}
