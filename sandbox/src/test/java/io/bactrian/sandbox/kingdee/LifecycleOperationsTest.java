package io.bactrian.sandbox.kingdee;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.wire.Json;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LifecycleOperationsTest extends KingdeeFixture {
    @ParameterizedTest
    @CsvSource({"Submit,Z,B", "Submit,A,B", "Submit,D,B", "Audit,B,C", "UnAudit,C,D", "CancelAssign,B,D"})
    void movesARecord(String operation, String from, String to) {
        assertSucceeded(call(operation, "{'Ids':'" + seed("A", from).id() + "'}"));
        assertThat(only().status()).isEqualTo(to);
    }

    @ParameterizedTest
    @CsvSource({
        "Submit,B,只有暂存、创建和重新审核的数据才允许提交",
        "Submit,C,只有暂存、创建和重新审核的数据才允许提交",
        "Audit,C,单据已经审核",
        "Audit,A,提交后",
        "UnAudit,A,审核后",
        "CancelAssign,C,审核中"
    })
    void refusesAMoveOutOfTurn(String operation, String from, String words) {
        seed("A", from);

        assertFailed(call(operation, "{'Numbers':['A']}"), 11, words);
        assertThat(only().status()).isEqualTo(from);
    }

    @Test
    void movesWhatItCanAndNamesTheRestByPosition() {
        JsonNode reply = call(
                "Submit",
                "{'Ids':'7," + seed("A", "A").id() + "," + seed("B", "C").id() + "'}");

        assertThat(indexes(reply, "Errors")).containsExactly("0", "2");
        assertThat(indexes(reply, "SuccessEntitys")).containsExactly("1");
    }

    @Test
    void wantsIdsAsText() {
        assertFailed(call("Submit", "{'Ids':[" + seed("A", "A").id() + "]}"), 8, "Ids");
        assertFailed(call("Submit", "{}"), 8, "Ids");
    }

    @Test
    void anOrganisationNarrowsANumber() {
        seed("A", "A");
        kingdee.seed(STOCK, "I0111", "A", "仓", "A");

        call("Submit", "{'Numbers':['A'],'UseOrgId':100111}");

        assertThat(kingdee.records(STOCK)).extracting(StoredRecord::status).containsExactly("A", "B");
    }

    @ParameterizedTest
    @CsvSource({"Z,0", "A,0", "D,0", "B,1", "C,1"})
    void deletesOnlyWhatIsNotSubmitted(String status, int left) {
        seed("A", status);

        call("Delete", "{'Numbers':['A']}");

        assertThat(numbers()).hasSize(left);
    }

    @Test
    void forbidsAndEnablesOnce() {
        seed("A", "C");

        assertSucceeded(operate("Forbid"));
        assertThat(only().fields()).containsEntry("FForbidStatus", "B");
        assertFailed(operate("Forbid"), 11, "已经禁用");
        assertSucceeded(operate("Enable"));
        assertFailed(operate("Frobnicate"), 12, "不支持");
    }

    @Test
    void allocatesAnAuditedRecordOnce() {
        JsonNode target =
                query("ORG_Organizations", "FOrgId", "FNumber='I0111'", "").at("/0/0");
        String data = "{'TOrgIds':'" + target + "','PkIds':'";
        long audited = seed("A", "C").id();

        assertFailed(call("Allocate", data + seed("B", "A").id() + "'}"), 11, "审核后");
        assertSucceeded(call("Allocate", data + audited + "'}"));
        assertFailed(call("Allocate", data + audited + "'}"), 11, "已经分配");
        assertThat(query(STOCK, "FStockId,FUseOrgId.FNumber", "FNumber='A'", ""))
                .isEqualTo(json("[[100001,'100'],[100003,'I0111']]"));
        assertFailed(call("ORG_Organizations", "Delete", "{'Ids':'1'}"), 12, "不支持");
    }

    private JsonNode operate(String opNumber) {
        return Json.parse(post(
                        "ExcuteOperation",
                        json("{'parameters':['BD_STOCK','" + opNumber + "',{'Numbers':['A']}]}")
                                .toString())
                .body());
    }

    @Test
    void aWorkflowCanAuditOnSubmit() {
        kingdee.auditOnSubmit();
        seed("A", "A");

        assertSucceeded(call("Submit", "{'Numbers':['A']}"));
        assertFailed(call("Audit", "{'Numbers':['A']}"), 11, "单据已经审核");
    }
}
