package io.bactrian.connectors.kingdee;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.sandbox.kingdee.StoredRecord;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class KingdeeTargetTest extends KingdeeFixture {
    @Test
    void aBatchIsFourCallsOnceTheFormIsKnown() {
        assertThat(kinds(write("A", "O'B", "0405"))).containsOnly("Accepted");

        assertThat(held()).containsExactly("I0111 A 仓库 C", "I0111 O'B 仓库 C", "I0111 0405 仓库 C");
        assertThat(kingdee.calls())
                .containsExactly(
                        "LoginBySign", "ExecuteBillQuery", "QueryBusinessInfo", "BatchSave", "Submit", "Audit");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Z", "A", "B", "C", "D"})
    void aRecordThatWasThereIsUpdatedAndAnotherOrganisationsIsLeft(String status) {
        kingdee.seed("BD_STOCK", "I0112", "A", "别家", "A");
        kingdee.seed("BD_STOCK", "I0111", "A", "旧名", status);

        assertThat(kinds(write("A", "B"))).containsOnly("Accepted");
        assertThat(held()).containsExactly("I0112 A 别家 A", "I0111 A 仓库 C", "I0111 B 仓库 C");
    }

    @ParameterizedTest
    @ValueSource(strings = {"B", "C"})
    void aServerThatRefusesEditsInApprovalHasTheRecordReopened(String status) {
        kingdee.refuseEditsOnceSubmitted("单据已提交或已审核，不允许修改");
        kingdee.seed("BD_STOCK", "I0111", "A", "旧名", status);

        assertThat(kinds(write("A"))).containsOnly("Accepted");
        assertThat(held()).containsExactly("I0111 A 仓库 C");
    }

    @Test
    void aRecordThatNamesOnlyItsCreatorLeavesAnotherOrganisationsAlone() {
        kingdee.seed("BD_STOCK", "I0112", "A", "别家", "A");
        List<Row> rows = stocks("A");
        rows.get(0).fields().remove("FUseOrgId");

        plan(target(APPLICATION, STOCKS), rows).write();

        assertThat(held()).contains("I0112 A 别家 A");
    }

    @Test
    void aWorkflowThatAuditsOnSubmitIsNoFailure() {
        kingdee.auditOnSubmit();

        assertThat(kinds(write("A"))).containsOnly("Accepted");
    }

    @ParameterizedTest
    @CsvSource({"BatchSave, false", "Submit, true", "Audit, true"})
    void aRejectionCostsOnlyItsOwnRecord(String operation, boolean saved) {
        kingdee.reject(operation, "B", "不合规");

        List<Outcome> outcomes = write("A", "B", "C");

        assertThat(kinds(outcomes)).containsExactly("Accepted", "Rejected", "Accepted");
        assertThat(outcomes.get(1))
                .isEqualTo(new Outcome.Rejected(Message.text((saved ? operation + ": " : "") + "不合规"), saved));
        assertThat(held()).contains("I0111 A 仓库 C", "I0111 C 仓库 C");
    }

    @Test
    void parallelSavingStillBlamesTheRightRecord() {
        kingdee.reject("BatchSave", "D", "不合规");
        Target target = target(APPLICATION, "{ form: BD_STOCK, key: FNumber, options: { BatchCount: 2 } }");

        assertThat(kinds(plan(target, stocks("A", "B", "C", "D")).write()))
                .containsExactly("Accepted", "Accepted", "Accepted", "Rejected");
        assertThat(held()).containsExactly("I0111 A 仓库 A", "I0111 B 仓库 A", "I0111 C 仓库 A");
    }

    @Test
    void aRecordThatFailsTheWholeCallIsSingledOut() {
        kingdee.throwOn("B");

        assertThat(kinds(write("A", "B", "C"))).containsExactly("Accepted", "Rejected", "Accepted");
    }

    @Test
    void anExceptionForEveryRecordIsAnOutage() {
        kingdee.on("BatchSave", 0, 9, KingdeeSimulator.refusal(4, "未将对象引用设置到对象的实例"));

        assertThatThrownBy(() -> write("A", "B")).isInstanceOf(TransientFailure.class);
    }

    @ParameterizedTest
    @CsvSource({"BatchSave, 0", "BatchSave, 13", "Submit, 0", "Audit, 13"})
    void aLockIsNotARejection(String operation, int code) {
        kingdee.lock(operation, "A", 1, code);

        assertThat(kinds(write("A", "B"))).containsExactly("Busy", "Accepted");
    }

    @Test
    void aLostReplyToASaveIsUnknownAndNothingFollowsIt() {
        kingdee.on("BatchSave", 0, 1, new Fault.DropReply());

        assertThat(kinds(write("A", "B"))).containsOnly("Unknown");
        assertThat(kingdee.calls()).endsWith("BatchSave").containsOnlyOnce("BatchSave");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Submit", "Audit"})
    void aLostReplyToAnApprovalIsLookedUp(String operation) {
        kingdee.on(operation, 0, 1, new Fault.DropReply());

        assertThat(kinds(write("A"))).containsOnly("Accepted");
        assertThat(held()).containsExactly("I0111 A 仓库 C");
    }

    @Test
    void aFailedLookUpIsNeverTakenForAbsence() {
        kingdee.on("ExecuteBillQuery", 0, 1, KingdeeSimulator.refusal(6, "超时"));

        assertThatThrownBy(() -> write("A")).isInstanceOf(TransientFailure.class);
        assertThat(held()).isEmpty();
    }

    @Test
    void aMatchThatIsNotCertainIsRefused() {
        kingdee.seed("BD_STOCK", "I0111", "a", "小写", "C");
        kingdee.seed("BD_STOCK", "I0111", "B", "一", "C");
        kingdee.seed("BD_STOCK", "I0111", "B", "二", "C");

        assertThat(write("A", "B"))
                .extracting(outcome -> ((Outcome.Rejected) outcome).reason())
                .satisfiesExactly(
                        reason -> assertThat(reason).asString().contains("only in letter case"),
                        reason -> assertThat(reason).asString().contains("2 records with this key"));
        assertThat(kingdee.calls()).doesNotContain("BatchSave");
    }

    @Test
    void aFormWithAnUnknownPrimaryKeyIsAskedForItOnce() {
        Target target = target(APPLICATION, "{ form: BD_Supplier, key: FNumber }");

        plan(target, stocks("A")).write();
        plan(target, stocks("A")).write();

        assertThat(kingdee.records("BD_Supplier")).hasSize(1);
        assertThat(kingdee.calls()).containsOnlyOnce("QueryBusinessInfo");
    }

    @Test
    void settingsThatDoNotSuitTheFormAreRefusedOnLoading() {
        assertThatThrownBy(() -> target(APPLICATION, "{ form: SAL_SaleOrder, key: FBillNo, withdraw: forbid }"))
                .hasMessageContaining("only master data can be forbidden");
        assertThatThrownBy(() -> target(APPLICATION, "{ form: BD_STOCK, key: FNumber, overwrite: audited }"))
                .hasMessageContaining("is for bills");
        assertThatThrownBy(() -> target(APPLICATION, "{ form: BD_STOCK, key: FNumber, allocate: [I0112] }"))
                .hasMessageContaining("needs 'audit: true'");
    }

    @Test
    void anyNumberIsFoundAgainAsItIs() {
        List<String> pieces = List.of("'", "''", "')", "\"", "\\", "%", ",", " or ", "--", "仓", "(", "=");
        Random dice = new Random(5);
        String[] numbers = IntStream.range(0, 200)
                .mapToObj(any ->
                        dice.ints(4, 0, pieces.size()).mapToObj(pieces::get).collect(Collectors.joining("", "K", "K")))
                .distinct()
                .toArray(String[]::new);
        kingdee.acceptDuplicateNumbers();

        write(numbers);

        assertThat(kinds(write(numbers))).containsOnly("Accepted");
        assertThat(kingdee.records("BD_STOCK")).extracting(StoredRecord::number).containsExactlyInAnyOrder(numbers);
    }
}
