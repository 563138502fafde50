package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import io.bactrian.e2e.Load;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.Trade;
import io.bactrian.transforms.data.Times;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GroupsIT extends ShopProject {
    private final String from = FIRST_DAY.toLocalDate().toString();

    @Test
    @EnabledIfSystemProperty(named = "volume", matches = "true")
    void manyLinesGroupOnASmallHeapAndKillsLeaveNoPartialBill() throws Exception {
        seed(700);
        Random random = new Random(1);
        for (int number = 1; number <= Load.of(50_000); number++) {
            order(
                    number,
                    FIRST_DAY.plusSeconds(number),
                    IntStream.range(0, 10)
                            .mapToObj(any -> line(
                                    1 + random.nextInt(700),
                                    1,
                                    BigDecimal.valueOf(random.nextInt(9999), 2).toString()))
                            .toList());
        }
        app = new App(app.folder(), Load.HEAP);
        targetOf("shipments", "batch: 2");

        killAt(kill -> jackyun.onPage(40, 1, kill));
        assertThat(bills(DELIVERY)).isEmpty();
        killAt(kill -> kingdee.on("Submit", 2, 1, kill));
        assertThat(bills(DELIVERY)).hasSize(6);
        Map<String, Long> early = booked(DELIVERY, (bill, line) -> bill.number());

        assertThat(summary(app.run("run", "shipments", "--json"))).startsWith("exit 0");
        assertThat(booked(DELIVERY, (bill, line) -> bill.number())).containsAllEntriesOf(early);
        assertThat(bills(DELIVERY)).hasSize(12).allMatch(bill -> bill.endsWith(" C"));
        assertDeliveriesAgree();
    }

    private void killAt(Consumer<Fault> moment) throws IOException, InterruptedException {
        CompletableFuture<Process> process = new CompletableFuture<>();
        moment.accept(
                new Fault.Before(() -> process.join().destroyForcibly().onExit().join()));
        App.Running running = app.start("run", "shipments");
        process.complete(running.process());
        assertThat(running.await().exit()).isEqualTo(137);
    }

    @Test
    void oneBadMemberParksItsWholeGroupAndNoOther() throws Exception {
        seed(3);
        order(6, line(1, 1, "1"));
        order(12, line(2, 0, "2"));
        order(7, line(1, 1, "4"));
        app.edit("scenarios/shipments.yaml", "${shareFavourableAfterFee}", "${shareFavourableAfterFee / sellCount}");

        assertThat(sync("shipments")).isEqualTo("exit 3, delivered 1, dead 2");
        assertThat(bills(DELIVERY)).singleElement().asString().contains("-S1-W1-1");
        assertThat(reasons()).anyMatch(reason -> reason.contains("its group waits for the record JY12"));

        app.edit("scenarios/shipments.yaml", " / sellCount}", "}");
        app.edit("scenarios/shipments.yaml", "qty: ${sellCount}", "qty: ${max(sellCount, 1)}");
        assertThat(summary(command("dead", "replay", "shipments", "--json"))).isEqualTo("exit 0, delivered 2");
        assertDeliveriesAgree();
    }

    @Test
    void anOrderOfMidnightWaitsForItsOwnDay() throws Exception {
        seed(1);
        order(6, FIRST_DAY, List.of(line(1, 1, "1")));
        order(12, FIRST_DAY.plusDays(1), List.of(line(1, 1, "2")));
        order(18, FIRST_DAY.plusDays(1).plusHours(5), List.of(line(1, 1, "4")));

        assertThat(sync(
                        "shipments",
                        "--from",
                        from,
                        "--to",
                        FIRST_DAY.toLocalDate().plusDays(1).toString()))
                .isEqualTo("exit 0, delivered 1");
        assertThat(sync("shipments")).isEqualTo("exit 0, unchanged 1, delivered 2");
        assertDeliveriesAgree();
    }

    @Test
    void aGroupThatShrinksIsSentWholeAndItsSparePartIsWithdrawn() throws Exception {
        seed(3);
        order(6, line(1, 1, "1"), line(2, 1, "2"));
        order(12, line(3, 1, "4"), line(1, 1, "8"));
        app.edit("scenarios/shipments.yaml", "max: 500", "max: 2");
        targetOf("shipments", "overwrite: audited\n  withdraw: delete");
        assertThat(sync("shipments")).isEqualTo("exit 0, delivered 2");
        assertThat(bills(DELIVERY)).hasSize(2);
        assertThat(command("trace", "JY12").out()).contains("-S0-W0-1", "-S0-W0-2");
        assertThat(command("trace", kingdee.records(DELIVERY).get(0).number()).out())
                .contains("shipments, after its split or group", "made from: JY")
                .doesNotContain("bactrianSource");

        change("JY12", 5010);

        assertThat(sync("shipments", "--from", from)).isEqualTo("exit 0, filtered 1, delivered 1");
        assertThat(bills(DELIVERY)).hasSize(1);
        assertDeliveriesAgree();
    }

    @Test
    void aWindowThatCouldCutAGroupIsRefused() throws Exception {
        app.edit("scenarios/shipments.yaml", "align: day", "lookback: 1h");

        assertThat(command("check").err()).contains("scenarios/shipments.yaml:", "a window could cut a group in two");
    }

    @Test
    void aSplitRecordCountsOnceAndLosesTheRowsOfLinesThatAreGone() throws Exception {
        scenario("""
                source: { connection: api, key: no }
                steps:
                  - split: lines
                  - filter: ${qty != 0}
                  - map: { no: "${parent.no}", sku: "${sku}", each: "${6 / qty}" }
                target: { connection: db, table: t, key: [no, sku], withdraw: delete }""");
        api.answer("""
                [{"no":1,"lines":[{"sku":"a","qty":1},{"sku":"b","qty":2}]}, {"no":2,"lines":[{"sku":"a","qty":0}]},
                 {"no":3,"lines":[{"sku":"a","qty":1},{"sku":"b","qty":"x"}]}]""");
        assertThat(run()).isEqualTo("exit 3, filtered 1, delivered 1, dead 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|a|6", "1|b|3");

        api.answer("[{\"no\":1,\"lines\":[{\"sku\":\"b\",\"qty\":3}]}]");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("1|b|2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aMemberThatHasLeftTheSourceLeavesItsGroup(boolean sameWindow) throws Exception {
        seed(1);
        order(6, line(1, 1, "1"));
        order(12, line(1, 1, "2"));
        targetOf("shipments", "overwrite: audited");
        String[] day = {
            "--from", from, "--to", FIRST_DAY.toLocalDate().plusDays(1).toString()
        };
        sync("shipments", sameWindow ? day : new String[0]);
        jackyun.removeTrade(trades.remove("JY12").id());

        assertThat(sync("shipments", day)).isEqualTo("exit 0, delivered 1");
        assertDeliveriesAgree();
    }

    @Test
    void aMemberThatAnotherWindowStillHasStaysInItsGroup() throws Exception {
        seed(1);
        order(6, line(1, 1, "1"));
        order(12, line(1, 1, "2"));
        app.edit("scenarios/shipments.yaml", "ConsignTime:", "Modified:");
        targetOf("shipments", "overwrite: audited");
        sync("shipments");
        Trade old = trades.get("JY6");
        Trade changed = new Trade(
                old.id(),
                "JY6",
                6000,
                "S0",
                "店",
                "W0",
                old.consigned(),
                FIRST_DAY.plusDays(2).plusHours(1).toInstant(),
                List.of(line(1, 1, "4")));
        trades.put("JY6", changed);
        jackyun.put(changed);

        assertThat(sync("shipments")).isEqualTo("exit 0, delivered 1");
        assertDeliveriesAgree();
    }

    @Test
    void aLateMemberThatIsDiscardedStaysOffTheBill() throws Exception {
        seed(1);
        order(6, line(1, 1, "1"));
        sync("shipments");
        order(12, line(1, 1, "2"));
        assertThat(sync("shipments", "--from", from)).isEqualTo("exit 3, dead 2");

        command(
                "dead",
                "discard",
                command("trace", "JY12", "--json").json().at("/0/deadLetter").asText());
        targetOf("shipments", "overwrite: audited");

        assertThat(sync("shipments", "--from", from)).isEqualTo("exit 0, filtered 1, unchanged 1");
        assertThat(lines(DELIVERY, kingdee.records(DELIVERY).get(0).number(), "FAllAmount"))
                .containsExactly("1");
    }

    @Test
    void aMemberWithNoListHoldsItsGroupBack() throws Exception {
        scenario("""
  source: { connection: api, key: no }
  steps: [ split: lines, set: { shop: "${parent.shop}" }, group: { by: shop, sum: qty } ]
  target: { connection: db, table: t, key: shop }""");
        api.answer("[{\"no\":1,\"shop\":\"a\",\"lines\":[{\"qty\":1}]}, {\"no\":2,\"shop\":\"a\"}]");

        assertThat(run()).isEqualTo("exit 3, dead 2");
    }

    @Test
    void whereTheSourceSendsEveryMemberOneThatIsNotSentHasLeft() throws Exception {
        scenario(
                "source: { connection: api, key: id, query: { from: '${window.start}' } }\nsteps: [ group: { by: shop, sum: n, complete: true } ]\n"
                        + "target: { connection: db, table: sums, key: shop }");
        api.answer(
                "[{\"id\":1,\"shop\":\"a\",\"n\":1},{\"id\":2,\"shop\":\"a\",\"n\":2},{\"id\":3,\"shop\":\"b\",\"n\":4}]");
        run();
        api.answer("[{\"id\":1,\"shop\":\"a\",\"n\":8}]");

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select shop, n from sums")).containsExactly("a|8", "b|4");
    }

    @Test
    void aBackfillStopsAtTheLastWholeDay() throws Exception {
        scenario(
                "source: { connection: api, key: id, query: { from: '${window.start}', to: '${window.end}' } }\nwindow: { align: day }\n"
                        + "target: { connection: db, table: t, key: id }");
        LocalDate today = LocalDate.now(ZoneId.of("Asia/Shanghai"));

        assertThat(run(
                        "--from",
                        today.plusDays(1).toString(),
                        "--to",
                        today.plusDays(9).toString()))
                .startsWith("exit 2")
                .contains("is over yet");
        assertThat(run(
                        "--from",
                        today.minusDays(3).toString(),
                        "--to",
                        today.plusDays(9).toString()))
                .isEqualTo("exit 0");
        assertThat(api.asked())
                .singleElement()
                .satisfies(call -> assertThat(Times.parse(call.query().get("to"), ZoneId.of("Asia/Shanghai"))
                                .toInstant())
                        .isBetween(Instant.now().minus(Duration.ofHours(25)), Instant.now()));
    }
}
