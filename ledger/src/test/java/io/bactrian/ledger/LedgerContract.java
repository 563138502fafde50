package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import io.bactrian.transforms.message.Language;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a ledger promises, wherever it is kept. */
abstract class LedgerContract {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");
    private static final ScenarioIdentity BINDING = new ScenarioIdentity("source", "target", "steps");

    Path folder;
    Ledger ledger;

    private LockedScenario writer;

    abstract LedgerStore store();

    /** Puts the ledger in this file, in its own format, in place of the one that is open. */
    abstract void install(Path file, int format) throws IOException;

    void release() {
        if (writer != null) {
            writer.close();
        }
        writer = null;
    }

    @BeforeEach
    void open(@TempDir Path temporary) {
        folder = temporary.resolve("a b?c#d%20");
        ledger = Ledger.open(store());
    }

    @AfterEach
    void close() {
        release();
        ledger.close();
    }

    RunStore start(LockedScenario.Forget forget) {
        release();
        writer = ledger.lock("s");
        return writer.start(RunSummary.Kind.RUN, BINDING, forget, NOON);
    }

    static TrackedRecord read(RunStore log, String key, RecordStatus state, TargetState targetState) {
        TrackedRecord record = log.load(0, List.of(key)).get(key);
        record.apply(new RecordTransition.Read(log.id(), log.id(), "digest", Optional.empty(), MappingDigests.NOTHING));
        record.apply(new RecordTransition.Settled(state));
        record.apply(new RecordTransition.CallEnded(record.state().with(targetState)));
        LedgerChanges changes = new LedgerChanges();
        changes.save(record);
        log.commit(changes);
        return record;
    }

    void execute(String sql) {
        ledger.database().write(handle -> handle.execute(sql));
    }

    @Test
    void whatWasCommittedIsThereAfterReopening() {
        TargetState doubted = TargetState.NONE.inDoubt("sent", NOON);
        read(start(LockedScenario.Forget.NOTHING), "O'B\"仓", RecordStatus.DELIVERED, doubted);
        close();
        ledger = Ledger.open(store());

        assertThat(ledger.history().trace("O'B\"仓").get(0).record().targetState())
                .isEqualTo(doubted);
        assertThat(ledger.history().runs(Optional.empty(), 9))
                .extracting(RunSummary::status, run -> run.counts().delivered())
                .containsExactly(tuple(RunSummary.Status.INTERRUPTED, 1L));
    }

    @Test
    void aRecordCountsOnceInARun() {
        RunStore log = start(LockedScenario.Forget.NOTHING);
        read(log, "A", RecordStatus.PENDING, TargetState.NONE);
        read(log, "A", RecordStatus.DELIVERED, TargetState.NONE);

        assertThat(log.finish(RunSummary.Status.DONE, Optional.empty(), Map.of(), NOON)
                        .counts())
                .isEqualTo(new RunCounts(0, 0, 1, 0, 0, 0));
    }

    @Test
    void aWriterThatLostItsLockCommitsNothing() {
        RunStore stale = start(LockedScenario.Forget.NOTHING);
        start(LockedScenario.Forget.NOTHING);

        assertThatThrownBy(() -> read(stale, "A", RecordStatus.DELIVERED, TargetState.NONE))
                .hasMessageMatching(".*(taken over|lost its lock).*");
        assertThatThrownBy(() -> stale.advanceWatermark(NOON)).hasMessageMatching(".*(taken over|lost its lock).*");
        assertThat(ledger.history().trace("A")).isEmpty();
    }

    @Test
    void theWatermarkNeitherGoesBackNorPassesAPendingRecord() {
        RunStore log = start(LockedScenario.Forget.NOTHING);
        log.advanceWatermark(NOON);
        log.advanceWatermark(NOON.minusSeconds(1));
        read(log, "A", RecordStatus.PENDING, TargetState.NONE);

        assertThatThrownBy(() -> log.advanceWatermark(NOON.plusSeconds(1))).hasMessageContaining("pending");
        assertThat(ledger.history().state("s").orElseThrow().watermark()).contains(NOON);
    }

    @Test
    void startingOverKeepsAWriteThatMayStillLand() {
        RunStore log = start(LockedScenario.Forget.NOTHING);
        read(log, "sent", RecordStatus.DELIVERED, TargetState.NONE.accepted("digest"));
        read(log, "doubted", RecordStatus.PENDING, TargetState.NONE.inDoubt("digest", NOON.plusSeconds(1)));

        Map<String, TrackedRecord> records =
                start(LockedScenario.Forget.EVERYTHING).load(0, List.of("sent", "doubted"));

        assertThat(records.get("sent").targetState()).isEqualTo(TargetState.NONE);
        assertThat(records.get("doubted").targetState().doubt()).isPresent();
    }

    @Test
    void aRateIsASlidingWindow() {
        List<RateLimitStore.Rate> rates = List.of(
                new RateLimitStore.Rate(2, Duration.ofSeconds(10)), new RateLimitStore.Rate(3, Duration.ofMinutes(1)));

        assertThat(Stream.of(0, 4, 5, 10, 30)
                        .map(second -> ledger.calls()
                                .admit("erp", rates, NOON.plusSeconds(second))
                                .toSeconds()))
                .containsExactly(0L, 0L, 5L, 0L, 30L);
    }

    @Test
    void theCurrentFormatIsTheLastMigration() {
        assertThat(ledger.database()
                        .<Integer>read(handle -> handle.select(
                                        "select count(version) - count(case when version = '0' then 1 end) from flyway_schema_history")
                                .mapTo(Integer.class)
                                .one()))
                .isEqualTo(Migrations.CURRENT);
    }

    @Test
    void aLedgerFromANewerVersionIsRefused() {
        execute("update flyway_schema_history set version = '999' where version = '1'");

        assertThatThrownBy(() -> Ledger.open(store()))
                .isInstanceOf(LedgerException.class)
                .hasMessageContaining("from a newer Bactrian");
    }

    @Test
    void aScenarioHasOneWriterAcrossProcesses() {
        start(LockedScenario.Forget.NOTHING);
        try (Ledger other = Ledger.open(store())) {
            assertThatThrownBy(() -> other.lock("s", Duration.ZERO)).isInstanceOf(ScenarioBusyException.class);
            assertThatThrownBy(() -> ledger.lock("s", Duration.ZERO)).isInstanceOf(ScenarioBusyException.class);
            assertThat(other.history().lastRun("s").orElseThrow().status()).isEqualTo(RunSummary.Status.RUNNING);
            release();
            assertThat(other.history().lastRun("s").orElseThrow().status()).isEqualTo(RunSummary.Status.INTERRUPTED);
        }
    }

    @Test
    void callsFromTwoProcessesAreEachKeptOnceAndCounted() {
        try (Ledger other = Ledger.open(store())) {
            Stream.of(ledger, other)
                    .map(node -> CompletableFuture.runAsync(
                            () -> IntStream.range(0, 60)
                                    .forEach(call -> node.inbox()
                                            .add(List.of(new Inbox.NewEntry("s", "id" + call, "[]", 50)), NOON)),
                            task -> new Thread(task).start()))
                    .toList()
                    .forEach(CompletableFuture::join);
        }
        List<Inbox.Entry> waiting = ledger.inbox().oldest("s", Long.MAX_VALUE);
        assertThat(waiting)
                .extracting(Inbox.Entry::deliveryId)
                .containsExactlyElementsOf(
                        IntStream.range(0, 50).mapToObj(call -> "id" + call).toList());
        ledger.inbox()
                .done(start(LockedScenario.Forget.NOTHING), "s", waiting.subList(0, 10), Map.of(), Inbox.Progress.NONE);
        assertThat(ledger.inbox().backlog("s")).isEqualTo(40);
    }

    /** Every release must pass this for the file of each earlier format. */
    @ParameterizedTest
    @ValueSource(strings = {"format-1.db", "format-2.db"})
    void aLedgerOfEachReleasedFormatOpensWhole(String fixture) throws IOException {
        close();
        Backups.restore(fixture(fixture), Backups.Age.CURRENT, List.of(), this::store, folder);

        expectFixture();
    }

    @Test
    void anUpgradeGoesOnAfterItWasCutOff() throws IOException {
        install(fixture("format-2.db"), 2);
        // The last statements of the last migration fail.
        try (LedgerStore old = store()) {
            Jdbi.create(old.connections()).useHandle(handle -> handle.execute("create table sample (id integer)"));
        }
        assertThatThrownBy(() -> Ledger.open(store())).isInstanceOf(LedgerException.class);
        try (LedgerStore old = store()) {
            Jdbi.create(old.connections()).useHandle(handle -> handle.execute("drop table sample"));
        }

        expectFixture();
    }

    @Test
    void anUpgradeFirstTakesABackupInTheOldFormat() throws IOException {
        install(fixture("format-2.db"), 2);

        expectFixture();

        Path copy = folder.resolve("ledger-format-2.backup");
        assertThat(Jdbi.create("jdbc:sqlite:" + copy)
                        .<String, RuntimeException>withHandle(
                                handle -> handle.select("select max(version) from flyway_schema_history")
                                        .mapTo(String.class)
                                        .one()))
                .isEqualTo("2");
        close();
        Backups.restore(
                copy,
                Backups.Age.STALE,
                List.of(),
                () -> new SqliteLedgerStore(folder.resolve("other")),
                folder.resolve("other"));
        try (Ledger restored = Ledger.open(folder.resolve("other"))) {
            assertThat(restored.deadLetters().open(Optional.of("orders"), 0, 9)).hasSize(1);
        }
        ledger = Ledger.open(store());
    }

    private Path fixture(String name) throws IOException {
        Path file = folder.resolveSibling(name);
        try (InputStream bytes = LedgerContract.class.getResourceAsStream(name)) {
            Files.copy(bytes, file);
        }
        return file;
    }

    private void expectFixture() {
        ledger = Ledger.open(store());
        assertThat(ledger.history().state("orders").orElseThrow().watermark())
                .contains(Instant.parse("2026-03-02T16:00:00Z"));
        assertThat(ledger.history().trace("0405"))
                .extracting(
                        RecordTrace::scenario,
                        trace -> trace.record().lastRead().orElseThrow().state())
                .contains(tuple("orders", RecordStatus.DELIVERED), tuple("totals/parts", RecordStatus.DELIVERED));
        assertThat(ledger.deadLetters().open(Optional.of("orders"), 0, 9))
                .singleElement()
                .satisfies(letter -> assertThat(letter.source()).contains("两件"))
                .satisfies(letter ->
                        assertThat(letter.reason().in(Language.CHINESE)).endsWith("qty: \"两件\" is not a number"));
        assertThat(ledger.inbox().oldest("hook", Long.MAX_VALUE))
                .extracting(Inbox.Entry::records)
                .containsExactly("[{\"id\":228930314431312345}]");
        assertThat(ledger.ticks().isPaused("hook")).isTrue();
        assertThat(ledger.history().trace("0405").stream()
                        .filter(trace -> trace.scenario().equals("orders")))
                .singleElement()
                .satisfies(trace -> assertThat(trace.record().mappedWith())
                        .isEqualTo(MappingDigests.of(
                                ledger.history()
                                        .state("orders")
                                        .orElseThrow()
                                        .identity()
                                        .stepsDigest(),
                                trace.record().lastRead().orElseThrow().sourceDigest())));
        assertThat(start(LockedScenario.Forget.NOTHING).id()).isGreaterThan(2);
    }

    @Test
    void aBackupHasEveryTableButTheWorkingSpace() {
        Path file = folder.resolveSibling("backup.db");
        read(start(LockedScenario.Forget.NOTHING), "A", RecordStatus.DELIVERED, TargetState.NONE.accepted("digest"));

        Backups.save(ledger, file);

        Jdbi.create("jdbc:sqlite:" + file).useHandle(handle -> {
            assertThat(handle.select("select digest from record where in_target")
                            .mapTo(String.class)
                            .list())
                    .containsExactly("digest");
            assertThat(handle.select(
                                    "select name from sqlite_master where type = 'table' and name not in ('occurrence', 'staged', 'sqlite_sequence', 'flyway_schema_history')")
                            .mapTo(String.class)
                            .list())
                    .containsExactlyInAnyOrderElementsOf(LedgerCopier.LASTING);
        });
    }
}
