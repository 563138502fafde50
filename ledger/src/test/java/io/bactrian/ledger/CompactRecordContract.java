package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compact records are read back as any others are, wherever the ledger is kept. */
abstract class CompactRecordContract extends LedgerContract {
    private static final Instant SETTLES = Instant.parse("2026-03-01T12:00:00Z");
    private static final String STEPS = Digests.fingerprint("steps");
    private static final List<String> KEYS = List.of("1", "02", "O'B\"仓", "4", "5", "6");

    private RunStore startCompact() {
        RunStore run = start(LockedScenario.Forget.NOTHING);
        run.keepCompact(Runnable::run);
        return run;
    }

    private static void commit(RunStore run, Collection<TrackedRecord> records, Consumer<TrackedRecord> change) {
        LedgerChanges changes = new LedgerChanges();
        records.forEach(change.andThen(changes::save));
        run.commit(changes);
    }

    private static void markRead(RunStore run, TrackedRecord record, String content) {
        String source = Digests.fingerprint("source of " + content);
        record.apply(new RecordTransition.Read(
                run.id(),
                run.id(),
                source,
                Optional.of(content).filter("b"::equals),
                MappingDigests.of(STEPS, source)));
        record.apply(new RecordTransition.Keyed(new TargetKey(record.sourceKey().replace("4", "four"), ""), true));
        record.apply(new RecordTransition.StepsApplied(MappingDigests.of(STEPS, source)));
    }

    private static void intend(RunStore run, Collection<TrackedRecord> records, String content) {
        commit(run, records, record -> {
            markRead(run, record, content);
            record.apply(new RecordTransition.MaybeWritten(Digests.fingerprint(content), SETTLES));
        });
    }

    private static void land(TrackedRecord record) {
        record.apply(new RecordTransition.Written(
                record.targetState().doubt().orElseThrow().digest()));
        record.apply(new RecordTransition.DoubtCleared());
        record.apply(new RecordTransition.Settled(RecordStatus.DELIVERED));
    }

    private long count(String table) {
        return ledger.database().one(Long.class, "select count(*) from " + table);
    }

    private static void expectStored(RunStore run, Map<String, RecordState> expected) {
        assertThat(run.load(0, expected.keySet()))
                .allSatisfy((key, record) -> assertThat(record.state()).as(key).isEqualTo(expected.get(key)));
    }

    @Test
    void aBatchIsInDoubtFromItsIntentUntilItsOutcome() {
        RunStore run = startCompact();
        Collection<TrackedRecord> records = run.load(0, KEYS).values();

        intend(run, records, "a");
        assertThat(run.load(0, KEYS).values())
                .allMatch(record -> record.targetState().doubt().isPresent());
        commit(run, records, CompactRecordContract::land);

        assertThat(List.of(count("record"), count("compact_record"), count("unsettled_batch"), count("event")))
                .containsExactly(0L, 6L, 0L, 0L);
        assertThat(ledger.history().trace("four"))
                .singleElement()
                .satisfies(trace -> assertThat(trace.events())
                        .extracting(RecordHistoryEvent::kind)
                        .containsExactly(RecordHistoryEvent.Kind.DELIVERED));
        assertThat(ledger.deliveries().keyed("s", List.of("four", "02", "2")))
                .extracting(DeliveredRecords.Delivered::sourceKey)
                .containsExactlyInAnyOrder("4", "02");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void afterAnyHistoryEachRecordIsStoredOnceAndAsItWasCommitted(int seed) {
        Random dice = new Random(seed);
        Map<String, RecordState> expected = new HashMap<>();
        RunStore run = startCompact();
        for (int turn = 0; turn < 80; turn++) {
            if (dice.nextBoolean()) {
                run = dice.nextInt(5) == 0 ? start(LockedScenario.Forget.NOTHING) : startCompact();
            }
            List<TrackedRecord> records = List.copyOf(
                    run.load(0, KEYS.stream().filter(any -> dice.nextBoolean()).toList())
                            .values());
            play(run, records, dice);
            records.forEach(record -> expected.put(record.sourceKey(), record.state()));

            expectStored(run, expected);
            assertThat(count("record") + count("compact_record")).isEqualTo(expected.size());
        }
        long scenario = ledger.database().one(Long.class, "select id from scenario");
        run.write(handle -> CompactRecordTable.expand(handle, scenario));
        expectStored(run, expected);
    }

    private static void play(RunStore run, List<TrackedRecord> records, Random dice) {
        String content = dice.nextBoolean() ? "a" : "b";
        int story = dice.nextInt(5);
        if (story == 0) {
            commit(run, records, record -> {
                markRead(run, record, content);
                record.apply(new RecordTransition.Settled(RecordStatus.UNCHANGED));
            });
            return;
        }
        intend(run, records, content);
        // After story 1 the run is cut off.
        if (story > 1) {
            commit(run, records.subList(0, story == 2 ? records.size() / 2 : records.size()), record -> {
                land(record);
                if (dice.nextInt(8) == 0) {
                    record.apply(new RecordTransition.Settled(RecordStatus.DEAD));
                }
            });
        }
    }

    @Test
    void aRestoreDoesNotBringBackALetterWhoseRecordWasDeliveredSince() {
        RunStore first = startCompact();
        LedgerChanges parking = new LedgerChanges();
        first.load(0, List.of("1", "5")).values().forEach(record -> {
            markRead(first, record, "a");
            parking.park(new LedgerChanges.NewLetter(
                    record,
                    record.sourceKey(),
                    "{}",
                    Message.text("refused"),
                    false,
                    new DeadLetter.Retry(0, Optional.empty()),
                    SETTLES));
        });
        first.commit(parking);
        Path backup = folder.resolveSibling("backup.db");
        Backups.save(ledger, backup);
        RunStore second = startCompact();
        TrackedRecord mended = second.load(0, List.of("1")).get("1");
        intend(second, List.of(mended), "b");
        land(mended);
        LedgerChanges delivery = new LedgerChanges();
        delivery.closeLetter(mended, DeadLetter.Closing.DELIVERED, SETTLES);
        delivery.save(mended);
        second.commit(delivery);
        close();

        Backups.restore(backup, Backups.Age.STALE, List.of("s"), this::store, folder);

        ledger = Ledger.open(store());
        assertThat(ledger.deadLetters().open(Optional.of("s"), 0, 9))
                .extracting(DeadLetter::key)
                .containsExactly("5");
    }

    @Test
    void aCommitInTheBackgroundIsAwaitedOnlyByALoadOfItsKeys() {
        RunStore run = start(LockedScenario.Forget.NOTHING);
        run.keepCompact(neverBegun -> {});
        TrackedRecord record = run.load(0, List.of("1")).get("1");
        markRead(run, record, "a");
        LedgerChanges changes = new LedgerChanges();
        changes.save(record);
        run.commitInBackground(changes);

        run.load(0, List.of("5"));
        assertThat(count("record")).isZero();
        assertThat(run.load(0, List.of("5", "1")).get("1").state()).isEqualTo(record.state());
    }

    @Test
    void aFirstLoadFindsWhatItHasCommittedByEitherKey() {
        RunStore run = startCompact();
        // These two have one hash code.
        intend(run, run.load(0, List.of("Aa", "4")).values(), "a");

        Map<String, TrackedRecord> again = run.load(0, List.of("Aa", "BB", "4"));
        assertThat(again.values())
                .filteredOn(record -> record.lastRead().isPresent())
                .extracting(TrackedRecord::sourceKey)
                .containsExactlyInAnyOrder("Aa", "4");
        assertThat(run.addressed(0, Set.of("four"), key -> Optional.empty()))
                .extracting(TrackedRecord::sourceKey)
                .containsExactly("4");
    }

    private static void deliver(RunStore run, List<String> keys) {
        Collection<TrackedRecord> records = run.load(0, keys).values();
        intend(run, records, "a");
        commit(run, records, CompactRecordContract::land);
        run.finish(RunSummary.Status.DONE, Optional.empty(), Map.of(), SETTLES);
    }

    @Test
    void aRecordThatTheLastRunHasNotReadIsGoneUntilItIsChecked() {
        deliver(startCompact(), KEYS);
        deliver(startCompact(), KEYS);
        assertThat(ledger.rechecks().hasRecordGoneSince("s", Instant.EPOCH)).isFalse();

        deliver(startCompact(), KEYS.subList(0, 3));
        assertThat(ledger.rechecks().hasRecordGoneSince("s", Instant.EPOCH)).isTrue();
        assertThat(ledger.rechecks().hasRecordGoneSince("s", SETTLES)).isFalse();
    }

    @Test
    void anotherScenarioBetweenTheSameSystemsIsFoundWithWhatItSent() {
        deliver(start(LockedScenario.Forget.NOTHING), List.of("1", "4"));
        ScenarioIdentity same = ledger.history().state("s").orElseThrow().identity();
        try (LockedScenario second = ledger.lock("t")) {
            RunStore run = second.start(RunSummary.Kind.RUN, same, LockedScenario.Forget.NOTHING, SETTLES);
            OverlappingScenarios others = run.overlapping();

            OverlappingScenarios.Other first = others.withSameSource().get(0);

            assertThat(others.anySharesTarget()).isTrue();
            assertThat(first.shape()).isEqualTo(ScenarioShape.WHOLE);
            assertThat(others.sentBy(first, KEYS)).containsExactlyInAnyOrder("1", "4");
            assertThat(others.sentInParts("s", KEYS)).isEmpty();
            assertThat(run.applied().hasDeliveredParts()).isFalse();
        }
    }
}
