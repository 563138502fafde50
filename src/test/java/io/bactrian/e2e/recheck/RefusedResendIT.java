package io.bactrian.e2e.recheck;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A record that was refused when it was sent again is still owed to the target. */
class RefusedResendIT extends OrderTableProject {
    private void emptyAndRefuse(String key) throws Exception {
        orders(2);
        run();
        sqlite().execute(
                        "delete from t where no = '" + key + "'",
                        "create trigger closed before insert on t when new.no = '" + key
                                + "' begin select raise(abort, 'closed'); end");
    }

    private void allowAndReplay() throws Exception {
        assertThat(command("dead", "list").out()).contains("closed");
        sqlite().execute("drop trigger closed");
        assertThat(command("dead", "replay", "s").exit()).isZero();
    }

    @Test
    void aReplaySendsAChosenRecord() throws Exception {
        emptyAndRefuse("S1");
        run("--key", "S1");

        allowAndReplay();

        assertThat(table()).containsExactly("S1|10", "S2|20");
        assertThat(run("--from", ago(Duration.ofDays(2)))).isEqualTo("exit 0, unchanged 2");
    }

    @Test
    void aReplaySendsARecordOfABackfill() throws Exception {
        emptyAndRefuse("S1");
        run("--from", ago(Duration.ofDays(2)), "--resend");

        allowAndReplay();

        assertThat(table()).containsExactly("S1|10", "S2|20");
    }

    @Test
    void aReplaySendsToTheLaterTargetsToo() throws Exception {
        scenario(
                ORDERS.replaceFirst("target: (.*)", "target:\n  - $1\n  - { connection: db, table: second, key: no }"));
        emptyAndRefuse("S1");
        sqlite().execute("delete from second where no = 'S1'");
        run("--key", "S1");

        allowAndReplay();

        assertThat(sqlite().rows("select no from second order by no")).containsExactly("S1", "S2");
    }

    @Test
    void aReplaySendsTheGroupOfAChosenRecord() throws Exception {
        scenario("window: { align: day, lookback: 0 }\n"
                + ORDERS.replaceFirst(
                        "  - map.*",
                        "  - group: { by: shop, sum: amount }\n  - map: { no: '\\${shop}', amount: '\\${amount}' }"));
        emptyAndRefuse("店1");
        run("--key", "1");

        allowAndReplay();

        assertThat(table()).containsExactly("店0|20", "店1|10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"split: lines", "group: { by: no, sum: amount }"})
    void aReplaySendsThePartsOfARecordThatFailedBeforeItHadAny(String step) throws Exception {
        scenario("window: { align: day, lookback: 0 }\n" + ORDERS.replaceFirst("  - map.*", """
                  - map: { no: 'S\\${id}', amount: '\\${amount}', share: '\\${amount / 1}', lines: [ { no: 'S\\${id}', amount: '\\${amount}' } ] }
                  - %s
                  - map: { no: '\\${no}', amount: '\\${amount}' }
                """.formatted(step)));
        orders(2);
        assertThat(run()).isEqualTo("exit 0, delivered 2");
        sqlite().execute("delete from t where no = 'S1'");
        app.edit("scenarios/s.yaml", "amount / 1", "amount / 0");
        assertThat(run("--key", "1")).isEqualTo("exit 3, dead 1");
        app.edit("scenarios/s.yaml", "amount / 0", "amount / 1");

        assertThat(command("dead", "replay", "s").exit()).isZero();

        assertThat(table()).containsExactly("S1|10", "S2|20");
    }
}
