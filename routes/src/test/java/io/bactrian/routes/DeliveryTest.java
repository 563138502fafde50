package io.bactrian.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.bactrian.ledger.LockedScenario;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.Warehouse;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeliveryTest extends WarehouseSync {
    @BeforeEach
    void letDuplicatesShow() {
        kingdee.acceptDuplicateNumbers();
    }

    @Test
    void batchesFillAcrossPages() {
        warehouses("A", "B", "C", "D", "E", "F");

        assertThat(run()).isEqualTo("delivered 6");
        assertThat(kingdee.calls()).hasSize(2 + 2 * 4);
    }

    @Test
    void onlyWhatWouldBeSentDifferentlyIsSentAgain() {
        warehouses("A", "B");
        run();
        rename("A", "新");
        jackyun.edit("B", warehouse -> warehouse);

        assertThat(run()).isEqualTo("unchanged 1, delivered 1");
        assertThat(run(RunRequest.Relocation.REFUSE, RunOption.RESEND)).isEqualTo("delivered 2");
        assertThat(stocks()).containsExactly("A 新 C", "B 仓B C");
    }

    @Test
    void aRecordThatChangesDuringTheRunIsCountedOnceAndTheLaterStands() {
        warehouses("A", "B", "C", "D");
        jackyun.onPage(
                2,
                1,
                new Fault.After(() -> jackyun.put(jackyun.warehouses().get(0).renamed("新"))));

        assertThat(run()).isEqualTo("delivered 4");
        assertThat(stocks()).contains("A 新 C").hasSize(4);
    }

    @ParameterizedTest
    @ValueSource(strings = {"ExecuteBillQuery", "BatchSave", "Submit", "Audit"})
    void aLostReplyMakesNoSecondCopy(String operation) {
        warehouses("A", "B");
        kingdee.on(operation, 0, 1, new Fault.DropReply());

        assertThat(run()).isEqualTo("delivered 2");
        assertThat(stocks()).containsExactly("A 仓A C", "B 仓B C");
    }

    @ParameterizedTest
    @ValueSource(strings = {"LoginBySign", "BatchSave", "Submit", "Audit"})
    void aLostRequestIsMadeAgain(String operation) {
        warehouses("A");
        kingdee.on(operation, 0, 1, new Fault.DropRequest());

        assertThat(run()).isEqualTo("delivered 1");
        assertThat(stocks()).containsExactly("A 仓A C");
    }

    @Test
    void aWriteThatLandsAfterItsTimeOutIsWaitedFor() {
        settings = settings.replace("settle: 50ms", "settle: 2s, timeout: 500ms");
        warehouses("A");
        kingdee.on("BatchSave", 0, 1, new Fault.LandLate(Duration.ofMillis(1200)));

        assertThat(run()).isEqualTo("delivered 1");
        assertThat(stocks()).containsExactly("A 仓A C");
        assertThat(notices).anyMatch(notice -> notice.contains("may still land"));
    }

    @Test
    void anUpdateThatLandsLateDoesNotOverwriteANewerOne() {
        settings = settings.replace("settle: 50ms", "settle: 3s, timeout: 500ms");
        warehouses("A");
        run();
        rename("A", "二");
        kingdee.on("BatchSave", 0, 1, new Fault.LandLate(Duration.ofSeconds(2)));
        run();
        rename("A", "三");

        assertThat(run()).isEqualTo("delivered 1");
        assertThat(notices).anyMatch(notice -> notice.contains("may still land"));
        assertThat(stocks()).containsExactly("A 三 C");
    }

    @Test
    void aChangeThatWasUndoneAfterALostReplyIsStillSent() {
        settings = settings.replace("attempts: 3", "attempts: 1");
        warehouses("A");
        run();
        rename("A", "误");
        kingdee.on("BatchSave", 0, 1, new Fault.DropReply());
        assertThat(run()).startsWith("pending 1; failed");
        rename("A", "仓A");

        assertThat(run()).isEqualTo("delivered 1");
        assertThat(stocks()).containsExactly("A 仓A C");
    }

    @Test
    void anOutageIsNobodysDeadLetterAndRetriesDoNotMultiply() {
        warehouses("A", "B", "C", "D", "E", "F", "G");
        kingdee.on("BatchSave", 1, ALWAYS, new Fault.HttpStatus(500, Map.of()));

        assertThat(run()).isEqualTo("delivered 3, pending 3; failed: kingdee: HTTP 500");
        assertThat(calls("BatchSave")).isEqualTo(1 + 3);
        assertThat(letters()).isEmpty();
        assertThat(watermark()).isEmpty();

        kingdee.clearFaults();
        assertThat(run()).isEqualTo("unchanged 3, delivered 4");
        assertThat(stocks()).hasSize(7);
    }

    @Test
    void aRefusedLoginIsTriedOnce() {
        settings = settings.replace(KingdeeSimulator.APP_SECRET, "hunter2");
        warehouses("A");

        assertThat(run()).contains("the login was refused").doesNotContain("hunter2");
        assertThat(kingdee.calls()).containsExactly("LoginBySign");
    }

    @ParameterizedTest
    @ValueSource(strings = {"BatchSave", "Submit", "Audit"})
    void aLockIsRetried(String operation) {
        warehouses("A", "B");
        kingdee.lock(operation, "A", 2, 13);

        assertThat(run()).isEqualTo("delivered 2");
        assertThat(stocks()).containsExactly("A 仓A C", "B 仓B C");
    }

    @Test
    void aLockThatLastsParksOnlyItsRecord() {
        warehouses("A", "B");
        kingdee.lock("BatchSave", "A", ALWAYS, 13);

        assertThat(run()).isEqualTo("delivered 1, dead 1");
    }

    @Test
    void aWithdrawnRecordIsReportedOnce() {
        warehouses("A");
        run();
        jackyun.edit("A", Warehouse::asDisabled);

        assertThat(report(RunRequest.Pull.ORDINARY).someWithdrawn()).containsExactly("A");
        assertThat(run()).isEqualTo("filtered 1");
    }

    @Test
    void anOlderVersionNeverReplacesANewer() {
        scenario = scenario.replace("  paging:", "  version: warehouseName\n  paging:");
        jackyun.add("A", "10");
        run();
        rename("A", "9");

        assertThat(run()).isEqualTo("unchanged 1");
        assertThat(stocks()).containsExactly("A 10 C");
    }

    @Test
    void aFieldThatNoRecordHadIsNamed() {
        scenario = scenario.replace("FName: ${warehouseName}", "FName: ${warehouseName}${warehouseNmae}");
        warehouses("A");

        assertThat(report(RunRequest.Pull.ORDINARY).fieldsNeverFound()).containsExactly("warehouseNmae");
    }

    @ParameterizedTest
    @CsvSource({"FRESH, 2", "MOVED, 1"})
    void anotherTargetStopsTheRunUntilAPersonChooses(RunRequest.Relocation choice, int delivered) {
        warehouses("A");
        run();
        jackyun.edit(jackyun.add("B", "仓B").code(), warehouse -> warehouse);
        try (KingdeeSimulator other = KingdeeSimulator.start()) {
            settings = settings.replace(kingdee.url(), other.url());

            assertThatThrownBy(this::run)
                    .isInstanceOf(ConfigException.class)
                    .hasMessageStartingWith("scenarios/stocks.yaml:16: ")
                    .hasMessageContainingAll("--fresh", "--moved");
            assertThat(run(choice)).isEqualTo("delivered " + delivered);
            assertThat(run()).isEqualTo("unchanged 1");
        }
    }

    @Test
    void aSecondWriterIsTurnedAway() {
        try (LockedScenario first = ledger.lock("stocks")) {
            assertThatThrownBy(this::run).hasMessageContaining("already running");
            assertThat(first.state()).isEmpty();
        }
    }
}
