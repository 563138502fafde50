package io.bactrian.e2e.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The consultant's work in the console. */
class EditorIT extends ConsoleProject {
    private static final String EDITOR = "/mapping?name=orders";
    private static final String CUSTOMER = "field:FCustId.FNumber";

    @Test
    void aSlipIsRefusedByNameAndASoundChangeRewritesOnlyItsLine() throws Exception {
        app.write(ORDERS, "\uFEFF" + scenarioFile().replace("\n", "\r\n"));
        serveWithRefusedOrder();
        String before = scenarioFile();
        ConsoleUser.Page editor = admin.open(EDITOR);
        Map<List<String>, String> slips = Map.of(
                List.of(CUSTOMER, "${shopcdoe}"),
                "FCustId.FNumber: no sample has the field shopcdoe; did you mean shopcode?",
                List.of(CUSTOMER, "$shopcode"),
                "For the field, write ${shopcode}",
                List.of(CUSTOMER, "$｛shopcode｝"),
                "full-width",
                List.of(CUSTOMER, ""),
                "FCustId.FNumber: the target requires this field",
                List.of("field:FDate", "${datte(x)}"),
                "did you mean date?",
                List.of("field:FDate", "${number(tradeNo)}"),
                "FDate: ",
                List.of("newName", "FNotte", "newValue", "x"),
                "FNotte: the target has no such field; did you mean FNote?",
                List.of("newName", "fdate", "newValue", "x"),
                "FDate has a line already",
                List.of("newName", "FCustId.FNumber"),
                "FCustId.FNumber has a line already",
                List.of("newValue", "x"),
                "Fill this in");
        for (Map.Entry<List<String>, String> slip : slips.entrySet()) {
            ConsoleUser.Page refused = editor.press("Save", slip.getKey().toArray(String[]::new));
            assertThat(refused.errors())
                    .as(slip.getValue())
                    .singleElement()
                    .asString()
                    .contains(slip.getValue());
            assertThat(refused.value(slip.getKey().get(0)))
                    .isEqualTo(slip.getKey().get(1));
        }
        assertThat(editor.press("Save", "field:FBillNo", "").notices())
                .contains("FBillNo is not a field of the mapped record");
        assertThat(scenarioFile()).isEqualTo(before);

        assertThat(editor.press("Save", CUSTOMER, "${shopcode}", "newName", "FNote", "newValue", "单号: ${tradeNo}")
                        .notices())
                .contains("Lines changed: 2");
        assertThat(scenarioFile())
                .isEqualTo(before.replace("${tradeNo}   #", "${shopcode}   #")
                        .replace("${goodsDetail}\r\n", "${goodsDetail}\r\n      FNote: \"单号: ${tradeNo}\"\r\n"));
        assertThat(admin.open("/activity").text()).contains("FCustId.FNumber: ${tradeNo} → ${shopcode}");
    }

    @Test
    void whatWasTypedIsSavedOnTopOfAFileThatWasEditedByHand() throws Exception {
        order(124, line(9, 1, "5.00"));
        assertThat(sync("orders")).isEqualTo("exit 3, dead 2");
        serve();
        ConsoleUser.Page editor = admin.open(EDITOR);
        assertThat(editor.texts("[name=sample] option")).containsExactlyInAnyOrder("JY123", "JY124");
        assertThat(editor.texts("main nav a")).containsExactly("Lines (goodsDetail)", "Head");
        assertThat(admin.search("JY124")
                        .follow("Edit the mapping")
                        .follow("Lines")
                        .text())
                .contains("does not get as far as this step", "G9")
                .doesNotContain("spelling");

        app.edit(ORDERS, "FExchangeRate: 1", "FExchangeRate: [2");
        ConsoleUser.Page broken = editor.press("Save", CUSTOMER, "${shopcode}");
        assertThat(broken.text()).contains("orders.yaml:", "Mend the file");
        app.edit(ORDERS, "FExchangeRate: [2", "FExchangeRate: 2");
        app.edit(ORDERS, "${tradeNo}   #", "S1   #");
        ConsoleUser.Page clash = broken.press("Save");
        assertThat(clash.errors()).singleElement().asString().contains("changed in the file meanwhile, to: S1");
        clash.press("Save");
        assertThat(scenarioFile()).contains("FExchangeRate: 2", "${shopcode}   #");
    }

    @Test
    void theMappingTableHasEveryStepAndTargetAndNamesTheSourcesFields() throws Exception {
        app.edit(
                "scenarios/hook.yaml",
                "target: { connection: db, table: t, key: id }",
                "target:\n  - { connection: db, table: t, key: id }\n  - { connection: db, table: u, key: no, steps: [ map: { no: '${id}' } ] }");
        serve();
        assertThat(admin.open("/mapping.csv?name=hook").body)
                .contains("hidden,${env.PLAIN},3,,set,db · t", "no,${id},7,id,map,db · u");
        ConsoleUser.Page editor = admin.open("/mapping?name=hook");
        app.edit("scenarios/hook.yaml", "target:\n", "target:\n  - { connection: db, table: other, key: id }\n");
        assertThat(editor.press("Save", "field:n", "1").notices())
                .as("another target is first now")
                .contains("no longer in the file");
        assertThat(admin.open("/scenario?name=shipments").text())
                .containsPattern("FRealQty \\S+ goodsDetail.sellCount ")
                .containsPattern("FCustomerID.FNumber \\S+ shopcode ");
        assertThat(admin.open("/scenario?name=orders").text())
                .contains("goodsDetail.FUnitID.FNumber ${material.FBaseUnitId.FNumber} goodsDetail.goodsNo");
    }

    @Test
    void aNewScenarioIsTestedPlannedCreatedAndPromoted() throws Exception {
        Files.copy(app.folder().resolve(".env"), app.folder().resolve(".env.prod"));
        serve("--env", "prod");
        assertThat(admin.open("/connections").html.select("form[action$=kingdee]"))
                .hasSize(1);
        assertThat(admin.post(
                                "/doctor?connection=kingdee",
                                Map.of("proof", admin.open("/").value("proof")))
                        .ended()
                        .text())
                .contains("holds", "not tried");
        ConsoleUser.Page form = admin.open("/new").follow("orders");
        String test = "Test the connections, and plan";
        assertThat(form.press(test, "with.org", "I0111", "with.from", "2026-01-01")
                        .errors())
                .singleElement()
                .asString()
                .contains("Choose another");
        ConsoleUser.Page slip = form.press(test, "scenario", "订单", "with.org", "I0111", "with.from", "soon");
        assertThat(slip.errors()).singleElement().asString().contains("from");
        ConsoleUser.Page trial = slip.press(
                        test, "with.from", FIRST_DAY.toLocalDate().toString())
                .ended();
        assertThat(trial.text()).contains("the source answers", "create 1, update 0");

        ConsoleUser.Page waiting = trial.press("Create it, paused");
        assertThat(waiting.text()).contains("+template: \"orders\"");
        app.edit("scenarios/订单.yaml", "template:", "# ours\ntemplate:");
        ConsoleUser.Page changed = waiting.press("Plan the promotion");
        assertThat(changed.notices()).contains("the files have changed");
        assertThat(changed.press("Make the plan").ended().text()).contains("create 1");
        ConsoleUser.Page planned = changed.press("Plan the promotion").ended();
        assertThat(planned.text()).contains("+# ours", "Plan of", "runs as before");
        ConsoleUser.Page promoted = planned.press("Promote");
        assertThat(promoted.notices()).contains("runs this copy from now on");
        assertThat(bills(ORDER)).isEmpty();
        promoted.press("Resume").press("Run now");
        await().atMost(Duration.ofSeconds(60))
                .untilAsserted(() -> assertThat(bills(ORDER)).containsExactly("JY123 C"));
        assertThat(command("--env", "prod", "promote", "--history", "订单").out()).contains("token");

        String before = scenarioFile();
        admin.open(EDITOR)
                .press("Save", CUSTOMER, "S1")
                .follow("Plan and promote")
                .press("Plan the promotion")
                .ended()
                .press("Promote");
        admin.open("/changes?name=orders")
                .press("Plan going back")
                .ended()
                .press("Go back to the copy before")
                .press("Undo the edits in the file");
        assertThat(scenarioFile()).isEqualTo(before);
    }
}
