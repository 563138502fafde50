package io.bactrian.sandbox.kingdee;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.bactrian.sandbox.wire.Json;
import org.junit.jupiter.api.Test;

class SaveOperationsTest extends KingdeeFixture {
    @Test
    void savesAWarehouseAndFillsInTheRest() {
        JsonNode reply = call("Save", """
                {'IsVerifyBaseDataField':true,'NeedReturnFields':['FName'],'Model':{
                 'FCreateOrgId':{'FNumber':'I0111'},'FUseOrgId':{'FNumber':'I0111'},
                 'FNumber':'WH001','FName':'主仓库','FStockProperty':'1','FAllowMinusQty':true}}""");

        StoredRecord stored = only();
        assertThat(stored).isEqualTo(new StoredRecord(stored.id(), "WH001", "主仓库", "I0111", "A", stored.fields()));
        assertThat(stored.fields())
                .containsEntry("FCreateOrgId", "I0111")
                .containsEntry("FAllowMinusQty", "true")
                .containsEntry("FDefStockStatusId", "KCZT01_SYS");
        assertThat(reply.at("/Result/Id").asLong()).isEqualTo(stored.id());
        assertThat(reply.at("/Result/NeedReturnData")).isEqualTo(json("[{'FName':'主仓库'}]"));
    }

    @Test
    void takesPositionalParametersInAnyLetterCaseAndIgnoresUnknownKeys() {
        ObjectNode body = Json.object();
        body.putArray("parameters")
                .add("bd_supplier")
                .add(json("{'validateflag':'true','model':{'FSUPPLIERID':'0','fnumber':7,'FNAME':'商','FNew':1}}")
                        .toString());

        assertSucceeded(Json.parse(post("sAVE", body.toString()).body()));
        assertThat(kingdee.records("BD_Supplier"))
                .extracting(StoredRecord::number)
                .containsExactly("7");
        assertThat(kingdee.calls()).endsWith("Save");
    }

    @Test
    void refusesMalformedRequests() {
        assertThat(post("Save", "{").body()).startsWith("response_error:");
        assertThat(post("Frobnicate", "{}").statusCode()).isEqualTo(404);
        assertFailed(Json.parse(post("Save", "{\"data\":{}}").body()), 5, "");
        assertFailed(call("Save", "{'Model':" + models("A") + "}"), 8, "Model");
        assertFailed(call("BatchSave", "{'Model':{'FNumber':'A'}}"), 8, "Model");
    }

    @Test
    void neverUpsertsAndSeesNoDifferenceInCaseOrTrailingSpaces() {
        seed("wh1", "A");

        JsonNode reply = saveAll("WH1  ");

        assertFailed(reply, 11, "组织内编码唯一");
        assertThat(status(reply).at("/Errors/0/FieldName").asText()).isEqualTo("FNumber,FUseOrgId");
        assertSucceeded(call("Save", "{'Model':{'FUseOrgId':{'FNumber':'I0112'},'FNumber':'wh1','FName':'仓'}}"));

        kingdee.acceptDuplicateNumbers();
        assertSucceeded(saveAll("wh1"));
    }

    @Test
    void checksRequiredFieldsLengthsChoicesAndKeys() {
        assertFailed(call("Save", "{'Model':{'FNumber':'A','FName':' '}}"), 11, "是必填项");
        assertFailed(call("Save", "{'Model':{'FNumber':'A','FName':'" + "仓".repeat(81) + "'}}"), 11, "80");
        assertFailed(call("Save", "{'Model':{'FNumber':'A','FName':'仓','FStockProperty':'9'}}"), 11, "枚举值");
        assertFailed(call("Save", "{'Model':{'FStockId':5,'FNumber':'A','FName':'仓'}}"), 10, "不存在");
        assertFailed(saveAll("x".repeat(31)), 11, "30");
        assertThat(numbers()).isEmpty();
        assertSucceeded(saveAll("x".repeat(30)));
    }

    @Test
    void keepsTheGoodRecordsOfABatch() {
        JsonNode reply = saveAll("A", "A", "B");

        assertFailed(reply, 11, "组织内编码唯一");
        assertThat(indexes(reply, "Errors")).containsExactly("1");
        assertThat(indexes(reply, "SuccessEntitys")).containsExactly("0", "2");
        assertThat(numbers()).containsExactly("A", "B");
    }

    @Test
    void restartsTheIndexInEachSubBatch() {
        JsonNode split = call("BatchSave", "{'BatchCount':'2','Model':" + models("A", "B", "C", "D") + "}");
        JsonNode whole = call("BatchSave", "{'BatchCount':2,'Model':" + models("E", "F") + "}");

        assertThat(indexes(split, "SuccessEntitys")).containsExactly("0", "1", "0", "1");
        assertThat(indexes(whole, "SuccessEntitys")).containsExactly("0", "1");
    }

    @Test
    void anUpdateTouchesOnlyTheListedFields() {
        long id = seed("A", "A").id();
        kingdee.editByHand(STOCK, id, "ftel", "123");

        call("Save", "{'NeedUpDateFields':['fname'],'Model':{'FStockId':" + id + ",'FName':'新','FTel':'9'}}");

        assertThat(only().name()).isEqualTo("新");
        assertThat(only().fields()).containsEntry("FTel", "123");
    }

    @Test
    void anAuditedRecordIsEditableUnlessSwitchedOff() {
        String update = "{'Model':{'FStockId':" + seed("A", "C").id() + ",'FName':'新','FDocumentStatus':'A'}}";

        assertSucceeded(call("Save", update));
        assertThat(only().status()).isEqualTo("C");

        kingdee.refuseEditsOnceSubmitted("单据已提交或已审核，不允许修改");
        assertFailed(call("Save", update), 11, "不允许修改");
    }

    @Test
    void aBadReferenceIsBlankedUnlessVerified() {
        String model = "'Model':{'FNumber':'A','FName':'仓','FDefStockStatusId':{'FNumber':'NONE'}}";

        assertFailed(call("Save", "{'IsVerifyBaseDataField':'true'," + model + "}"), 11, "NONE");
        assertFailed(call("Save", "{'Model':{'FUseOrgId':'100','FNumber':'A','FName':'仓'}}"), 11, "是必填项");
        assertSucceeded(call("Save", "{" + model + "}"));
        assertThat(only().fields()).containsEntry("FDefStockStatusId", "");
    }

    @Test
    void aLateOrganisationClearsEarlierReferencesUnlessTheServerReorders() {
        String rest = "'FName':'仓','FDefStockStatusId':{'FNumber':'KCZT02_SYS'},'FUseOrgId':{'FNumber':'I0111'}}}";

        call("Save", "{'Model':{'FNumber':'A'," + rest);
        call("Save", "{'IsAutoAdjustField':true,'Model':{'FNumber':'B'," + rest);

        assertThat(kingdee.records(STOCK))
                .extracting(stored -> stored.fields().get("FDefStockStatusId"))
                .containsExactly("", "KCZT02_SYS");
    }
}
