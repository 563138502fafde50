package io.bactrian.sandbox.kingdee;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BillTest extends KingdeeFixture {
    private static final String ORDER = "SAL_SaleOrder";
    private static final String MATERIAL = "BD_MATERIAL";

    @BeforeEach
    void seedBaseData() {
        kingdee.seed("BD_Customer", "100", "C1", "客", "C");
        kingdee.seed(MATERIAL, "100", "M1", "料", "C");
    }

    @Test
    void readsBackARowForEachLine() {
        assertSucceeded(save("S1", line("M1", "1.50"), line("m1", "1234567890123.0000000001")));

        assertThat(query(
                        ORDER,
                        "FDate,FExchangeRate,FSaleOrderEntry_FEntryId,FMaterialId.FNumber,FQty",
                        "",
                        "FID,FQty desc"))
                .isEqualTo(
                        json(
                                "[['2026-01-02T00:00:00',1,500002,'M1',1234567890123.0000000001],['2026-01-02T00:00:00',1,500001,'M1',1.50]]"));
        assertThat(query(ORDER, "FBillNo", "(FID > 0 and FQty in (1.5)) and FModifyDate >= '2020-01-01'", ""))
                .isEqualTo(json("[['S1']]"));
        assertThat(query(ORDER, "FCustId.FNumber", "", "")).isEqualTo(json("[['C1']]"));
    }

    @Test
    void refersOnlyToUsableRecordsOfItsOrganisation() {
        kingdee.seed(MATERIAL, "100", "NEW", "料", "A");
        kingdee.seed(MATERIAL, "I0111", "FAR", "料", "C");
        kingdee.editByHand(
                MATERIAL, kingdee.seed(MATERIAL, "100", "OFF", "料", "C").id(), "FForbidStatus", "B");

        List.of("NEW", "FAR", "OFF", "NONE").forEach(number -> assertFailed(save("S1", line(number, "1")), 11, "是必填项"));
        assertFailed(save("S1"), 11, "至少");
        assertSucceeded(save("S1", line("M1", "1")));
        assertFailed(update("", "'FSaleOrgId':{'FNumber':'I0111'}"), 11, "是必填项");
    }

    @Test
    void keepsNumbersUniqueAndMakesUpMissingOnes() {
        save("S1", line("M1", "1"));
        assertFailed(save("s1", line("M1", "1")), 11, "违反字段唯一性要求");
        save("", line("M1", "1"));
        kingdee.acceptDuplicateNumbers();
        save("S1", line("M1", "1"));
        assertThat(kingdee.records(ORDER)).extracting(StoredRecord::number).containsExactly("S1", "XS000001", "S1");

        kingdee.deleteByHand(ORDER, "S1");
        assertThat(kingdee.records(ORDER)).hasSize(1);
    }

    @Test
    void deletesLinesThatAreNotSentUnlessToldNotTo() {
        save("S1", line("M1", "1"), line("M1", "2"));

        assertSucceeded(update("", "'FSaleOrderEntry':[]"));
        update("'IsDeleteEntry':false,", "'FSaleOrderEntry':[" + line("M1", "3") + ",{'FEntryID':500001,'FQty':4}]");
        assertThat(quantities()).containsExactly("4", "2", "3");
        JsonNode reply =
                update("'NeedReturnFields':['FSaleOrderEntry.FEntryID'],", "'FSaleOrderEntry':[{'FEntryID':500002}]");
        assertThat(reply.at("/Result/NeedReturnData/0/FSaleOrderEntry")).isEqualTo(json("[{'FEntryID':500002}]"));
        assertFailed(update("", "'FSaleOrderEntry':[{'FEntryID':500001}]"), 10, "不存在");
    }

    @Test
    void updatesLinesOnlyIfTheirEntryIsListed() {
        save("S1", line("M1", "1"));
        kingdee.editLineByHand(ORDER, "S1", 0, "FEntryNote", "手改");
        String lines = "'FSaleOrderEntry':[{'FEntryID':500001,'FQty':2,'FEntryNote':'x'}]";

        update("'NeedUpDateFields':['FQty'],", lines);
        assertThat(quantities()).containsExactly("1");
        update("'NeedUpDateFields':['FSaleOrderEntry','FQty'],", lines);
        assertThat(kingdee.lines(ORDER, "S1").get(0))
                .containsEntry("FQty", "2")
                .containsEntry("FEntryNote", "手改")
                .containsEntry("FEntryID", "500001");
    }

    @Test
    void refusesBadValuesAndKeysAtTheWrongLevel() {
        assertFailed(save("S1", line("M1", "'many'")), 11, "格式");
        assertFailed(save("S1", line("M1", "0.00000000001")), 11, "精度");
        assertFailed(call(ORDER, "Save", "{'Model':{'FDate':'soon'}}"), 11, "格式");
        assertFailed(call(MATERIAL, "Save", "{'Model':{'FErpClsID':'2'}}"), 9, "实体不存在此属性");
        assertSucceeded(
                call(MATERIAL, "Save", "{'Model':{'FNumber':'M2','FName':'料','SubHeadEntity':{'FErpClsID':'2'}}}"));
        assertThat(query(MATERIAL, "FErpClsID,FBaseUnitId.FNumber", "FNumber='M2'", ""))
                .isEqualTo(json("[['2','Pcs']]"));
    }

    @Test
    void savesADeliveryUnlessALateOrganisationClearsItsReferences() {
        seed("W1", "C");
        String model = """
                {'Model':{'FStockOrgId':{'FNumber':'100'},'FBillTypeID':{'FNumber':'XSCKD01_SYS'},
                 'FCustomerID':{'FNumber':'C1'},'SubHeadEntity':{'FExchangeRate':1},
                 'FEntity':[{'FMaterialID':{'FNumber':'M1'},'FStockID':{'FNumber':'W1'},'FRealQty':2,'FAllAmount':9}]""";

        assertFailed(call("SAL_OUTSTOCK", "Save", model + ",'FSaleOrgId':{'FNumber':'100'}}}"), 11, "是必填项");
        assertSucceeded(call("SAL_OUTSTOCK", "Save", model + "}}"));
        assertThat(query("SAL_OUTSTOCK", "FDate,FStockID.FNumber", "", "")).isEqualTo(json("[[null,'W1']]"));
    }

    private JsonNode save(String number, String... lines) {
        return call(ORDER, "Save", """
                {'Model':{'FBillNo':'%s','FBillTypeID':{'FNumber':'XSDD01_SYS'},'FSaleOrgId':{'FNumber':'100'},
                 'FCustId':{'FNumber':'C1'},'FDate':'2026-01-02 00:00:00','FSaleOrderFinance':{'FExchangeRate':1},
                 'FSaleOrderEntry':[%s]}}""".formatted(number, String.join(",", lines)));
    }

    private JsonNode update(String options, String fields) {
        return call(
                ORDER,
                "Save",
                "{" + options + "'Model':{'FID':"
                        + kingdee.records(ORDER).get(0).id() + "," + fields + "}}");
    }

    private List<String> quantities() {
        return kingdee.lines(ORDER, "S1").stream().map(line -> line.get("FQty")).toList();
    }

    private static String line(String material, String quantity) {
        return "{'FMaterialId':{'FNumber':'" + material + "'},'FUnitID':{'FNumber':'Pcs'},'FTaxPrice':5,'FQty':"
                + quantity + "}";
    }
}
