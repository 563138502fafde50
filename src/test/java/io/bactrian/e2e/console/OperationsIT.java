package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.Api;
import io.bactrian.sandbox.Fault;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** The operator's work in the console. */
class OperationsIT extends ConsoleProject {
    @Test
    void onlyTheDeadLettersThatWereSeenAreDecided() throws Exception {
        serve();
        admin.open("/scenario?name=hook").press("Pause");
        push("[{\"id\":1,\"n\":\"a\"},{\"id\":2,\"n\":\"b\"},{\"id\":5,\"n\":5}]");
        await().during(Duration.ofMillis(1200))
                .until(() -> admin.open("/").text().contains("1 waiting"));
        admin.open("/scenario?name=hook").press("Resume");
        await().until(() -> reasons().size() == 2);
        ConsoleUser.Page two = admin.open("/letters");
        assertThat(two.html.select("[data-confirm]").attr("data-confirm")).startsWith("Discard 2 dead letters?");
        push("[{\"id\":6,\"n\":\"a\"},{\"id\":7,\"n\":\"b\"},{\"id\":8,\"n\":\"c\"}]");
        await().until(() -> reasons().size() == 5);

        assertThat(two.press("Discard 2", "note", "测试数据").notices()).isEqualTo("Discarded: 2");
        assertThat(reasons()).hasSize(3);
        assertThat(two.press("Replay 2").notices()).contains("have changed meanwhile");
        assertThat(admin.search("2").text()).contains("discarded", "token: 测试数据");

        ConsoleUser.Page old = admin.search("6");
        push("{\"id\":6,\"n\":\"real\"}");
        await().until(() -> reasons().stream().anyMatch(reason -> reason.contains("real")));
        assertThat(old.press("Discard").notices()).contains("have changed meanwhile");

        ConsoleUser.Page refused = admin.open("/calls").press("Send", "body", "{\"id\": 9,");
        assertThat(refused.errors()).singleElement().asString().contains("status 400");
        assertThat(refused.value("body")).isEqualTo("{\"id\": 9,");
    }

    @Test
    void aBrokenFileStopsAReplayAndAFailureIsNeverHidden() throws Exception {
        serveWithRefusedOrder();
        app.edit(ORDERS, "${tradeNo}   #", "${shopcode   #");
        ConsoleUser.Page refused = admin.search("JY123").press("Replay", "note", "店铺已改");
        assertThat(refused.notices()).contains("Nothing was sent", "orders.yaml:");
        assertThat(command("runs", "--json").json()).hasSize(1);

        app.edit(ORDERS, "${shopcode   #", "${shopcode}   #");

        order(124, line(1, 1, "1.00"));
        change("JY124", 6000);
        kingdee.on("ExecuteBillQuery", 0, 99, new Fault.HttpStatus(503, Map.of()));
        ConsoleUser.Page failed = admin.open("/scenario?name=orders").press("Run now");
        assertThat(outcome(failed)).contains("503");
        assertThat(failed.html.select(".notice.good")).isEmpty();
        admin.open("/scenario?name=orders").press("Pause");
        assertThat(admin.open("/").texts("tr:contains(orders) :is(.advice, .badge)"))
                .anyMatch(advice -> advice.contains("503"))
                .contains("failed", "paused");

        kingdee.clearFaults();
        assertThat(outcome(refused.press("Replay"))).contains("1 delivered");
        assertThat(admin.search("JY123").text()).contains("Replay, by token: 店铺已改");
    }

    @Test
    void aDoubleClickMakesOneRunAndARunOrAComparisonCanBeStopped() throws Exception {
        mendTheMapping();
        IntStream.range(200, 300).forEach(number -> order(number, line(1, 1, "1.00")));
        serve();
        ConsoleUser.Page scenario = admin.open("/scenario?name=orders");
        CountDownLatch released = new CountDownLatch(1);
        kingdee.on(
                "BatchSave",
                0,
                1,
                new Fault.Before(() -> await().atMost(Duration.ofMinutes(1)).until(() -> released.getCount() == 0)));
        ConsoleUser.Page backfill = scenario.press(
                "Read this period", "from", FIRST_DAY.toLocalDate().toString());
        assertThat(scenario.press(
                                "Read this period",
                                "from",
                                FIRST_DAY.toLocalDate().toString())
                        .address)
                .isEqualTo(backfill.address);
        assertThat(admin.open("/").text()).contains("backfill: running");
        admin.open("/scenario?name=orders").press("Stop");
        released.countDown();
        assertThat(backfill.ended().text()).contains("stopped before its end").doesNotContain("under way");
        assertThat(command("runs", "--json").json()).hasSize(1);
        assertThat(bills(ORDER).size()).isLessThan(101);

        assertThat(outcome(admin.open("/scenario?name=orders").press("Run now")))
                .contains("read 101");
        assertThat(bills(ORDER)).hasSize(101).doesNotHaveDuplicates();

        kingdee.on("ExecuteBillQuery", 0, 1, new Fault.LateReply(Duration.ofSeconds(3)));
        assertThat(admin.open("/reconcile")
                        .press("Compare", "name", "orders")
                        .press("Stop")
                        .ended()
                        .text())
                .contains("interrupted");
    }

    @Test
    void aFindingIsAcceptedOrSentAgainAndTheBrakeReleasesWhatWasShown() throws Exception {
        AtomicInteger rows = new AtomicInteger(10);
        api.answer(call -> Api.Answer.json(
                IntStream.range(0, rows.get()).mapToObj(id -> Map.of("id", id)).toList()));
        scenario(
                "source: { connection: api, path: / }\ntarget: { connection: db, table: rows, replace: true, brake: 2 }");
        mendTheMapping();
        order(124, line(1, 1, "1.00"));
        assertThat(sync("orders") + run()).isEqualTo("exit 0, delivered 2exit 0, delivered 10");
        kingdee.deleteByHand(ORDER, "JY123");
        kingdee.deleteByHand(ORDER, "JY124");
        serve();
        assertThat(admin.open("/findings")
                        .press("Recheck now", "name", "orders")
                        .ended()
                        .text())
                .contains("done");
        assertThat(admin.open("/findings").press("Accept").errors()).containsExactly("Fill this in.");
        assertThat(outcome(
                        admin.open("/findings").press("Accept", "note", "已作废").press("Send again")))
                .contains("1 delivered");
        assertThat(admin.open("/findings").text()).contains("No finding is open");
        assertThat(bills(ORDER)).hasSize(1);

        rows.set(4);
        outcome(admin.open("/scenario?name=s").press("Run now"));
        ConsoleUser.Page six = admin.open("/scenario?name=s");
        assertThat(six.text()).contains("would take 6 of its rows");
        rows.set(1);
        outcome(admin.open("/scenario?name=s").press("Run now"));
        ConsoleUser.Page nine = six.press("Approve");
        assertThat(nine.notices()).contains("what is held has changed");
        assertThat(outcome(nine.press("Approve"))).contains("1 delivered");
    }
}
