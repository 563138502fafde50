package io.bactrian.connectors;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import io.bactrian.connectors.jackyun.JackyunComponent;
import io.bactrian.connectors.jackyun.JackyunEndpoint;
import io.bactrian.connectors.kingdee.KingdeeComponent;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.kingdee.StoredRecord;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.CatalogCamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The two components in a route of anybody's, with no scenario, ledger or project. */
class PlainRouteTest extends CamelTestSupport {
    private final JackyunSimulator jackyun = JackyunSimulator.start();
    private final KingdeeSimulator kingdee = KingdeeSimulator.start();

    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        JackyunComponent source = camel.getComponent("jackyun", JackyunComponent.class);
        source.setUrl(jackyun.url());
        source.setAppKey(JackyunSimulator.APP_KEY);
        source.setAppSecret(JackyunSimulator.APP_SECRET);
        KingdeeComponent target = camel.getComponent("kingdee", KingdeeComponent.class);
        target.setUrl(kingdee.url());
        target.setAcctId(KingdeeSimulator.ACCT_ID);
        target.setUser(KingdeeSimulator.USER);
        target.setAppId(KingdeeSimulator.APP_ID);
        target.setAppSecret(KingdeeSimulator.APP_SECRET);
        return camel;
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteBuilder() {
            @Override
            public void configure() {
                from("direct:sync")
                        .setHeader(JackyunEndpoint.PAGE_INDEX, constant(0))
                        .loopDoWhile(header(JackyunEndpoint.PAGE_INDEX).isNotNull())
                        .setBody(constant(Map.of()))
                        .to("jackyun:erp.warehouse.get?pageSize=2")
                        .setBody(exchange -> stocks(exchange.getMessage().getBody(List.class)))
                        .to("kingdee:BD_STOCK?key=FNumber&audit=true")
                        .end();
            }
        };
    }

    private static List<Map<String, Object>> stocks(List<?> warehouses) {
        Map<String, String> organisation = Map.of("FNumber", "100");
        return warehouses.stream()
                .map(warehouse -> (Map<?, ?>) warehouse)
                .map(warehouse -> Map.of(
                        "FCreateOrgId",
                        organisation,
                        "FUseOrgId",
                        organisation,
                        "FNumber",
                        warehouse.get("warehouseCode"),
                        "FName",
                        warehouse.get("warehouseName")))
                .toList();
    }

    @AfterEach
    void stopSimulators() {
        jackyun.close();
        kingdee.close();
    }

    @Test
    void copiesEveryPageAndUpdatesOnTheSecondRun() {
        List.of("A", "B", "C").forEach(code -> jackyun.add(code, "仓库" + code));
        template.sendBody("direct:sync", null);
        jackyun.edit("C", warehouse -> warehouse.renamed("新仓"));
        template.sendBody("direct:sync", null);

        assertThat(kingdee.records("BD_STOCK"))
                .extracting(StoredRecord::number, StoredRecord::name, StoredRecord::status)
                .containsExactly(tuple("A", "仓库A", "C"), tuple("B", "仓库B", "C"), tuple("C", "新仓", "C"));
    }

    @Test
    void aRejectionFailsTheExchangeAndNamesEachOutcome() {
        List.of("A", "B").forEach(code -> jackyun.add(code, "仓库" + code));
        kingdee.reject("BatchSave", "B", "名称重复");

        Throwable failure = catchThrowable(() -> template.sendBody("direct:sync", null));

        assertThat(((RecordsNotAcceptedException) failure.getCause()).outcomes())
                .satisfiesExactly(
                        first -> assertThat(first).isInstanceOf(Outcome.Accepted.class),
                        second -> assertThat(second).isEqualTo(new Outcome.Rejected(Message.text("名称重复"), false)));
    }

    @Test
    void aKeyTwiceInOneMessageIsRefusedBeforeAnyCall() {
        assertThatThrownBy(() -> template.sendBody("kingdee:BD_STOCK", "[{\"FNumber\":\"A\"},{\"FNumber\":\"A\"}]"))
                .hasRootCauseMessage("two records in the message have the same key");
        assertThat(kingdee.calls()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"kingdee", "jackyun", "finebi"})
    void eachComponentCarriesItsCatalogEntryAndItsConfigurer(String scheme) throws IOException {
        assertThat(context.getComponent(scheme).getEndpointPropertyConfigurer()).isNotNull();
        assertThat(((CatalogCamelContext) context).getComponentParameterJsonSchema(scheme))
                .contains("\"connection\"", "\"secret\": true");
    }
}
