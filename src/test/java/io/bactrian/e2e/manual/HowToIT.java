package io.bactrian.e2e.manual;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.poi.xssf.usermodel.XSSFRow;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each task's first example, typed as its Chinese page has it, against the demo's simulators. */
class HowToIT {
    private static final LocalDate TODAY = LocalDate.now(ZoneId.of("Asia/Shanghai"));
    private static final String FIRST_DAY = TODAY.minusDays(4).toString();
    private static App.Running demo;
    private static Path practiceValues;
    private App app;

    @BeforeAll
    static void startSimulators(@TempDir Path folder) throws IOException {
        demo = new App(folder).start("demo", "--serve", "--port", "0", "--hook-port", "0");
        await().atMost(Duration.ofMinutes(3))
                .until(() -> Files.readString(demo.err()).contains("Serving"));
        practiceValues =
                Path.of(StringUtils.substringBetween(Files.readString(demo.err()), "project of your own: ", "\n"));
    }

    @AfterAll
    static void stopSimulators() {
        demo.process().destroy();
        demo.process().onExit().join();
    }

    @BeforeEach
    void makeProject(@TempDir Path folder) throws IOException {
        app = new App(folder);
        type(ManualPages.blocks(page("guide"), "sh").get(0));
        app.write(".env", Files.readString(practiceValues));
    }

    private static Path page(String name) {
        return ManualPages.CHINESE.resolve(name + ".md");
    }

    /** @return each command's exit code, with what it printed */
    private String type(String commands) throws IOException {
        StringBuilder screen = new StringBuilder();
        for (String line : commands.lines().toList()) {
            String typed = line.replaceFirst("\\s+# .*", "")
                    .replace("2026-03-01", FIRST_DAY)
                    .replace("2026-04-01", TODAY.toString())
                    .replace("march.xlsx", app.folder().resolve("march.xlsx").toString());
            App.Result result =
                    app.runHere(StringUtils.substringAfter(typed, "bactrian ").split(" "));
            assertThat(result.exit()).as(typed + ": " + result.err()).isIn(0, 3);
            screen.append(result.out());
            try (Stream<Path> scenarios = Files.list(app.folder().resolve("scenarios"))) {
                for (Path file : scenarios.toList()) {
                    Files.writeString(
                            file, Files.readString(file).replaceFirst("(?m)^  from: [\\d-]+", "  from: " + FIRST_DAY));
                }
            }
        }
        return screen.toString();
    }

    /** Saves the files that stand before its first commands, and types those. */
    private String follow(String task) throws IOException {
        Path page = page("how-to/" + task);
        String commands = ManualPages.blocks(page, "sh").get(0);
        String before = StringUtils.substringBefore(Files.readString(page), commands);
        for (String sample : ManualPages.blocks(page, "yaml").stream()
                .filter(before::contains)
                .toList()) {
            String file = StringUtils.substringBetween(sample, "# ", "\n");
            if (file.equals("bactrian.yaml")) {
                app.edit(
                        file,
                        "connections:\n",
                        "connections:\n" + StringUtils.substringAfter(sample, "connections:\n"));
            } else {
                app.write(file, sample);
            }
        }
        return type(commands);
    }

    @Test
    void theFirstRunItsDeadLetterAndASecondOrganisation() throws IOException {
        assertThat(type(ManualPages.blocks(page("guide"), "sh").get(1)))
                .contains(StringUtils.substringBetween(Files.readString(page("guide")), "    读取", "\n"));
        assertThat(follow("it-failed")).contains("WH137", "名称");
        assertThat(app.runHere("dead", "replay", "WH137").err()).contains("WH137 是一条记录", "dead replay 1");
        assertThat(app.runHere("dead", "discard", "001").exit()).isEqualTo(2);
        assertThat(follow("second-customer")).contains("新增 308", "已送达 307");
    }

    @Test
    void goLive() throws IOException {
        app.write(".env.prod", Files.readString(practiceValues));
        assertThat(follow("go-live")).contains("缺失 0", "读取 320");
    }

    @Test
    void ordersTheirDeliveriesAResendAndTheStatement() throws IOException {
        assertThat(follow("orders")).contains("已送达 113", "JY123");
        assertThat(follow("linked-bills")).contains("已送达 113");

        assertThat(app.runHere("trace", "JY10").out()).contains("orders", "CKJY10");
        assertThat(follow("resend")).contains("已送达 1 ");
        assertThat(follow("month-end")).contains("JY124", "缺失 0");
        assertThat(app.folder().resolve("march.xlsx")).isNotEmptyFile();
    }

    @Test
    void excel() throws IOException {
        Files.createDirectories(app.folder().resolve("data"));
        try (XSSFWorkbook workbook = new XSSFWorkbook();
                OutputStream file = Files.newOutputStream(app.folder().resolve("data/物料.xlsx"))) {
            XSSFSheet sheet = workbook.createSheet();
            for (List<String> cells : List.of(List.of("编码", "名称", "规格"), List.of("0405", "螺丝", "M4"))) {
                XSSFRow row = sheet.createRow(sheet.getPhysicalNumberOfRows());
                cells.forEach(
                        cell -> row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
            }
            workbook.write(file);
        }
        assertThat(follow("excel")).contains("已送达 1 ");
    }

    @Test
    void linkedBillsFromASpreadsheet() throws IOException {
        Path page = page("how-to/linked-bills");
        app.write("data/入库.csv", ManualPages.blocks(page, "csv").get(0));
        app.write("scenarios/opening-receipts.yaml", ManualPages.scenario("opening-receipts"));
        assertThat(type(ManualPages.blocks(page, "sh").get(1))).contains("已送达 2 ");
    }

    @Test
    void aNewVendor() throws IOException {
        try (Api api = new Api()) {
            api.answer(call -> Api.Answer.json(Map.of(
                    "code",
                    0,
                    "data",
                    Map.of(
                            "total",
                            1,
                            "orders",
                            Api.Asked.fields(call.body()).get("biz").matches(".*\"page_no\":\"?1\\D.*")
                                    ? List.of(Map.of("order_no", "A1"))
                                    : List.of()))));
            app.write(
                    ".env",
                    Files.readString(practiceValues) + "ACME_URL=" + api.url()
                            + "\nACME_KEY=key\nACME_SECRET=not-a-real-secret\n");
            assertThat(follow("new-vendor")).contains("A1", "已送达 1 ");
        }
    }
}
