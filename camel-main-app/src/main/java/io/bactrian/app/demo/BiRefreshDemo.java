package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.ExitCode;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** A BI dataset is refreshed when its load is complete: not before, and not twice. */
final class BiRefreshDemo {
    /** @param refreshes how many FineBI had after each tick */
    record Ending(List<Integer> refreshes, long auditRows) {}

    private BiRefreshDemo() {}

    static Ending tell(DemoRunner demo) {
        DemoEnvironment sandbox = demo.sandbox();
        sandbox.fineBi.addTable("sales", "销售明细");
        List<Integer> refreshes = new ArrayList<>(List.of(tick(demo)));
        sandbox.execute("insert into load_log values ('2026-03-02 02:00:00')");
        refreshes.add(tick(demo));
        refreshes.add(tick(demo));

        demo.say("demo.refresh");
        demo.show(
                "demo.refresh-end",
                StringUtils.join(refreshes, ", "),
                sandbox.query("select refreshed_at, dataset from bi_audit"));
        return new Ending(refreshes, Long.parseLong(sandbox.query("select count(*) from bi_audit")));
    }

    private static int tick(DemoRunner demo) {
        demo.quietly(ExitCode.DONE, "run bi-refresh");
        return demo.sandbox().fineBi.updates().size();
    }
}
