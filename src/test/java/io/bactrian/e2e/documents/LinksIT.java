package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.manual.ManualPages;
import io.bactrian.sandbox.Fault;
import io.bactrian.transforms.data.Json;
import java.io.IOException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Bills that are tied to their source bills, and closed periods. */
class LinksIT extends ShopProject {
    private static final String PURCHASE = "PUR_PurchaseOrder";
    private static final String RECEIPT = "STK_InStock";
    private static final String RECEIPTS = """
            source: { connection: api, key: no }
            steps:
              - each: { in: lines, steps: [ map: { FMaterialId.FNumber: "${sku}", FStockId.FNumber: W0, FRealQty: "${qty}" } ] }
              - map:
                  FBillTypeID.FNumber: RKD01_SYS
                  FStockOrgId.FNumber: I0111
                  FPurchaseOrgId.FNumber: I0111
                  FBillNo: ${no}
                  FDate: ${day}
                  FSupplierId.FNumber: V1
                  FInStockEntry: ${lines}
            target:
              connection: kingdee
              form: STK_InStock
              key: FBillNo
              audit: true
              overwrite: [audited]
              link: { form: PUR_PurchaseOrder, bill: "${line.po ?? po}" }
            """;

    private final Map<String, Map<String, Object>> receipts = new LinkedHashMap<>();

    @BeforeEach
    void seedAndWrite() throws IOException {
        seed(3);
        kingdee.seed("BD_Supplier", "I0111", "V1", "供应商", "C");
        scenario(RECEIPTS);
        api.answer(any -> Api.Answer.json(List.copyOf(receipts.values())));
    }

    /** @param lines such as G1:10, or G1:2:Box */
    private void enter(String form, String entry, String quantity, String number, String status, String... lines) {
        Map<String, Object> bill = new LinkedHashMap<>(Map.of("FBillNo", number));
        List.of("FStockOrgId", "FSaleOrgId", "FPurchaseOrgId", "FPrdOrgId")
                .forEach(field -> bill.put(field, Map.of("FNumber", "I0111")));
        bill.put(
                entry,
                Stream.of(lines)
                        .map(line -> (line + ":Pcs").split(":"))
                        .map(line -> Map.of(
                                "FMaterialId",
                                Map.of("FNumber", line[0]),
                                quantity,
                                line[1],
                                "FUnitID",
                                Map.of("FNumber", line[2])))
                        .toList());
        kingdee.enterByHand(form, Json.write(bill), status);
    }

    private void purchase(String number, String status, String... lines) {
        enter(PURCHASE, "FPOOrderEntry", "FQty", number, status, lines);
    }

    private void receive(String number, String order, String... lines) {
        receipts.put(
                number,
                Map.of(
                        "no",
                        number,
                        "po",
                        order,
                        "day",
                        "2026-02-27",
                        "lines",
                        Stream.of(lines)
                                .map(line -> line.split(":"))
                                .map(line -> line.length > 2
                                        ? Map.of("sku", line[0], "qty", line[1], "po", line[2])
                                        : Map.of("sku", line[0], "qty", line[1]))
                                .toList()));
    }

    @Test
    void aQuantityIsSpreadOverOpenLinesOldestFirstAndNeverBeyond() throws Exception {
        purchase("P1", "C", "G1:10", "G2:5", "G1:10");
        purchase("P2", "C", "G2:3:Box");
        receive("R1", "P1", "G1:12", "G2:2:P2");
        receive("R2", "P1", "G1:7");
        receive("R3", "P1", "G2:5", "G1:2");

        assertThat(run()).isEqualTo("exit 3, delivered 2, dead 1");
        assertThat(reasons())
                .singleElement()
                .asString()
                .contains(
                        "line 2 (FMaterialId.FNumber G1) has the quantity 2, but PUR_PurchaseOrder P1 has only 1 left");
        assertThat(kingdee.openQuantities(PURCHASE, "P1")).containsExactly("0", "5", "1");
        assertThat(kingdee.openQuantities(PURCHASE, "P2")).as("in pieces").containsExactly("10");
        assertThat(lines(RECEIPT, "R1", "FSrcBillTypeId", "FPOOrderNo", "FUnitID"))
                .containsExactly(PURCHASE + " P1 Pcs", PURCHASE + " P2 Box");
    }

    @Test
    void aBillWaitsForItsSourceAndIsThenReplayedByItself() throws Exception {
        purchase("P1", "B", "G1:10");
        receive("R1", "P1", "G1:1");
        receive("R2", "P2", "G1:1");
        receive("R3", "", "G1:1");

        assertThat(run()).isEqualTo("exit 3, dead 3");
        assertThat(String.join("\n", reasons()))
                .contains("P1, is not audited yet", "P2, is not in Kingdee", "line 1 names no source bill");
        kingdee.editByHand(PURCHASE, kingdee.records(PURCHASE).get(0).id(), "FDocumentStatus", "C");
        receipts.clear();
        run();
        assertThat(bills(RECEIPT)).containsExactly("R1 C");
    }

    @Test
    void linksSurviveAnUpdateAndCountInAReconciliation() throws Exception {
        purchase("P1", "C", "G1:10", "G2:5");
        receive("R1", "P1", "G1:10", "G2:5");
        run();
        receive("R1", "P1", "G1:8", "G2:5");

        assertThat(run()).as("though its own first version closed the order").isEqualTo("exit 0, delivered 1");
        assertThat(kingdee.openQuantities(PURCHASE, "P1")).containsExactly("2", "0");
        assertThat(command("reconcile", "s").exit()).isZero();
        kingdee.editLineByHand(RECEIPT, "R1", 1, "FInStockEntry_Link", "");
        assertThat(command("reconcile", "s").out()).contains("1 different", "linkedTo");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            PUR_ReceiveBill,    FDetailEntity,   FActReceiveQty, STK_InStock,     FInStockEntry, RKD01_SYS,   FSupplierId.FNumber: V1
            SAL_SaleOrder,      FSaleOrderEntry, FQty,           SAL_OUTSTOCK,    FEntity,       XSCKD01_SYS, FCustomerID.FNumber: S1
            SAL_DELIVERYNOTICE, FEntity,         FQty,           SAL_OUTSTOCK,    FEntity,       XSCKD01_SYS, FCustomerID.FNumber: S1
            SAL_OUTSTOCK,       FEntity,         FRealQty,       SAL_RETURNSTOCK, FEntity,       XSTHD01_SYS, FRetcustId.FNumber: S1
            PRD_MO,             FTreeEntity,     FQty,           PRD_INSTOCK,     FEntity,       SCRKD01_SYS, ''
            """)
    void eachChainLeavesTheRightQuantity(
            String source,
            String sourceEntry,
            String quantity,
            String target,
            String entry,
            String type,
            String partner)
            throws Exception {
        enter(source, sourceEntry, quantity, "P1", "C", "G1:10");
        receive("R1", "P1", "G1:4");
        boolean sale = target.startsWith("SAL");
        scenario(RECEIPTS.replace(PURCHASE, source)
                .replace("form: STK_InStock", "form: " + target)
                .replace("FInStockEntry", entry)
                .replace("RKD01_SYS", type)
                .replace(
                        "FSupplierId.FNumber: V1",
                        partner + (target.equals(DELIVERY) ? "\n      SubHeadEntity.FExchangeRate: 1" : ""))
                .replace(
                        "FPurchaseOrgId.FNumber: I0111",
                        sale
                                ? "FSaleOrgId.FNumber: I0111"
                                : target.equals(RECEIPT) ? "FPurchaseOrgId.FNumber: I0111" : "")
                .replace("FRealQty:", sale ? "FAllAmount: 1, FRealQty:" : "FRealQty:"));

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(kingdee.openQuantities(source, "P1")).containsExactly("6");
    }

    @Test
    void aTenantsOwnRuleCanBeNamed() throws Exception {
        kingdee.renameRule("PUR_PurchaseOrder-STK_InStock", "own-rule");
        purchase("P1", "C", "G1:10");
        receive("R1", "P1", "G1:4");

        assertThat(run()).isEqualTo("exit 3, dead 1");
        app.edit("scenarios/s.yaml", "link: {", "link: { rule: own-rule,");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aClosedPeriodIsADeadLetterOrMovesTheDate(boolean onlyAtAudit) throws Exception {
        if (onlyAtAudit) {
            kingdee.checkPeriodsOnlyAtAudit();
        }
        kingdee.closeStockThrough("I0111", LocalDate.of(2026, 2, 28));
        purchase("P1", "C", "G1:10");
        receive("R1", "P1", "G1:4");

        assertThat(run()).isEqualTo("exit 3, dead 1");
        assertThat(reasons())
                .singleElement()
                .asString()
                .contains("2026-02-27, is in a closed period", "date it 2026-03-01");
        app.edit("scenarios/s.yaml", "overwrite: [audited]", "closedPeriod: next");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(command("trace", "R1").out()).contains("dated 2026-03-01", "2026-02-27, is closed");
        assertThat(command("reconcile", "s").exit()).isZero();
        receive("R1", "P1", "G1:5");
        targetOf("s", "overwrite: [audited]");
        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(kingdee.records(RECEIPT))
                .singleElement()
                .satisfies(bill ->
                        assertThat(bill.status() + bill.fields().get("FDate")).startsWith("C2026-03-01"));
    }

    @Test
    void aWarehouseThatHasTooLittleRefusesTheDelivery() throws Exception {
        kingdee.keepStock();
        order(1, line(1, 2, "20"));

        assertThat(sync("shipments")).isEqualTo("exit 3, dead 1");
        assertThat(reasons()).singleElement().asString().contains("更新库存不成功");
    }

    @Test
    void kingdeesNumberGoesBackToTheSource() throws Exception {
        scenario(ManualPages.scenario("claims").replace("finance", "api"));
        api.answer(call -> Api.Answer.json(
                call.method().equals("GET") ? "[{\"id\":7,\"day\":\"2026-03-01\",\"amount\":5}]" : "{}"));
        kingdee.on("BatchSave", 0, 1, new Fault.DropReply());

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(bills("GL_VOUCHER")).containsExactly("XS000001 A");
        assertThat(api.asked().get(1))
                .satisfies(call -> assertThat(call.path() + call.body())
                        .isEqualTo("/claims/7/voucher{\"id\":7,\"number\":\"XS000001\"}"));
    }

    @Test
    void aWorkbooksRowsBecomeLinkedBillsAndOneBadRowHoldsOnlyItsOwn() throws Exception {
        purchase("P1", "C", "G1:10", "G2:10");
        scenario(ManualPages.scenario("opening-receipts").replace(".xlsx", ".csv"));
        app.write("data/入库.csv", """
                单号,日期,供应商,仓库,物料,数量,单价,采购单号
                R1,2026年3月1日,V1,W0,G1,4,2,P1
                R1,2026年3月1日,V1,W0,G3,1,2,
                R2,2026/3/2,V1,W0,G1,1,2,P1
                R2,2026/3/2,V1,W0,G2,#N/A,2,P1
                合计,,,,,6,
                """);

        assertThat(run()).isEqualTo("exit 3, delivered 2, dead 2");
        assertThat(String.join("\n", reasons()))
                .contains("data/入库.csv, row 4", "data/入库.csv, row 5", "column F (数量) shows #N/A");
        app.edit("data/入库.csv", "#N/A", "2");
        assertThat(run()).isEqualTo("exit 0, unchanged 2, delivered 2");
        assertThat(reasons()).isEmpty();
        assertThat(kingdee.openQuantities(PURCHASE, "P1")).containsExactly("5", "8");
    }

    @Test
    void aBillIsNotSentWhileOneOfItsRowsIsBlankOrDisagrees() throws Exception {
        purchase("P1", "C", "G1:10", "G2:10");
        scenario(ManualPages.scenario("opening-receipts").replace(".xlsx", ".csv"));
        app.write("data/入库.csv", """
                单号,日期,供应商,仓库,物料,数量,单价,采购单号
                R1,2026-03-01,V1,W0,G1,4,2,P1
                ,,,W0,G2,1,2,P1
                R2,2026-03-02,V1,W0,G1,1,2,P1
                R2,2026-03-03,V1,W0,G2,2,2,P1
                """);

        assertThat(run()).isEqualTo("exit 3, dead 4");
        assertThat(String.join("\n", reasons())).contains("two groups give the target key R2", "row 3");
        app.edit("data/入库.csv", ",,,", "R1,2026-03-01,V1,");
        app.edit("data/入库.csv", "03-03", "03-02");
        assertThat(run()).isEqualTo("exit 0, delivered 4");
        assertThat(reasons()).isEmpty();
        assertThat(kingdee.openQuantities(PURCHASE, "P1")).containsExactly("5", "7");
    }

    @Test
    void aLineIsNeverLinkedToAnotherSuppliersOrderOrAnotherMaterial() throws Exception {
        kingdee.seed("BD_Supplier", "I0111", "V2", "别家", "C");
        purchase("P1", "C", "G1:10");
        purchase("P2", "C", "G1:10");
        kingdee.editByHand(PURCHASE, kingdee.records(PURCHASE).get(0).id(), "FSupplierId", "V2");
        scenario(RECEIPTS.replace("po}\" }", "po}\", match: [FUnitID.FNumber] }")
                .replace("FStockId.FNumber: W0,", "FStockId.FNumber: W0, FUnitID.FNumber: Pcs,"));
        receive("R1", "P1", "G1:1");
        receive("R2", "P2", "G2:1");

        assertThat(run()).isEqualTo("exit 3, dead 2");
        assertThat(String.join("\n", reasons())).contains("P1 is of V2", "FMaterialId.FNumber G2");
    }
}
