package io.bactrian.e2e.recheck;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class PlanIT extends OrderTableProject {
    private String plan(String... options) throws IOException {
        ObjectNode plan = (ObjectNode) command(Stream.concat(Stream.of("plan", "s", "--json"), Stream.of(options))
                        .toArray(String[]::new))
                .json();
        return plan.retain("create", "update", "withdraw", "held", "dead", "unchanged", "fields", "amounts", "error")
                .toString()
                .replace("\"", "");
    }

    @Test
    void aFirstPlanMakesNoTableAndNoRun() throws Exception {
        orders(3);

        assertThat(plan())
                .isEqualTo("{create:3,update:0,withdraw:0,held:0,dead:0,unchanged:0,fields:{},amounts:{amount:60}}");
        assertThat(sqlite().rows("select name from sqlite_master")).isEmpty();
        assertThat(command("runs", "--json").json()).isEmpty();
    }

    @Test
    void anEditShowsItsFieldsAndAmountsAndTheRunThenDoesJustThat() throws Exception {
        scenario(ORDERS.replace("key: no", "key: no, withdraw: delete"));
        orders(5);
        run();
        order(6, 60, Duration.ofDays(9));
        app.edit("scenarios/s.yaml", "amount > 0", "amount > 10");
        app.edit(
                "scenarios/s.yaml",
                "amount: \"${amount}\"",
                "amount: \"${id == 5 ? number(shop) : id > 2 ? amount + 1 : amount}\"");

        assertThat(plan())
                .isEqualTo(
                        "{create:1,update:2,withdraw:1,held:1,dead:1,unchanged:1,fields:{amount:2},amounts:{amount:53}}");
        assertThat(plan("--from", ago(Duration.ofDays(3)))).startsWith("{create:0,update:2,");
        assertThat(app.run("plan", "s").out())
                .containsPattern("amount +2 +S3 +30 +31")
                .contains("S5 would be a dead letter", "the brake would hold 1");
        assertThat(table()).containsExactly("S1|10", "S2|20", "S3|30", "S4|40", "S5|50");
        assertThat(reasons()).isEmpty();
        assertThat(run("--from", "1970-01-01")).isEqualTo("exit 3, unchanged 1, delivered 3, dead 2");
    }

    @Test
    void anEditOfALaterTargetIsPlannedAndNobodyIsCalled() throws Exception {
        scenario(
                ORDERS.replace(
                        "target: { connection: db, table: t, key: no }",
                        "target: [ { connection: db, table: t, key: no }, { connection: api, key: no, steps: [ set: { note: a } ] } ]"));
        api.answer("{}");
        orders(2);
        run();
        app.edit("scenarios/s.yaml", "note: a", "note: b");

        assertThat(plan()).startsWith("{create:0,update:2,").contains("fields:{note:2}");
        assertThat(api.asked()).hasSize(2);
    }

    @Test
    void aTableThatIsReplacedLosesAllItsRows() throws Exception {
        scenario(
                "source: { connection: shop, query: select * from orders }\ntarget: { connection: db, table: t, replace: true }");
        orders(2);
        run();
        assertThat(plan()).startsWith("{create:0,update:0,withdraw:0,held:0,dead:0,unchanged:2");
        orders(3);

        assertThat(plan()).startsWith("{create:3,update:0,withdraw:2,held:0,dead:0,unchanged:0");
        assertThat(sqlite().rows("select count(*) from t")).containsExactly("2");
    }

    @Test
    void aFieldThatIsNoLongerMappedIsNotSaidToBeCleared() throws Exception {
        scenario(ORDERS.replace(
                "target: { connection: db, table: t, key: no }",
                "target: { connection: api, key: no, steps: [ set: { note: a, fee: 5 } ] }"));
        api.answer("{}");
        orders(2);
        run();
        app.edit("scenarios/s.yaml", ", fee: 5", "");

        assertThat(command("plan", "s").out())
                .containsPattern("fee.*no longer sent")
                .doesNotContain("-10");
    }
}
