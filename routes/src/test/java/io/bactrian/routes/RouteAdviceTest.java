package io.bactrian.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.camel.builder.AdviceWith;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.model.InterceptSendToEndpointDefinition;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A scenario's routes are ordinary Camel routes, and no advice to them can lose a record. */
class RouteAdviceTest extends WarehouseSync {
    private RunLauncher launcher;
    private Scenario stocks;

    @BeforeEach
    void addRoutes() {
        warehouses("A", "B");
        stocks = load();
        launcher = launcher();
        launcher.addRoutes(stocks);
    }

    private RunSummary run(Scenario scenario) {
        return launcher.run(scenario, RunRequest.Pull.ORDINARY).summary();
    }

    @Test
    void aMockSeesOneScenariosRecordsAndAnotherScenarioIsUntouched() throws Exception {
        Files.writeString(
                folder.resolve("scenarios/others.yaml"),
                scenario.replace("${warehouseCode}", "O-${warehouseCode}").replace("BD_STOCK", "bd_stock"));
        Scenario others = project().scenario("others");
        launcher.addRoutes(others);
        AdviceWith.adviceWith(
                context,
                "stocks.target-1",
                route -> route.weaveByToUri("kingdee:BD_STOCK?connection=kingdee")
                        .replace()
                        .to("mock:kingdee"));
        MockEndpoint mock = getMockEndpoint("mock:kingdee");
        mock.whenAnyExchangeReceived(exchange -> exchange.getMessage()
                .setBody(Collections.nCopies(2, new Outcome.Accepted(Message.text("saved"), null))));

        assertThat(run(stocks).counts().delivered()).isEqualTo(2);
        assertThat(run(others).counts().delivered()).isEqualTo(2);

        assertThat(mock.getReceivedExchanges())
                .singleElement()
                .satisfies(
                        exchange -> assertThat((List<?>) exchange.getMessage().getBody())
                                .extracting("FNumber", "FName")
                                .containsExactly(tuple("A", "仓A"), tuple("B", "仓B")));
        assertThat(stocks()).containsExactly("O-A 仓A C", "O-B 仓B C");
    }

    @Test
    void aMockCanStandInForTheSource() throws Exception {
        AdviceWith.adviceWith(
                context,
                "stocks.source",
                route -> route.weaveByToUri("jackyun:*")
                        .replace()
                        .setBody(exchange -> List.of(Map.of(
                                "warehouseId", 1, "warehouseCode", "M", "warehouseName", "仓M", "isBlockup", "0"))));

        run(stocks);

        assertThat(stocks()).containsExactly("M 仓M C");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
        stocks.target-1,         kingdee:*,              skip
        stocks.target-1,         kingdee:*,              stop
        stocks.target-1,         kingdee:*,              shorten
        stocks.target-1.batches, direct:stocks.target-1, skip
        stocks.read,             direct:stocks.process,  skip
        stocks.read,             direct:stocks.process,  stop
        stocks.read,             direct:stocks.process,  shorten
        stocks.source,           jackyun:*,              skip
        """)
    void anInterceptorThatSwallowsRecordsLosesNone(String route, String endpoint, String how) throws Exception {
        AtomicBoolean swallowing = new AtomicBoolean(true);
        AdviceWith.adviceWith(context, route, advice -> {
            InterceptSendToEndpointDefinition interceptor =
                    advice.interceptSendToEndpoint(endpoint).onWhen(exchange -> swallowing.get());
            switch (how) {
                case "skip" -> interceptor.skipSendToOriginalEndpoint().to("mock:swallowed");
                case "stop" -> interceptor.skipSendToOriginalEndpoint().stop();
                default ->
                    interceptor.setBody(exchange ->
                            exchange.getMessage().getBody(List.class).subList(0, 1));
            }
        });

        assertThat(run(stocks).status()).isEqualTo(RunSummary.Status.FAILED);
        assertThat(watermark()).isEmpty();
        assertThat(stocks()).isEmpty();

        swallowing.set(false);
        assertThat(run(stocks).status()).isEqualTo(RunSummary.Status.DONE);
        assertThat(stocks()).containsExactly("A 仓A C", "B 仓B C");
    }

    @Test
    void eachPageAndEachBatchHasItsOwnAttempts() throws Exception {
        warehouses("C", "D", "E", "F", "G");
        AtomicInteger calls = new AtomicInteger();
        for (String route : List.of("stocks.source", "stocks.target-1")) {
            AtomicInteger own = new AtomicInteger();
            AdviceWith.adviceWith(
                    context,
                    route,
                    advice -> advice.weaveAddFirst().process(exchange -> {
                        calls.incrementAndGet();
                        if (own.incrementAndGet() % 3 != 0) {
                            throw new TransientFailure(Message.text("busy"));
                        }
                    }));
        }

        assertThat(run(stocks).counts().delivered()).isEqualTo(7);
        assertThat(calls.get() % 3).isZero();
    }
}
