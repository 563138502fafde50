package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.ExitCode;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** Two REST APIs into two stores, and a look at what arrived. */
final class RestDemo {
    record Ending(long vouchers, long objects) {}

    private RestDemo() {}

    static Ending tell(DemoRunner demo) {
        DemoEnvironment sandbox = demo.sandbox();
        demo.say("demo.vouchers");
        demo.command(ExitCode.DONE, "run vouchers");
        String voucher = "select id, employeeName, projectName, amount, approvedAt from vouchers where id = '0405'";
        demo.show("demo.in-table", sandbox.query(voucher));
        demo.say("demo.objects");
        demo.command(ExitCode.DONE, "run objects");
        List<Map<String, Object>> objects = sandbox.treasureData.rows("objects");
        Map<String, Object> first = objects.get(0);
        demo.show("demo.in-table", StringUtils.abbreviate(first.get("name") + " | " + first.get("fields"), 76));
        return new Ending(Long.parseLong(sandbox.query("select count(*) from vouchers")), objects.size());
    }
}
