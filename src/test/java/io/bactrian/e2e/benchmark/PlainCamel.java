package io.bactrian.e2e.benchmark;

import io.bactrian.transforms.data.Json;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.ProducerTemplate;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServer;
import org.apache.camel.component.platform.http.vertx.VertxPlatformHttpServerConfiguration;
import org.apache.camel.main.Main;

/** The baselines that are Camel programs, with no ledger and no guarantees. */
public final class PlainCamel {
    private PlainCamel() {}

    /** @param arguments "bare"; or "answer" and a port; or "load", an API, a database and a statement */
    public static void main(String[] arguments) throws Exception {
        Main main = new Main();
        main.start();
        CamelContext camel = main.getCamelContext();
        if (arguments[0].equals("answer")) {
            answer(camel, Integer.parseInt(arguments[1]));
        } else if (arguments[0].equals("load")) {
            try (Connection database = DriverManager.getConnection(
                            arguments[2] + "?user=postgres&reWriteBatchedInserts=true&stringtype=unspecified");
                    PreparedStatement upsert = database.prepareStatement(arguments[3])) {
                database.setAutoCommit(false);
                load(camel, arguments[1], upsert);
            }
        }
        main.stop();
    }

    private static void answer(CamelContext camel, int port) throws Exception {
        VertxPlatformHttpServerConfiguration settings = new VertxPlatformHttpServerConfiguration();
        settings.setBindHost("127.0.0.1");
        settings.setBindPort(port);
        camel.addService(new VertxPlatformHttpServer(settings), true, true);
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("platform-http:/hooks?matchOnUriPrefix=true")
                        .removeHeaders("*")
                        .setBody()
                        .constant("{\"code\":0}"));
        Thread.currentThread().join();
    }

    private static void load(CamelContext camel, String api, PreparedStatement upsert) throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("direct:page")
                        .setHeader(Exchange.HTTP_QUERY)
                        .simple("after=${body}")
                        .setBody()
                        .constant(null)
                        .to(api)
                        .process(exchange -> {
                            Map<?, ?> page =
                                    Json.MAPPER.readValue(exchange.getMessage().getBody(byte[].class), Map.class);
                            exchange.setProperty("next", page.get("next"));
                            exchange.getMessage().setBody(page.get("data"));
                        })
                        .split()
                        .body()
                        .process(exchange -> {
                            int place = 0;
                            for (Object value :
                                    exchange.getMessage().getBody(Map.class).values()) {
                                upsert.setObject(++place, value);
                            }
                            upsert.addBatch();
                        })
                        .end()
                        .process(exchange -> {
                            upsert.executeBatch();
                            upsert.getConnection().commit();
                            exchange.getMessage().setBody(exchange.getProperty("next"));
                        }));
        ProducerTemplate producer = camel.createProducerTemplate();
        for (Object next = 0; next != null; ) {
            next = producer.requestBody("direct:page", next);
        }
    }
}
