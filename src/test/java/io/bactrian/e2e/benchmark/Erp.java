package io.bactrian.e2e.benchmark;

import io.bactrian.e2e.App;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;

/** The main job, with every simulated call taking 50 ms. */
record Erp(Path folder) {
    private static final int RECORDS = Integer.getInteger("records", 20_000);
    private static final Duration CALL = Duration.ofMillis(50);

    private record Result(Duration taken, int kingdeeCalls) {}

    void measure() throws Exception {
        Result one = sync(1);
        Benchmark.report(
                "ERP, " + RECORDS + " records",
                one.taken,
                one.kingdeeCalls + " calls of 50 ms",
                CALL.multipliedBy(one.kingdeeCalls));
        Benchmark.report("ERP, with concurrency: 4", sync(4).taken, "one session", one.taken);
    }

    private Result sync(int concurrency) throws Exception {
        try (JackyunSimulator jackyun = JackyunSimulator.start();
                KingdeeSimulator kingdee = KingdeeSimulator.start()) {
            IntStream.range(0, RECORDS).forEach(number -> jackyun.add("W" + number, "仓库" + number));
            IntStream.rangeClosed(0, RECORDS / 200)
                    .forEach(page -> jackyun.onPage(page, Integer.MAX_VALUE, new Fault.LateReply(CALL)));
            List.of("LoginBySign", "ExecuteBillQuery", "BatchSave", "Submit", "Audit")
                    .forEach(operation -> kingdee.on(operation, 0, Integer.MAX_VALUE, new Fault.LateReply(CALL)));
            App app = Benchmark.project(folder, """
                    jackyun: { type: jackyun, url: '%s', appKey: '%s', appSecret: '%s' }
                    kingdee: { type: kingdee, url: '%s', acctId: '%s', user: '%s', appId: '%s', appSecret: '%s', concurrency: %d }""".formatted(
                            jackyun.url(),
                            JackyunSimulator.APP_KEY,
                            JackyunSimulator.APP_SECRET,
                            kingdee.url(),
                            KingdeeSimulator.ACCT_ID,
                            KingdeeSimulator.USER,
                            KingdeeSimulator.APP_ID,
                            KingdeeSimulator.APP_SECRET,
                            concurrency));
            app.write(
                    "scenarios/s.yaml",
                    Files.readString(App.CHECKOUT.resolve("examples/scenarios/warehouses.yaml"))
                            .replace("  params:", "  paging: { size: 200 }\n  params:"));
            return new Result(
                    Benchmark.run(app, RECORDS + " delivered", "run", "s"),
                    kingdee.calls().size());
        }
    }
}
