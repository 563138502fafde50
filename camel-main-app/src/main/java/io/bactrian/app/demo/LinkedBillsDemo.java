package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.sandbox.jackyun.Trade;
import io.bactrian.transforms.data.Times;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;

/** An order to its return, and a purchase order to its receipts, in a company of their own. */
final class LinkedBillsDemo {
    private static final String ORGANISATION = "I0111";
    private static final ZoneId BEIJING = ZoneId.of("Asia/Shanghai");
    private static final List<String> SCENARIOS =
            List.of("goods", "shops", "orders", "deliveries", "returns", "purchase-orders", "receipts");

    /** The quantities that are still open at the end. */
    record Ending(String order, String delivery, String purchaseOrder) {}

    private LinkedBillsDemo() {}

    static Ending tell(CommandOutput output) throws IOException {
        try (DemoEnvironment sandbox = new DemoEnvironment(output.language())) {
            DemoRunner demo = new DemoRunner(sandbox, output);
            open(sandbox);
            demo.say("demo.links");
            for (String scenario : SCENARIOS.subList(2, SCENARIOS.size())) {
                demo.quietly(ExitCode.DONE, "run " + scenario);
            }
            Ending ending = new Ending(
                    open(sandbox, "SAL_SaleOrder", "JY1"),
                    open(sandbox, "SAL_OUTSTOCK", "CKJY1"),
                    open(sandbox, "PUR_PurchaseOrder", "CG1"));
            demo.show("demo.links-end", ending.order(), ending.delivery(), ending.purchaseOrder());
            return ending;
        }
    }

    private static String open(DemoEnvironment sandbox, String form, String number) {
        return sandbox.kingdee.openQuantities(form, number).get(0);
    }

    private static void open(DemoEnvironment sandbox) throws IOException {
        ZonedDateTime then = ZonedDateTime.now(BEIJING).minusHours(1);
        for (String name : SCENARIOS) {
            sandbox.copy("scenarios/" + name + ".yaml");
            sandbox.edit(
                    "scenarios/" + name + ".yaml",
                    "2026-01-01",
                    then.toLocalDate().toString());
        }
        Map.of("BD_MATERIAL", "G001", "BD_Customer", "S01", "BD_STOCK", "WH001")
                .forEach((form, number) -> sandbox.kingdee.seed(form, ORGANISATION, number, number, "C"));
        sandbox.jackyun.put(trade(1, "JY1", 5, then.toInstant()));
        sandbox.jackyun.put(trade(2, "TH1", -2, then.toInstant()).as(Trade.RETURN));
        enterPurchaseOrder(sandbox);
        for (int quantity : List.of(30, 50)) {
            sandbox.wangdiantong.put("stockin_order_query_purchase", "RK" + quantity, """
                    {"order_no": "RK%d", "purchase_no": "CG1", "status": 80, "provider_no": "V01", "warehouse_no": "WH001", "check_time": "%s", "modified": "%2$s",
                     "details_list": [{"spec_no": "G001", "right_num": "%1$d.0000", "right_price": "20.0000"}]}""".formatted(
                            quantity, Times.print(then.withNano(0))));
        }
    }

    /** The manual's page on linked bills practises on it too. */
    static void enterPurchaseOrder(DemoEnvironment sandbox) {
        sandbox.kingdee.seed("BD_Supplier", ORGANISATION, "V01", "V01", "C");
        sandbox.kingdee.enterByHand("PUR_PurchaseOrder", """
                {"FBillNo": "CG1", "FPurchaseOrgId": {"FNumber": "I0111"}, "FSupplierId": {"FNumber": "V01"},
                 "FPOOrderEntry": [{"FMaterialId": {"FNumber": "G001"}, "FQty": 100, "FPrice": 20}]}""", "C");
    }

    private static Trade trade(long id, String number, int count, Instant time) {
        return new Trade(
                id,
                number,
                9090,
                "S01",
                "京东旗舰店",
                "WH001",
                time,
                time,
                List.of(new Trade.Line(
                        id, "G001", BigDecimal.valueOf(count), BigDecimal.TEN, BigDecimal.valueOf(10L * count))));
    }
}
