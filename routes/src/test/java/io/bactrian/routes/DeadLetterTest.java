package io.bactrian.routes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.ledger.RecordHistoryEvent;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.Warehouse;
import io.bactrian.sandbox.kingdee.KingdeeSimulator;
import io.bactrian.transforms.message.Message;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeadLetterTest extends WarehouseSync {
    private void parkB() {
        warehouses("A", "B", "C");
        kingdee.reject("BatchSave", "B", "名称不合规");
        assertThat(run()).isEqualTo("delivered 2, dead 1");
        kingdee.allow("B");
    }

    @Test
    void aRejectionCostsOneLetterAndItsReplaySendsOnlyThatRecord() {
        parkB();

        assertThat(letters()).singleElement().satisfies(letter -> {
            assertThat(letter.reason()).hasToString("名称不合规");
            assertThat(letter.source()).contains("\"warehouseName\":\"仓B\"");
            assertThat(letter.targetKey()).isEqualTo("B");
        });
        assertThat(watermark()).isPresent();
        assertThat(replay()).isEqualTo("delivered 1");
        assertThat(letters()).isEmpty();
        assertThat(stocks()).containsExactly("A 仓A C", "B 仓B C", "C 仓C C");
        assertThat(ledger.history().trace("B").get(0).events())
                .extracting(RecordHistoryEvent::kind)
                .containsExactly(RecordHistoryEvent.Kind.DEAD, RecordHistoryEvent.Kind.DELIVERED);
    }

    @Test
    void aReplayUsesTodaysSteps() {
        parkB();
        scenario = scenario.replace("${warehouseName}", "${warehouseName}!");

        replay();

        assertThat(stocks()).contains("B 仓B! C");
    }

    @Test
    void aLaterReadSupersedesTheLetter() {
        parkB();
        rename("B", "新");

        assertThat(run()).isEqualTo("delivered 1");
        assertThat(replay()).isEmpty();
        assertThat(stocks()).contains("B 新 C");
    }

    @Test
    void aLaterReadThatIsFilteredSupersedesIt() {
        parkB();
        jackyun.edit("B", Warehouse::asDisabled);

        assertThat(run()).isEqualTo("filtered 1");
        assertThat(letters()).isEmpty();
    }

    @Test
    void aLaterReadThatIsUnchangedSupersedesIt() {
        warehouses("A");
        run();
        rename("A", "长".repeat(81));
        assertThat(run()).isEqualTo("dead 1");
        rename("A", "仓A");

        assertThat(run()).isEqualTo("unchanged 1");
        assertThat(letters()).isEmpty();
    }

    @Test
    void aLaterReadSupersedesItEvenIfThatRunFails() {
        parkB();
        rename("B", "新");
        kingdee.on("ExecuteBillQuery", 0, 3, new Fault.DropRequest());
        assertThat(run()).startsWith("pending 1; failed");

        replay();

        assertThat(stocks()).contains("B 新 C");
    }

    @Test
    void runsReplayALetterFourTimesAtGrowingIntervals() {
        parkB();
        kingdee.reject("BatchSave", "B", "仍不合规");
        long id = letters().get(0).id();
        assertThat(replay()).isEqualTo("dead 1");

        for (int minutes : List.of(10, 60, 360, 1440)) {
            later(Duration.ofMinutes(minutes - 1));
            assertThat(run()).isEmpty();
            later(Duration.ofMinutes(1));
            assertThat(run()).isEqualTo("dead 1");
        }
        later(Duration.ofDays(30));

        assertThat(run()).isEmpty();
        assertThat(letters())
                .extracting(DeadLetter::id, DeadLetter::reason)
                .containsExactly(tuple(id, Message.text("仍不合规")));
    }

    @Test
    void aDiscardedRecordStaysAwayUntilItChanges() {
        parkB();
        try (LockedScenario writer = ledger.lock("stocks")) {
            writer.discard(letters().get(0), "", now());
        }

        assertThat(List.of(backfill(), backfill())).containsOnly("filtered 1, unchanged 2");
        rename("B", "新");
        assertThat(run()).isEqualTo("delivered 1");
    }

    @Test
    void manualReplayLeavesADueLetter() {
        scenario += "replay: manual";
        parkB();
        later(Duration.ofHours(1));

        assertThat(run()).isEmpty();
    }

    @Test
    void aRecordThatCannotBeMappedIsParkedWithItsLineAndItsTargetKey() {
        scenario = scenario.replace("${warehouseName}", "${warehouseName + 1}");
        jackyun.add("A", "1");
        jackyun.add("B", "二");

        assertThat(run()).isEqualTo("delivered 1, dead 1");
        assertThat(letters().get(0).reason())
                .asString()
                .startsWith("scenarios/stocks.yaml:15: FName: \"二\" is not a number");
        assertThat(letters().get(0).targetKey()).isEqualTo("B");
    }

    @Test
    void aChangedTargetKeyIsParkedUntilClaimed() {
        warehouses("A");
        run();
        jackyun.edit("A", warehouse -> warehouse.recoded("Z"));

        assertThat(run()).isEqualTo("dead 1");
        assertThat(letters().get(0).reason()).asString().contains("changed from A in I0111 to Z in I0111");
        assertThat(List.of(replay(RunOption.CLAIM_KEY), replay())).containsOnly("dead 1");

        kingdee.editByHand("BD_STOCK", kingdee.records("BD_STOCK").get(0).id(), "FNumber", "Z");
        assertThat(replay(RunOption.CLAIM_KEY)).isEqualTo("delivered 1");
        assertThat(stocks()).containsExactly("Z 仓A C");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 5})
    void twoSourceRecordsNeverShareATargetKey(int rowsBetween) {
        jackyun.add("A", "一");
        IntStream.range(0, rowsBetween).forEach(row -> warehouses("W" + row));
        jackyun.put(new Warehouse(Long.MAX_VALUE, "A", "二", false, false, now().minusSeconds(9)));

        assertThat(run()).isEqualTo("delivered " + (1 + rowsBetween) + ", dead 1");
        assertThat(letters().get(0).reason()).asString().contains("belongs to the source record");
        assertThat(stocks()).contains("A 一 C");
    }

    @Test
    void aRecordThatWasNeverAcceptedMayChangeItsKey() {
        parkB();
        jackyun.edit("B", warehouse -> warehouse.recoded("Z"));

        assertThat(run()).isEqualTo("delivered 1");
    }

    @Test
    void lettersFromAMisspeltSourceKeyReplayOnceItIsMendedAndTheNewestStands() {
        String mended = scenario;
        scenario = scenario.replace("  paging:", "  key: warehouseID\n  paging:");
        warehouses("A", "B");
        assertThat(run()).isEqualTo("dead 2");
        rename("A", "新");
        assertThat(run()).isEqualTo("dead 1");
        scenario = mended;

        assertThat(run(new RunRequest.Replay(Set.of(3L), Set.of()))).isEqualTo("delivered 1");
        assertThat(replay()).isEqualTo("unchanged 1, delivered 1");
        assertThat(stocks()).containsExactly("A 新 C", "B 仓B C");
        assertThat(letters()).isEmpty();
    }

    @Test
    void aFilteredRecordIsTracedByTheKeyThatItWouldHave() {
        warehouses("B");
        jackyun.edit("B", Warehouse::asDisabled);
        run();

        assertThat(ledger.history()
                        .trace("B")
                        .get(0)
                        .record()
                        .lastRead()
                        .orElseThrow()
                        .state())
                .isEqualTo(RecordStatus.FILTERED);
    }

    @Test
    void aRecordThatKingdeeRenumberedIsSentAgainOnlyByItsId() {
        warehouses("A");
        kingdee.on("BatchSave", 0, 1, new Fault.Body("""
                {"Result":{"ResponseStatus":{"IsSuccess":true,"SuccessEntitys":[{"Id":7,"Number":"CK001","DIndex":0}]}}}"""));
        assertThat(run()).isEqualTo("dead 1");
        rename("A", "新");
        later(Duration.ofDays(2));

        assertThat(run()).isEqualTo("dead 1");
        assertThat(replay()).isEmpty();
        assertThat(calls("BatchSave")).isEqualTo(1);
        assertThat(run(new RunRequest.Replay(Set.of(letters().get(0).id()), Set.of(RunOption.RELEASE_HELD))))
                .isEqualTo("delivered 1");
    }

    @Test
    void aLetterThatCannotBeStoredFailsTheRun() throws SQLException {
        warehouses("A");
        kingdee.reject("BatchSave", "A", "不合规");
        try (java.sql.Connection raw =
                        DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(".bactrian/ledger.db"));
                Statement statement = raw.createStatement()) {
            statement.execute(
                    "create trigger broken before insert on dead_letter begin select raise(fail, 'disk full'); end");
        }

        assertThat(run()).startsWith("pending 1; failed: the ledger").contains("disk full");
        assertThat(watermark()).isEmpty();
    }

    @Test
    void aSecretThatIsEchoedOrMappedIsNotStored() {
        scenario = scenario.replace("${warehouseName}", KingdeeSimulator.APP_SECRET + "x");
        warehouses("A");
        kingdee.reject("BatchSave", "A", "bad " + KingdeeSimulator.APP_SECRET);
        run();

        assertThat(letters().get(0).reason()).hasToString("bad ***");
        assertThat(ledger.history().trace("A").get(0).events().get(0).sent().orElseThrow())
                .contains("\"***x\"");
    }
}
