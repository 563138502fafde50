package io.bactrian.e2e.documents;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.e2e.App;
import io.bactrian.e2e.manual.ManualPages;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.xssf.streaming.SXSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Workbooks through the packaged app. */
class WorkbookIT extends ShopProject {
    private void workbook(int rows, IntFunction<List<String>> cells) throws IOException {
        Files.createDirectories(app.folder().resolve("data"));
        try (SXSSFWorkbook workbook = new SXSSFWorkbook(null, 100, false, true);
                OutputStream file = Files.newOutputStream(app.folder().resolve("data/物料.xlsx"))) {
            org.apache.poi.ss.usermodel.Sheet sheet = workbook.createSheet("期初");
            for (int number = 1; number <= rows + 3; number++) {
                List<String> texts = number == 1
                        ? List.of("物料清单")
                        : number == 2
                                ? List.of("编码", "名称", "规格")
                                : number == rows + 3 ? List.of("合计") : cells.apply(number);
                org.apache.poi.ss.usermodel.Row row = sheet.createRow(number - 1);
                IntStream.range(0, texts.size())
                        .forEach(column -> row.createCell(column).setCellValue(texts.get(column)));
            }
            workbook.write(file);
        }
    }

    private static List<String> material(int row) {
        return List.of("M" + row, "物料" + row, "规格" + row);
    }

    @Test
    void badRowsAreNamedAndOnlyTheyAreSentOnceMended() throws Exception {
        scenario(ManualPages.scenario("opening-materials"));
        workbook(5000, row -> switch (row) {
            case 10 -> List.of("M10", "", "无名");
            case 2500 -> List.of("", "无编码", "");
            case 5002 -> List.of("M5002", "名".repeat(81), "");
            default -> material(row);
        });

        assertThat(summary(app.run("run", "s", "--json"))).isEqualTo("exit 3, delivered 4997, dead 3");
        assertThat(reasons())
                .extracting(reason -> StringUtils.substringBefore(reason, ":"))
                .containsExactlyInAnyOrder(
                        "data/物料.xlsx, sheet 期初, row 10",
                        "data/物料.xlsx, sheet 期初, row 2500",
                        "data/物料.xlsx, sheet 期初, row 5002");
        command("dead", "replay", "s");
        assertThat(reasons()).allMatch(reason -> reason.startsWith("data/物料.xlsx, sheet 期初, row"));
        workbook(5000, WorkbookIT::material);
        assertThat(run()).isEqualTo("exit 0, unchanged 4997, delivered 3");
        assertThat(reasons()).isEmpty();
        assertThat(kingdee.records("BD_MATERIAL")).hasSize(5000);
    }

    @ParameterizedTest
    @ValueSource(strings = {"规各", "规格型号"})
    void aColumnThatTheFileLacksStopsTheRun(String name) throws Exception {
        scenario(ManualPages.scenario("opening-materials").replace("${规格}", "${" + name + "}"));
        workbook(3, WorkbookIT::material);

        App.Result result = command("run", "s");

        assertThat(result.exit()).isEqualTo(2);
        assertThat(result.err()).contains("never had " + name, "规格");
        assertThat(kingdee.records("BD_MATERIAL")).isEmpty();
    }

    @Test
    void aCorrectedCodeNamesTheRecordThatItLeavesBehind() throws Exception {
        scenario(ManualPages.scenario("opening-materials"));
        workbook(3, row -> row == 4 ? List.of("M4O", "物料", "") : material(row));
        run();
        workbook(3, WorkbookIT::material);

        App.Result result = command("run", "s");

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.out()).containsPattern("extra +M4O|M4O +extra");
    }

    @Test
    void aDeletedRowIsNamedOnceThoughNothingIsDelivered() throws Exception {
        scenario(ManualPages.scenario("opening-materials"));
        workbook(5, WorkbookIT::material);
        run();
        workbook(4, WorkbookIT::material);

        assertThat(command("run", "s").out()).contains("0 delivered", "extra");
        assertThat(command("run", "s").out()).doesNotContain("extra");
    }

    @Test
    void aLookUpReadsAWorkbook() throws Exception {
        workbook(3, WorkbookIT::material);
        api.answer("[{\"id\":\"M4\"}]");
        scenario("""
                source: { connection: api }
                steps:
                  - lookup: { file: data/物料.xlsx, match: { 编码: "${id}" }, fields: [名称], as: found }
                  - map: { id: "${id}", name: "${found.名称}" }
                target: { connection: db, table: t, key: id }""");

        assertThat(run()).isEqualTo("exit 0, delivered 1");
        assertThat(sqlite().rows("select * from t")).containsExactly("M4|物料4");
    }

    @Test
    @EnabledIfSystemProperty(named = "volume", matches = "true")
    void aLargeWorkbookNeedsLittleMemory() throws Exception {
        boolean large = Boolean.getBoolean("large");
        int rows = large ? 500_000 : 100_000;
        workbook(rows, WorkbookIT::material);
        scenario("source: { file: data/物料.xlsx, key: 编码 }\ntarget: { connection: db, table: t, key: 编码 }");

        assertThat(summary(new App(app.folder(), Map.of("JAVA_OPTS", large ? "-Xmx256m" : "-Xmx80m"))
                        .run("run", "s", "--json")))
                .isEqualTo("exit 0, delivered " + rows);
    }

    @Test
    void rowsWithNoKeyAreNotAddedAgainWhenAnEmptyColumnIs() throws Exception {
        scenario("source: { file: rows.csv }\ntarget: { connection: db, table: t, append: true }");
        app.write("rows.csv", "名称,数量\n茶,1\n茶,1\n");
        run();
        app.write("rows.csv", "数量,备注,名称\n1,,茶\n1,,茶\n");

        assertThat(run()).isEqualTo("exit 0, unchanged 2");
    }
}
