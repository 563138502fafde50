package io.bactrian.e2e.serve;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import java.io.IOException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A project's own Camel routes, on the project's connections. */
class ProjectRoutesIT extends Serving {
    private static final String STOCK =
            "{\"FNumber\":\"W1\",\"FName\":\"仓\",\"FCreateOrgId\":{\"FNumber\":\"100\"},\"FUseOrgId\":{\"FNumber\":\"100\"}}";

    private final JackyunSimulator jackyun = JackyunSimulator.start();
    private final KingdeeSimulator kingdee = KingdeeSimulator.start();

    @BeforeEach
    void connectVendors() throws IOException {
        connect(
                "",
                "jackyun: { type: jackyun, url: '%s', appKey: '%s', appSecret: '%s' }"
                        .formatted(jackyun.url(), JackyunSimulator.APP_KEY, JackyunSimulator.APP_SECRET),
                "kingdee: { type: kingdee, url: '%s', acctId: '%s', user: '%s', appId: '%s', appSecret: '%s' }"
                        .formatted(
                                kingdee.url(),
                                KingdeeSimulator.ACCT_ID,
                                KingdeeSimulator.USER,
                                KingdeeSimulator.APP_ID,
                                KingdeeSimulator.APP_SECRET));
    }

    @AfterEach
    void stopSimulators() {
        jackyun.close();
        kingdee.close();
    }

    @Test
    void theServiceRunsRoutesAndKameletsAndMeasuresEachScenariosRoutes() throws Exception {
        IntStream.range(0, 60).forEach(number -> jackyun.add("J" + number, "仓"));
        Stream.of("C+1", "C 1").forEach(number -> kingdee.seed("BD_Customer", "100", number, "甲", "C"));
        app.write("routes/own.camel.yaml", """
        - from:
            uri: timer:once?repeatCount=1&delay=0
            steps:
              - setBody: { constant: '%s' }
              - to: kingdee:BD_STOCK?connection=kingdee
              - setBody: { constant: '%s' }
              - to: kamelet:kingdee-sink?connection=kingdee&form=BD_STOCK&audit=true
              - setBody: { constant: '{"outSkuCode":"S1","goodsNo":"G1","goodsName":"茶","unitName":"盒"}' }
              - to: kamelet:jackyun-sink?connection=jackyun&method=erp.goods.skuimportbatch
              - setBody: { constant: '{"id":"sent"}' }
              - to: direct:rows
        - from:
            uri: kamelet:kingdee-source
            parameters: { connection: kingdee, form: BD_Customer, fields: "FNumber,FName", filter: "FNumber in ('C+1')" }
            steps: [ setBody: { simple: '{"id":"${body[FNumber]}"}' }, to: "direct:rows" ]
        - from:
            uri: kamelet:jackyun-source?connection=jackyun&method=erp.warehouse.get
            steps: [ validate: { simple: "${body[warehouseCode]} != 'J3'" }, setBody: { simple: '{"id":"${body[warehouseCode]}"}' }, to: "direct:rows" ]
        """.formatted(STOCK, STOCK.replace("W1", "W2")));
        app.write(
                "scenarios/仓库 1.yaml", "source: { uri: 'direct:rows' }\ntarget: { connection: db, table: t, key: id }");

        serve();

        eventually(
                () -> assertThat(sqlite().rows("select id from t")).hasSize(61).contains("sent", "C+1", "J59"));
        assertThat(kingdee.records("BD_STOCK"))
                .extracting(stock -> stock.number() + stock.status())
                .containsExactly("W1A", "W2C");
        assertThat(admin("/metrics", "Authorization", "Bearer admin-token").body())
                .containsPattern(
                        "camel_route_policy_seconds_count\\{routeId=\"仓库_1.target-1\",scenario=\"仓库_1\"} [1-9]")
                .contains("仓库_1.read", "仓库_1.process");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", textBlock = """
        kingdee:BD_STOCK                    → needs ?connection=NAME
        kingdee:BD_STOCK?connection=jackyun → of its own type
        kingdee:BD_STOCK?connection=kingde  → did you mean kingdee?
        kamelet:kingdee-sink?connection=kingdee&form=BD_STOCK&adit=true → did you mean audit?
        """)
    void checkFindsAnEndpointThatHasNoAccount(String uri, String cure) throws Exception {
        app.write("routes/own.camel.yaml", "- from: { uri: 'direct:a', steps: [ to: '" + uri + "' ] }");

        assertThat(command("check").err())
                .startsWith("routes/own.camel.yaml:1: ")
                .contains(cure);
    }

    @Test
    void aToStepHandsEachRecordToARouteInARunAndInAPreview() throws Exception {
        app.write("routes/own.camel.yaml", """
        - from:
            uri: direct:enrich
            steps:
              - validate: { simple: "${body[id]} != 2" }
              - choice:
                  when: [ { simple: "${body[id]} == 3", steps: [ setBody: { constant: done } ] } ]
                  otherwise: { steps: [ setBody: { simple: '{"id":${body[id]},"price":${body[price]},"tag":"T${body[id]}"}' } ] }
        """);
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:enrich' ]\ntarget: { connection: db, table: t, key: id }");
        api.answer("[{\"id\":1,\"price\":12345678901234567.89},{\"id\":2},{\"id\":3}]");

        assertThat(command("preview", "s", "--json")
                        .json()
                        .at("/records/0/sent/tag")
                        .asText())
                .isEqualTo("T1");
        assertThat(run()).isEqualTo("exit 3, delivered 1, dead 2");

        assertThat(sqlite().rows("select * from t")).containsExactly("1|12345678901234567.89|T1");
        assertThat(reasons())
                .satisfiesExactly(
                        refused -> assertThat(refused)
                                .startsWith("scenarios/s.yaml:2: to: the record fails the route's validate"),
                        lost -> assertThat(lost).contains("must give one record back"));
    }

    @Test
    void anEditOfTheRouteOfAToStepDoesNotAddUnchangedRecordsAgain() throws Exception {
        app.write("routes/own.camel.yaml", """
    - from: { uri: 'direct:tag', steps: [ setBody: { simple: '{"id":${body[id]},"tag":"old"}' } ] }""");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:tag' ]\ntarget: { connection: db, table: t, append: true }");
        api.answer("[{\"id\":1}]");
        run();

        app.edit("routes/own.camel.yaml", "old", "new");

        assertThat(run()).isEqualTo("exit 0, unchanged 1");
        assertThat(sqlite().rows("select id, tag from t")).containsExactly("1|old");
    }

    private void route(String steps) throws IOException {
        app.write("routes/own.camel.yaml", "- from: { uri: 'direct:own', steps: [ " + steps + " ] }");
    }

    @ParameterizedTest
    @CsvSource(delimiterString = "→", quoteCharacter = '`', textBlock = """
    stop: {}                                     → use a filter step
    rollback: { markRollbackOnly: true }         → rolled back
    script: { simple: '${body[note].trim()}' }   → trim
    """)
    void aRouteThatDoesNotFinishCostsOneDeadLetter(String step, String reason) throws Exception {
        route("filter: { simple: '${body[id]} == 2', steps: [ " + step + " ] }");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:own' ]\ntarget: { connection: db, table: t, key: id }");
        api.answer("[{\"id\":1},{\"id\":2},{\"id\":3}]");

        assertThat(run()).isEqualTo("exit 3, delivered 2, dead 1");
        assertThat(reasons()).singleElement().asString().contains(reason);
    }

    @Test
    void anOutageBehindAToStepFailsTheRunAndParksNothing() throws Exception {
        route("throwException: { exceptionType: java.io.IOException, message: down }");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:own' ]\ntarget: { connection: db, table: t, key: id }");
        api.answer("[{\"id\":1}]");

        assertThat(run()).startsWith("exit 1");
        assertThat(reasons()).isEmpty();
    }

    @Test
    void aFailureThatTheRouteHandlesIsNoDelivery() throws Exception {
        app.write("routes/own.camel.yaml", """
    - onException: { exception: [ java.lang.Exception ], handled: { constant: 'true' }, steps: [ log: refused ] }
    - from: { uri: 'direct:own', steps: [ validate: { simple: "${body} contains '1'" } ] }""");
        scenario("source: { connection: api, key: id }\ntarget: { uri: 'direct:own', key: id }");
        api.answer("[{\"id\":1},{\"id\":2}]");

        assertThat(run()).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(app.stored()).contains("route: refused");
    }

    @Test
    void aNameThatAnEditedRouteMisspellsStopsTheRun() throws Exception {
        route("setBody: { simple: '{\"id\":${body[id]},\"customerName\":\"甲\"}' }");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:own', map: { id: '${id}', name: '${customerName}' } ]\ntarget: { connection: db, table: t, key: id }");
        api.answer("[{\"id\":1}]");
        run();

        app.edit("routes/own.camel.yaml", "customerName", "custmerName");

        assertThat(run()).startsWith("exit 2");
        assertThat(run()).startsWith("exit 2");
        assertThat(sqlite().rows("select id, name from t")).containsExactly("1|甲");
    }

    @Test
    void aChangedValueInEnvDoesNotAddUnchangedRecordsAgain() throws Exception {
        app.write(".env", "RATE=7");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ set: { rate: '${env.RATE}' } ]\ntarget: { connection: db, table: t, append: true }");
        api.answer("[{\"id\":1}]");
        run();

        app.write(".env", "RATE=8");

        assertThat(run()).isEqualTo("exit 0, unchanged 1");
    }

    @Test
    void checkFindsAToStepThatHasNoRoute() throws Exception {
        route("log: seen");
        scenario(
                "source: { connection: api, key: id }\nsteps: [ to: 'direct:onw' ]\ntarget: { connection: db, table: t, key: id }");

        assertThat(command("check").err()).startsWith("scenarios/s.yaml:2: ").contains("direct:onw");
    }
}
