package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Db;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.Goods;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BillsIT extends ShopProject {
    @BeforeEach
    void oneOrder() {
        seed(3);
        order(1, line(1, 2, "19.90"), line(2, 1, "5"), line(3, 3, "10"));
    }

    private List<String> lines() {
        return lines(ORDER, "JY1", "FMaterialId", "FQty", "FAllAmount");
    }

    private void withoutAudit() throws IOException {
        app.edit("scenarios/orders.yaml", "audit: true", "audit: false");
    }

    @Test
    void anOrderWaitsForItsMaterialAndThenArrivesByItself() throws Exception {
        order(2, line(1, 1, "1"), line(9, 1, "1"));
        assertThat(sync("orders")).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(reasons())
                .singleElement()
                .asString()
                .contains("nothing has FNumber \"G9\"", "in line 2 of goodsDetail");

        jackyun.put(new Goods(9, "G9", "新品", false, Instant.now()));
        assertThat(sync("goods")).isEqualTo("exit 0, delivered 1");
        new Db("jdbc:sqlite:" + app.folder().resolve(".bactrian/ledger.db"), "")
                .execute("update dead_letter set retry_at = retry_at - 600000");

        assertThat(sync("orders")).isEqualTo("exit 0, delivered 1");
        assertThat(bills(ORDER)).containsExactly("JY1 C", "JY2 C");
    }

    @Test
    void linesAreAddedChangedAndRemovedAndThoseThatStayKeepTheirIds() throws Exception {
        withoutAudit();
        sync("orders");
        List<String> ids = lines(ORDER, "JY1", "FEntryID");
        kingdee.editLineByHand(ORDER, "JY1", 2, "FEntryNote", "不在映射里");

        change("JY1", 6000, line(3, 4, "12"), line(1, 2, "19.90"), line(1, 1, "0"));

        assertThat(sync("orders")).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).containsExactlyInAnyOrder("G1 2 19.9", "G3 4 12", "G1 1 0");
        assertThat(lines(ORDER, "JY1", "FEntryID", "FEntryNote"))
                .contains(ids.get(0) + " ", ids.get(2) + " 不在映射里")
                .doesNotContain(ids.get(1) + " ");
    }

    @Test
    void anAuditedBillIsChangedOnlyWhenAsked() throws Exception {
        sync("orders");
        change("JY1", 6000, line(1, 2, "19.90"));

        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("is audited", "overwrite: [audited]");
        assertThat(lines()).hasSize(3);

        targetOf("orders", "overwrite: [audited]");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).containsExactly("G1 2 19.9");
        assertThat(bills(ORDER)).containsExactly("JY1 C");
    }

    @Test
    void aBillEditedByHandIsChangedOnlyWhenAsked() throws Exception {
        withoutAudit();
        sync("orders");
        kingdee.editLineByHand(ORDER, "JY1", 1, "FAllAmount", "4.5");
        change("JY1", 6000, line(1, 2, "19.90"));

        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 3, dead 1");
        assertThat(reasons())
                .singleElement()
                .asString()
                .contains("was edited there", "FSaleOrderEntry[2].FAllAmount is 4.5");
        assertThat(lines()).contains("G2 1 4.5");

        targetOf("orders", "overwrite: edited");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).hasSize(1);
    }

    @Test
    void aResendThatAnEditStoppedStaysOpenUntilItIsSent() throws Exception {
        withoutAudit();
        sync("orders");
        List<String> sent = lines();
        kingdee.editLineByHand(ORDER, "JY1", 1, "FAllAmount", "4.5");

        assertThat(sync("orders", "--key", "JY1")).isEqualTo("exit 3, dead 1");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("was edited there");

        targetOf("orders", "overwrite: edited");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).isEqualTo(sent);
    }

    @Test
    void somebodyElsesBillIsLeftAloneUnlessItIsTheSame() throws Exception {
        withoutAudit();
        order(2, line(1, 1, "1"));
        sync("orders");
        change("JY1", 6000, line(1, 1, "1"));
        kingdee.on("BatchSave", 0, 9, new Fault.HttpStatus(500, Map.of()));
        targetOf("orders", "overwrite: [audited, edited]");

        assertThat(sync("orders", "--fresh")).isEqualTo("exit 3, delivered 1, dead 1");
        assertThat(reasons())
                .singleElement()
                .asString()
                .contains("was not sent by this scenario", "overwrite: [foreign]");
        assertThat(lines()).hasSize(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BatchSave", "Submit", "Audit"})
    void aLostReplyMakesNoSecondBillAndNoDeadLetter(String operation) throws Exception {
        kingdee.on(operation, 0, 1, new Fault.DropReply());

        assertThat(sync("orders")).isEqualTo("exit 0, delivered 1");
        assertThat(bills(ORDER)).containsExactly("JY1 C");
        assertThat(lines()).hasSize(3);
    }

    @Test
    void aCancelledOrderIsReportedOrDeleted() throws Exception {
        order(2, line(1, 1, "1"));
        order(3, line(1, 1, "1"));
        sync("orders");
        change("JY1", 5010);
        assertThat(command("run", "orders").out()).contains("left as they are in the target: JY1");
        assertThat(bills(ORDER)).hasSize(3);

        targetOf("orders", "withdraw: delete");
        kingdee.editLineByHand(ORDER, "JY2", 0, "FQty", "7");
        change("JY2", 5010);
        assertThat(command("run", "orders").out())
                .contains("deleted in the target: JY1", "JY2: the bill in Kingdee was edited there");
        assertThat(bills(ORDER)).containsExactly("JY2 C", "JY3 C");

        change("JY1", 6000);
        sync("orders");
        assertThat(bills(ORDER)).containsExactly("JY2 C", "JY3 C", "JY1 C");
    }

    @Test
    void aBillThatKingdeeChangesAsItSavesIsNotAuditedAndCanBeMended() throws Exception {
        kingdee.on(
                "BatchSave",
                0,
                1,
                new Fault.After(() -> kingdee.editLineByHand(ORDER, "JY1", 0, "FAllAmount", "19.91")));

        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("saved the bill with a change", "19.91");
        assertThat(bills(ORDER)).containsExactly("JY1 A");
        assertThat(summary(command("dead", "replay", "orders", "--json"))).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).contains("G1 2 19.9");
    }

    @Test
    void masterDataIsAllocatedForbiddenAndEnabledAgain() throws Exception {
        targetOf("goods", "allocate: [I0112, 100]\n  withdraw: forbid");
        Supplier<List<String>> copies = () -> kingdee.records("BD_MATERIAL").stream()
                .filter(copy -> copy.number().equals("G9"))
                .map(copy -> copy.useOrg() + " " + copy.fields().get("FForbidStatus"))
                .toList();

        for (boolean disabled : List.of(false, true, false)) {
            jackyun.put(new Goods(9, "G9", "新品", disabled, Instant.now().minusSeconds(1)));
            assertThat(sync("goods")).isEqualTo(disabled ? "exit 0, filtered 1" : "exit 0, delivered 1");
            assertThat(copies.get()).hasSize(3).contains(disabled ? "I0111 B" : "I0111 A");
        }
    }

    @Test
    void anotherScenarioFindsTheBillsIdAndItsLinesIds() throws Exception {
        sync("orders");
        api.answer("[{\"no\":\"JY1\"}]");
        scenario("""
                source: { connection: api, key: no }
                steps:
                  - lookup: { scenario: orders, match: { tradeNo: "${no}" }, as: order }
                  - map: { no: "${no}", bill: "${order.id}", line: "${order.FSaleOrderEntry[1].FEntryID}" }
                target: { connection: db, table: t, key: no }""");

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select bill, line from t"))
                .containsExactly(kingdee.records(ORDER).get(0).id() + "|"
                        + lines(ORDER, "JY1", "FEntryID").get(1));
    }

    @ParameterizedTest
    @ValueSource(ints = {6000, 5010})
    void aBillThatWasRenumberedIsNeitherMadeAgainNorTakenForDeleted(int status) throws Exception {
        targetOf("orders", "withdraw: delete");
        sync("orders");
        kingdee.editByHand(ORDER, kingdee.records(ORDER).get(0).id(), "FBillNo", "JY1-A");
        change("JY1", status, line(1, 1, "1"));

        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("now has this record as JY1-A");
        assertThat(bills(ORDER)).containsExactly("JY1-A C");
    }

    @Test
    void aBillThatWasFoundJustSoIsStillNotOursToDelete() throws Exception {
        targetOf("orders", "withdraw: delete");
        sync("orders");
        sync("orders", "--fresh");
        change("JY1", 5010);

        assertThat(sync("orders")).isEqualTo("exit 3, dead 1");
        assertThat(bills(ORDER)).containsExactly("JY1 C");
    }

    @Test
    void severalSessionsShareTheWorkAndDoubleNothing() throws Exception {
        app.edit("bactrian.yaml", "settle: 300ms", "settle: 300ms, concurrency: 4");
        randomOrders(450, 3);
        kingdee.on("BatchSave", 0, 4, new Fault.LateReply(Duration.ofMillis(200)));
        kingdee.on("BatchSave", 6, 2, new Fault.DropReply());
        kingdee.reject("BatchSave", "JY77", "不行");
        kingdee.on("Audit", 15, 1, KingdeeSimulator.refusal(2, "没有权限"));

        assertThat(sync("orders")).startsWith("exit 1").contains("没有权限");
        assertThat(kingdee.calls()).filteredOn("LoginBySign"::equals).hasSizeBetween(2, 4);

        assertThat(sync("orders")).startsWith("exit 3").endsWith("dead 1");
        assertThat(bills(ORDER)).hasSize(449).doesNotHaveDuplicates().allMatch(bill -> bill.endsWith(" C"));
    }

    @Test
    void somebodyElsesBillIsOverwrittenWhenThatIsAllowed() throws Exception {
        randomOrders(1, 3);
        sync("orders");
        change("JY1", 6000, line(1, 1, "1"));
        targetOf("orders", "overwrite: [audited, foreign]");

        assertThat(sync("orders", "--fresh")).isEqualTo("exit 0, delivered 1");
        assertThat(lines()).hasSize(1);
    }
}
