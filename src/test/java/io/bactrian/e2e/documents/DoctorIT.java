package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import io.bactrian.sandbox.jackyun.Goods;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.jackyun.Warehouse;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.kingdee.StoredRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each assumption, with the simulator's switch either way. */
class DoctorIT extends ShopProject {
    private static final String NEW_NAME = "改过的名字";

    @BeforeEach
    void aShop() {
        seed(3);
        IntStream.rangeClosed(1, 6).forEach(number -> order(number, line(1, 1, "987.65")));
        jackyun.add("W1", NEW_NAME);
        skus(3, FIRST_DAY.toInstant());
    }

    private void skus(int count, Instant modified) {
        IntStream.rangeClosed(1, count).forEach(id -> jackyun.put(new Goods(id, "K" + id, "货品" + id, false, modified)));
    }

    /** The exit code, and each assumption that does not hold. */
    private String doctor(String... words) throws IOException {
        App.Result result = command(
                Stream.concat(Stream.of("doctor", "--json"), Stream.of(words)).toArray(String[]::new));
        return "exit " + result.exit()
                + result.json()
                        .path("assumptions")
                        .valueStream()
                        .filter(tried -> !tried.path("result").asText().equals("holds"))
                        .map(tried -> ", " + tried.path("id").asText() + " "
                                + tried.path("result").asText())
                        .collect(Collectors.joining());
    }

    @Test
    void allHoldAndNothingIsWrittenUnlessThatIsAllowed() throws Exception {
        assertThat(doctor("jackyun")).isEqualTo("exit 0");
        assertThat(doctor("kingdee")).isEqualTo("exit 0, edit-wording not tried");
        assertThat(kingdee.calls()).containsOnly("LoginBySign", "QueryBusinessInfo", "ExecuteBillQuery");

        List<StoredRecord> before = kingdee.records("BD_STOCK");
        kingdee.refuseEditsOnceSubmitted("单据已审核，不允许修改");
        App.Result written = app.run("doctor", "kingdee", "--write");

        assertThat(written.exit()).isZero();
        assertThat(written.out())
                .contains("was saved, audited, edited and removed")
                .doesNotContain("differs", "not tried");
        assertThat(kingdee.records("BD_STOCK")).isEqualTo(before);
    }

    @Test
    void noMetadata() throws Exception {
        kingdee.withoutBusinessInfo();

        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, metadata differs");
        assertThat(sync("orders")).isEqualTo("exit 0, delivered 6");
        assertThat(booked(ORDER, (bill, line) -> bill.number())).isEqualTo(sold((trade, line) -> trade.tradeNo()));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFieldThatIsNotListedOrCannotBeQueried(boolean unlisted) throws Exception {
        Consumer<String> turn = unlisted ? kingdee::unlist : kingdee::hideFromQueries;
        turn.accept("FTaxPrice");

        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, field-names differs");
        assertThat(sync("orders")).startsWith("exit 2").contains("FTaxPrice");
        assertThat(bills(ORDER)).isEmpty();
    }

    @Test
    void onlyOneSession() throws Exception {
        kingdee.allowOnlyOneSession();
        app.edit("bactrian.yaml", "settle: 300ms", "settle: 300ms, concurrency: 4");
        randomOrders(120, 3);

        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, sessions differs");
        if (!sync("orders").startsWith("exit 0")) {
            app.edit("bactrian.yaml", "concurrency: 4", "concurrency: 1");
            assertThat(sync("orders", "--from", FIRST_DAY.toLocalDate().toString()))
                    .startsWith("exit 0");
        }
        assertThat(bills(ORDER)).hasSize(120).doesNotHaveDuplicates().allMatch(bill -> bill.endsWith(" C"));
    }

    @Test
    void locksInOtherWords() throws Exception {
        kingdee.answerInEnglish();
        kingdee.lock("BatchSave", "W1", 1, 0);

        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, lock-wording differs");
        assertThat(sync("warehouses")).isEqualTo("exit 3, dead 1");
    }

    @Test
    void anEditRefusedInOtherWords() throws Exception {
        kingdee.refuseEditsOnceSubmitted("当前状态无效");

        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, edit-wording differs");
        assertThat(bills("BD_STOCK")).containsExactly("W0 C", "W1 C");
        assertThat(sync("warehouses")).isEqualTo("exit 3, dead 1");
    }

    @Test
    void clocksThatDisagree() throws Exception {
        jackyun.clockOffset(Duration.ofMinutes(-20));
        kingdee.clockOffset(Duration.ofMinutes(20));
        assertThat(doctor("jackyun")).isEqualTo("exit 3, clock differs");
        assertThat(doctor("kingdee", "--write")).isEqualTo("exit 3, clock differs");
        sync("warehouses");
        jackyun.edit("W1", warehouse -> warehouse);
        jackyun.put(new Warehouse(7, "W7", "新仓", false, false, Instant.now().minus(Duration.ofMinutes(20))));
        assertThat(sync("warehouses")).isEqualTo("exit 0, unchanged 1, delivered 1");

        kingdee.maxClockSkew(Duration.ofMinutes(10));
        assertThat(sync("orders")).startsWith("exit 1").contains("this machine's clock is 20m behind the server's");
        jackyun.maxClockSkew(Duration.ofMinutes(10));
        assertThat(sync("orders")).startsWith("exit 1").contains("this machine's clock is 20m ahead of the server's");
    }

    @Test
    void aBadSignatureInOtherWords() throws Exception {
        jackyun.wordBadSignatures("请求非法");

        assertThat(doctor("jackyun")).isEqualTo("exit 3, signature-wording differs");
        app.edit("bactrian.yaml", JackyunSimulator.APP_SECRET, "wrong-secret");
        assertThat(sync("warehouses")).startsWith("exit 1");
        assertThat(syncMaterials()).startsWith("exit 1, pending 3");
    }

    @Test
    void aLastIdThatATimeFilterOverrides() throws Exception {
        jackyun.ignoreLastIdBesideTimes();
        assertThat(doctor("jackyun")).isEqualTo("exit 3, sku-paging differs");
        assertThat(sync("goods")).isEqualTo("exit 0, delivered 3");

        skus(201, Instant.now().minusSeconds(5));
        assertThat(sync("goods")).startsWith("exit 1");

        app.edit(
                "scenarios/goods.yaml",
                "    cols: ",
                "    pageIndex: ${page.number}\n    pageSize: ${page.size}\n    cols: skuId,");
        assertThat(sync("goods")).startsWith("exit 0");
        assertThat(kingdee.records("BD_MATERIAL")).hasSize(3 + 201);
    }

    @Test
    void aTotalThatThePagesDoNotReach() throws Exception {
        jackyun.endScrollsAfter(1);
        jackyun.capPageSize(4);

        assertThat(doctor("jackyun")).isEqualTo("exit 3, order-total differs");
        assertThat(sync("orders")).startsWith("exit 1");
    }

    @Test
    void noArchive() throws Exception {
        jackyun.refuseArchive();

        assertThat(doctor("jackyun")).startsWith("exit 3, order-archive differs");
        assertThat(sync("orders")).startsWith("exit 1").contains("put 'isTableSwitch: 1' in params");

        app.edit("scenarios/orders.yaml", "  params:\n", "  params:\n    isTableSwitch: 1\n");
        assertThat(sync("orders")).isEqualTo("exit 0, delivered 6");
    }

    @Test
    void aMethodThatIsNotSubscribedIsNamed() throws Exception {
        jackyun.unsubscribe("erp-goods.goods.sku.search");

        assertThat(doctor("jackyun")).isEqualTo("exit 3, sku-paging not tried, source differs");
        assertThat(command("doctor", "jackyun").out())
                .contains("differs: The source of goods can be read", "subscribe the application to this method");
    }

    @Test
    void aRefusedLoginIsTriedOnce() throws Exception {
        app.edit("bactrian.yaml", KingdeeSimulator.APP_SECRET, "wrong-secret");

        assertThat(doctor("kingdee", "--write")).startsWith("exit 1, login differs, clock not tried");
        assertThat(kingdee.calls()).containsExactly("LoginBySign");
        assertThat(command("doctor", "kingde").err()).contains("did you mean kingdee?");
    }

    @ParameterizedTest
    @CsvSource({"jackyun, method=oms.trade.fullinfoget", "kingdee, FUseOrgId.FNumber"})
    void aReportHasTheShapeOfEachCallAndNoSecretAccountOrValue(String connection, String shape) throws Exception {
        Path file = app.folder().resolve("report.txt");

        assertThat(command("doctor", connection, "--write", "--report", file.toString())
                        .exit())
                .isZero();

        assertThat(Files.readString(file))
                .contains("holds: The account can log in", "< HTTP 200", shape)
                .doesNotContain(
                        JackyunSimulator.APP_KEY,
                        JackyunSimulator.APP_SECRET,
                        KingdeeSimulator.APP_SECRET,
                        KingdeeSimulator.ACCT_ID,
                        KingdeeSimulator.USER,
                        "127.0.0.1",
                        NEW_NAME,
                        "JY1",
                        "987.65",
                        "货品",
                        "商品",
                        "I0111",
                        "2307000000");
        assertThat(command("doctor", connection, "--report", file.toString()).err())
                .contains("is never replaced");
    }
}
