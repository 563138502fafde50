package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The accountant's questions. */
class RecordsIT extends ConsoleProject {
    private static final String NUMBERS = "main td:first-child a";

    @Test
    void anOrderIsFoundByAnyNumberAndTellsItsStory() throws Exception {
        mendTheMapping();
        IntStream.of(10, 11, 12).forEach(number -> order(number, line(1, 1, "10.00"), line(2, 3, "7.50")));
        change("JY12", 5010);
        assertThat(sync("orders")).isEqualTo("exit 0, filtered 1, delivered 3");
        serve();
        for (String typed :
                List.of("JY10", "jy10", "ＪＹ１０", "JY10\u00a0", "\u200bJY10", "WD10", "2307000000000000010")) {
            assertThat(admin.search(typed).texts("h1")).as(typed).containsExactly("JY10");
        }
        assertThat(admin.search("JY10").text())
                .contains("Last read", "As sent", "goodsDetail Line goodsNo", " 1 \"G1\" ", " 2 \"G2\" ")
                .doesNotContain("[0]");
        assertThat(admin.search("wd1").texts("td:nth-child(3)")).containsExactly("JY10", "JY11", "JY12", "JY123");
        assertThat(admin.search("WD12").text()).contains("It is left out", "orders.yaml:", "(tradeStatus = 5010)");

        ConsoleUser.Page list = admin.open("/records?name=orders");
        String today = LocalDate.now(FIRST_DAY.getZone()).toString();
        assertThat(list.press("Show", "field", "shopcode", "value", "s0", "to", today)
                        .texts(NUMBERS))
                .containsExactly("JY123", "JY12");
        assertThat(list.press(
                                "Show",
                                "field",
                                "FDate",
                                "value",
                                FIRST_DAY.format(DateTimeFormatter.ofPattern("yyyy/M/d")),
                                "field2",
                                "shopcode",
                                "value2",
                                "S1")
                        .texts(NUMBERS))
                .containsExactly("JY10");
        assertThat(list.press("Show", "to", FIRST_DAY.toLocalDate().toString()).texts(NUMBERS))
                .isEmpty();
        assertThat(list.press("Show", "field", "shop", "value", "S0").text())
                .contains("None of these records has the field shop.", "shopcode");
        assertThat(list.press("Show", "from", "5/1").errors())
                .singleElement()
                .asString()
                .contains("year first");
        assertThat(list.press("Export all that match, as CSV", "state", "FILTERED")
                        .ended()
                        .follow("Download 1 record")
                        .body)
                .contains(
                        "Source: shopcode", "goodsDetail.shareFavourableAfterFee (total)", "17.50", "JY12,", "filtered")
                .doesNotContain("JY10");

        kingdee.deleteByHand(ORDER, "JY11");
        assertThat(outcome(signIn("李明", "operator").search("JY11").press("Send again")))
                .contains("1 delivered");
        assertThat(bills(ORDER)).hasSize(3);
        assertThat(admin.search("JY11").text()).contains("Send again, by 李明");
    }

    @Test
    void aBillListsItsOrdersAndADiscardedOneIsOnNone() throws Exception {
        order(129, line(1, 1, "1.00"));
        order(135, line(1, 1, "2.00"), line(9, 1, "2.00"));
        assertThat(sync("shipments")).isEqualTo("exit 3, dead 3");
        serve();
        assertThat(admin.search("JY135").press("Discard").text()).contains("A person has discarded it");
        assertThat(outcome(admin.open("/letters").press("Replay 2"))).contains("2 delivered");

        assertThat(admin.search("JY135").texts("h2"))
                .doesNotContain("It is on", "It is not on these yet, and belongs to them");
        ConsoleUser.Page order = admin.search("WD123");
        assertThat(order.texts("table:has(th:contains(Event)) .badge")).containsExactly("delivered", "note", "dead");
        assertThat(order.follow("CK").texts(NUMBERS)).containsExactly("JY123", "JY129");
        assertThat(admin.open("/scenario?name=shipments").texts(".flow .end span"))
                .containsExactly("2 read", "1 delivered");
    }

    @Test
    void aTablesRecordsArePagedAndFilteredByTheTablesValues() throws Exception {
        api.answer(call -> Api.Answer.json(IntStream.range(100, 220)
                .mapToObj(id -> Map.of("id", "K" + id, "shop", "S" + id % 2))
                .toList()));
        scenario("source: { connection: api, path: / }\ntarget: { connection: db, table: rows, key: id }");
        assertThat(run()).isEqualTo("exit 0, delivered 120");
        serve();
        ConsoleUser.Page first = admin.open("/records?name=s")
                .press(
                        "Show",
                        "field",
                        "shop",
                        "value",
                        "S1",
                        "from",
                        FIRST_DAY.toLocalDate().toString());
        assertThat(Stream.concat(first.texts(NUMBERS).stream(), first.follow("Next page").texts(NUMBERS).stream()))
                .hasSize(60)
                .doesNotHaveDuplicates();
        assertThat(admin.search("k101").text()).contains("In the table now", "\"S1\"");
    }

    @Test
    void aMemberThatLeavesItsGroupSaysSoAndRecordsWithNoValuesAreOwnedUpTo() throws Exception {
        app.write("in.csv", "no,shop,qty,ok\nA1,x,1,y\nA2,x,2,y\nA3,x,4,y\n");
        String source = "source: { file: in.csv, key: no }\n";
        scenario(
                source
                        + "steps: [ filter: \"${ok == 'y'}\", group: { by: shop, sum: qty } ]\ntarget: { connection: db, table: sums, key: shop }");
        app.write("scenarios/whole.yaml", source + "target: { connection: db, table: copy, replace: true }");
        assertThat(run() + sync("whole")).isEqualTo("exit 0, delivered 3".repeat(2));
        app.write("in.csv", "no,shop,qty,ok\nA1,x,1,y\nA3,x,4,n\n");
        run();
        serve();

        assertThat(admin.open("/records?name=s&state=DELIVERED&field=shop&value=x")
                        .texts(NUMBERS))
                .containsExactly("A1");
        assertThat(admin.search("A2").text()).contains("It is left out", "the source no longer has it");
        assertThat(admin.search("A3").text()).contains("It is left out", "(ok = \"n\")");
        assertThat(admin.open("/records?name=whole&from=" + FIRST_DAY.toLocalDate())
                        .texts(NUMBERS))
                .hasSize(3);
        assertThat(admin.open("/records?name=whole&value=x").text()).contains("The values of 3 records are not kept");
    }

    @Test
    void eachComparisonHasItsOwnPeriodAndFiles() throws Exception {
        IntStream.range(200, 260).forEach(number -> order(number, line(1, 1, "1.00")));
        serve();
        String day = FIRST_DAY.toLocalDate().toString();
        ConsoleUser accountant = signIn("会计", "viewer");
        ConsoleUser.Page form = accountant.open("/reconcile");
        ConsoleUser.Page wrong = form.press("Compare", "name", "orders", "from", day, "to", "2020-01-01");
        assertThat(wrong.errors()).containsExactly("The last day is before the first.");
        assertThat(wrong.value("from") + wrong.texts("option[selected]")).isEqualTo(day + "[orders]");

        ConsoleUser.Page mine = wrong.press("Compare", "to", day, "by", "shopcode");
        ConsoleUser.Page theirs = admin.open("/reconcile")
                .press("Compare", "name", "shipments", "from", day + " 08:00", "to", day + " 10:00")
                .ended();
        assertThat(theirs.texts("h1")).containsExactly("Comparison of " + day + " through " + day);
        assertThat(mine.ended().text()).contains("missing 61", "50 of 61 differences are listed");
        assertThat(mine.ended().follow("CSV").body)
                .contains("missing,JY259", day + " through " + day)
                .doesNotContain("CK");
        assertThat(mine.ended().follow("statement").body).startsWith("PK");
    }
}
