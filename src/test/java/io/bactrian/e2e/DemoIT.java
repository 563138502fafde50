package io.bactrian.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

class DemoIT {
    @Test
    @EnabledIfSystemProperty(named = "slow", matches = "true")
    void theTourTellsEachStoryAndLeavesNothingBehind(@TempDir Path temporary) throws Exception {
        Path folder = Files.createDirectory(temporary.resolve("empty"));

        App.Result demo = new App(
                        folder, Map.of("JAVA_OPTS", "-Djava.io.tmpdir=" + folder, "KINGDEE_URL", "not this one"))
                .run("demo", "--tour");

        assertThat(demo.exit()).as(demo.toString()).isZero();
        assertThat(demo.out())
                .containsSubsequence(
                        "read 320 = 12 filtered + 0 unchanged + 307 delivered + 1 dead",
                        "WH137: 字段“名称”是必填项",
                        "read 1 = 0 filtered + 0 unchanged + 1 delivered + 0 dead",
                        "308 unchanged + 0 delivered",
                        "Kingdee got 0 calls from that run. It holds 308 warehouses: 308 audited, 0 doubled.",
                        "check --connect finds no fault",
                        "read 120 = 7 filtered + 0 unchanged + 113 delivered + 0 dead",
                        "orders: 113 the same, 0 missing, 0 different, 0 extra",
                        "FSaleOrderEntry.FAllAmount  55745.70  55745.70  0.00",
                        "the same, 0 missing, 0 different, 0 extra",
                        "113 orders. Returns: 0. Free lines: 1. From Pinduoduo: 1. Lines with a bin: 2.",
                        "Left in Kingdee: 0 to ship, 3 that may be returned, 20 to receive.",
                        "240 delivered + 0 dead",
                        "In the table: 0405 | ",
                        "12 delivered + 0 dead",
                        "| [{\"name\":",
                        "refreshes: 0, 1, 1.",
                        "Answered 200, 200, 200, 401. In the table: 007 | 东海贸易 | won");
        assertThat(demo.out().lines()).hasSizeLessThanOrEqualTo(64).allMatch(line -> line.length() <= 100);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void byDefaultItTellsOneStoryInTheMachinesLanguage(@TempDir Path folder) throws Exception {
        App.Result demo = new App(folder, Map.of("JAVA_OPTS", "-Duser.language=zh")).run("demo");

        assertThat(demo.exit()).isZero();
        assertThat(demo.out())
                .contains("已送达 307", "308 个仓库：已审核 308 个，重复 0 个", "--tour")
                .doesNotContain("run orders", "delivered");
        assertThat(demo.out().lines()).hasSizeLessThanOrEqualTo(24);
    }
}
