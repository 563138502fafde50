package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.kingdee.StoredRecord;
import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** Orders and shipments into bills, and a comparison of the two systems. */
final class OrderDemo {
    private static final String ORDER = "SAL_SaleOrder";
    private static final String DELIVERY = "SAL_OUTSTOCK";
    private static final String QUANTITY = "            FRealQty:";
    private static final String BIN = "            FStockLocId.FSTOCKLOCID__FF100004.FNumber: \"${warehouse == '"
            + DemoShopData.WAREHOUSE_WITH_BINS + "' ? 'A-01' : null}\"\n";

    /** What Kingdee holds at the end. */
    record Ending(long orders, long deliveries, long returns, long gifts, long pinduoduo, long linesWithBins) {}

    private OrderDemo() {}

    static Ending tell(DemoRunner demo) throws IOException {
        DemoEnvironment sandbox = demo.sandbox();
        DemoShopData.open(sandbox);
        sandbox.edit("scenarios/shipments.yaml", QUANTITY, BIN + QUANTITY);
        demo.say("demo.orders");
        demo.quietly(ExitCode.DONE, "check --connect");
        demo.show("demo.checked");
        demo.quietly(ExitCode.DONE, "run goods");
        demo.quietly(ExitCode.DONE, "run shops");
        demo.command(ExitCode.DONE, "run orders");
        demo.command(ExitCode.DONE, "run shipments");
        demo.command(ExitCode.DONE, "reconcile orders");
        demo.command(ExitCode.DONE, "reconcile shipments");
        KingdeeSimulator kingdee = sandbox.kingdee;
        List<String> orders =
                kingdee.records(ORDER).stream().map(StoredRecord::number).toList();
        Ending ending = new Ending(
                orders.size(),
                kingdee.records(DELIVERY).size(),
                Collections.frequency(orders, DemoShopData.RETURN),
                lines(kingdee, ORDER, "FIsFree", "true"),
                Collections.frequency(orders, DemoShopData.PINDUODUO),
                lines(kingdee, DELIVERY, "FStockLocId.FF100004", "A-01"));
        demo.show(
                "demo.orders-end",
                ending.orders(),
                ending.returns(),
                ending.gifts(),
                ending.pinduoduo(),
                ending.linesWithBins());
        return ending;
    }

    private static long lines(KingdeeSimulator kingdee, String form, String field, String value) {
        return kingdee.records(form).stream()
                .flatMap(bill -> kingdee.lines(form, bill.number()).stream())
                .filter(line -> value.equals(line.get(field)))
                .count();
    }
}
