package io.bactrian.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.sandbox.Fault;
import io.bactrian.sandbox.jackyun.JackyunSimulator;
import io.bactrian.sandbox.jackyun.Warehouse;
import io.bactrian.sandbox.kingdee.StoredRecord;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever goes wrong, Kingdee ends with one audited, up-to-date copy of every good warehouse. */
class WarehouseFaultsIT extends WarehouseProject {
    @Test
    void aThousandWarehousesCostFourCallsABatchAndARenameOneMoreBatch() throws Exception {
        warehouses(1000);

        assertThat(sync(0).counts()).containsExactly(1000, 0, 0, 1000, 0);
        assertThat(kingdee.calls()).hasSize(2 + 4 * 1000 / 20);

        jackyun.edit("W7", warehouse -> warehouse.renamed("改名仓"));
        assertThat(sync(0).counts()).containsExactly(1, 0, 0, 1, 0);
        assertOneAuditedCopyOfEach();
    }

    @Test
    void warehousesThatWereThereBeforeAndACodeWithAnApostrophe() throws Exception {
        warehouses(3);
        jackyun.add("O'Neil", "撇号仓");
        kingdee.seed(FORM, "I0111", "W1", "旧名", "C");
        kingdee.seed(FORM, "I0111", "O'Neil", "旧名", "A");
        StoredRecord foreign = kingdee.seed(FORM, "I0112", "W2", "别家的仓", "A");

        sync(0);

        assertOneAuditedCopyOfEach();
        assertThat(kingdee.records(FORM)).contains(foreign);
    }

    @Test
    void aLostSessionAndALockConflict() throws Exception {
        warehouses(45);
        kingdee.on("Submit", 1, 1, new Fault.Before(kingdee::expireSessions));
        kingdee.lock("BatchSave", "W5", 2, 13);
        kingdee.lock("Audit", "W44", 1, 0);

        sync(0);

        assertOneAuditedCopyOfEach();
    }

    @ParameterizedTest
    @ValueSource(strings = {"BatchSave", "Submit", "Audit"})
    void aLostReply(String operation) throws Exception {
        warehouses(45);
        kingdee.on(operation, 1, 1, new Fault.DropReply());

        sync(0);

        assertOneAuditedCopyOfEach();
    }

    @Test
    void aWriteThatLandsAfterItsTimeOut() throws Exception {
        app.edit("bactrian.yaml", "settle: 1s", "settle: 3s, timeout: 1s");
        warehouses(5);
        kingdee.on("BatchSave", 0, 1, new Fault.LandLate(Duration.ofMillis(2500)));

        assertThat(sync(0).err()).contains("may still land");
        assertOneAuditedCopyOfEach();
    }

    @Test
    void jackyunFailingOnItsSecondPage() throws Exception {
        warehouses(120);
        jackyun.onPage(1, Integer.MAX_VALUE, JackyunSimulator.unknownError());

        JsonNode failed = sync(1).json();
        assertThat(List.of(
                        failed.path("status").asText(), failed.path("pending").asText()))
                .containsExactly("failed", "10");

        jackyun.clearFaults();
        assertThat(sync(0).counts()).containsExactly(120, 0, 40, 80, 0);
        assertOneAuditedCopyOfEach();
    }

    @Test
    void aRowThatVanishesWhilePagesAreRead() throws Exception {
        warehouses(120);
        Warehouse vanishing = jackyun.warehouses().get(0);
        jackyun.onPage(0, 1, new Fault.After(() -> jackyun.remove(vanishing.code())));

        sync(0);

        jackyun.put(vanishing);
        assertOneAuditedCopyOfEach();
    }

    @ParameterizedTest
    @CsvSource({"BatchSave, before", "BatchSave, after", "Submit, after"})
    void aKillInTheMiddleOfARun(String operation, String moment) throws Exception {
        warehouses(70);
        CompletableFuture<Process> process = new CompletableFuture<>();
        Runnable kill = () -> process.join().destroyForcibly().onExit().join();
        kingdee.on(operation, 1, 1, moment.equals("before") ? new Fault.Before(kill) : new Fault.After(kill));
        App.Running killed = app.start("run", "仓库");
        process.complete(killed.process());
        assertThat(killed.await().exit()).isEqualTo(128 + 9);

        assertThat(sync(0).counts()).containsExactly(70, 0, 20, 50, 0);
        assertOneAuditedCopyOfEach();
        assertThat(app.run("runs", "--json").json().findValuesAsText("status")).containsExactly("done", "interrupted");
    }

    @Test
    void aSecondProcessIsTurnedAwayWhileTheFirstRuns() throws Exception {
        warehouses(5);
        CompletableFuture<Boolean> writing = new CompletableFuture<>();
        CompletableFuture<Boolean> mayGoOn = new CompletableFuture<>();
        kingdee.on("BatchSave", 0, 1, new Fault.Before(() -> {
            writing.complete(true);
            mayGoOn.join();
        }));
        App.Running first = app.start("run", "仓库");
        try {
            writing.get(1, TimeUnit.MINUTES);
            assertThat(sync(1).err()).contains("already running");
            assertThat(app.run("status").out()).contains("running");
        } finally {
            mayGoOn.complete(true);
        }

        assertThat(first.await().exit()).isZero();
        assertOneAuditedCopyOfEach();
    }
}
