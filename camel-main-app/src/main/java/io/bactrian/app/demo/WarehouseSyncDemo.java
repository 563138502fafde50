package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.sandbox.jackyun.Warehouse;
import io.bactrian.sandbox.kingdee.StoredRecord;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.Locale;

/** The main job: a first load, a rejection, its cure, and a run with nothing to do. */
final class WarehouseSyncDemo {
    private static final int WAREHOUSES = 320;
    private static final int NAMELESS = 137;
    private static final List<String> CITIES = List.of("上海", "杭州", "广州", "成都", "武汉", "天津", "西安");
    private static final String MENDED = "FName: \"${empty(warehouseName) ? warehouseCode : warehouseName}\"";

    /** What Kingdee holds at the end. */
    record Ending(long warehouses, long distinctNumbers, long audited, long callsInSecondRun) {}

    private WarehouseSyncDemo() {}

    static Ending tell(DemoRunner demo) throws IOException {
        DemoEnvironment sandbox = demo.sandbox();
        Instant justNow = Instant.now().minusSeconds(60);
        for (int number = 1; number <= WAREHOUSES; number++) {
            String name = number == NAMELESS ? "" : CITIES.get(number % CITIES.size()) + number + "号仓";
            String code = String.format(Locale.ROOT, "WH%03d", number);
            sandbox.jackyun.put(new Warehouse(880_000 + number, code, name, number % 25 == 0, false, justNow));
        }

        demo.say("demo.first-run", WAREHOUSES);
        demo.command(ExitCode.ATTENTION, "run warehouses");

        demo.say("demo.mend", MENDED);
        sandbox.edit("scenarios/warehouses.yaml", "FName: ${warehouseName}", MENDED);
        demo.command(ExitCode.DONE, "dead replay warehouses");

        demo.say("demo.backfill");
        int callsBefore = sandbox.kingdee.calls().size();
        demo.command(ExitCode.DONE, "run warehouses --from 1970-01-01");

        List<StoredRecord> stocks = sandbox.kingdee.records("BD_STOCK");
        Ending ending = new Ending(
                stocks.size(),
                stocks.stream().map(StoredRecord::number).distinct().count(),
                stocks.stream().filter(stock -> stock.status().equals("C")).count(),
                sandbox.kingdee.calls().size() - callsBefore);
        demo.say(
                "demo.warehouses-end",
                ending.callsInSecondRun(),
                ending.warehouses(),
                ending.audited(),
                ending.warehouses() - ending.distinctNumbers());
        return ending;
    }
}
