package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a ledger promises to the service: of calls, restores, history and turns. */
abstract class ServiceContract extends CompactRecordContract {
    private static final Instant THEN = Instant.parse("2026-03-01T12:00:00Z");

    private Inbox.Admission post(String id, String records) {
        return ledger.inbox()
                .add(List.of(new Inbox.NewEntry("s", id, records, 9)), THEN)
                .get(0);
    }

    private List<Inbox.Entry> waiting() {
        return ledger.inbox().oldest("s", Long.MAX_VALUE);
    }

    private void push(String scenario, Consumer<RunStore> work) {
        run(scenario, RunSummary.Status.DONE, THEN, work);
    }

    private void run(String scenario, RunSummary.Status status, Instant at, Consumer<RunStore> work) {
        try (LockedScenario writer = ledger.lock(scenario)) {
            RunStore log = writer.start(
                    RunSummary.Kind.PUSH, new ScenarioIdentity("a", "b", "c"), LockedScenario.Forget.NOTHING, at);
            work.accept(log);
            log.finish(status, Optional.empty(), Map.of(), at.plusMillis(1));
        }
    }

    private void settle(RunStore log) {
        ledger.inbox().done(log, "s", waiting(), Map.of(), Inbox.Progress.NONE);
    }

    private static void park(RunStore log, String key, String source, Object reason) {
        LedgerChanges changes = new LedgerChanges();
        changes.park(new LedgerChanges.NewLetter(
                read(log, key, RecordStatus.DEAD, TargetState.NONE),
                key,
                source,
                Message.text(reason),
                false,
                DeadLetter.Retry.NEVER,
                THEN));
        log.commit(changes);
    }

    private Path backup() {
        Path file = folder.resolveSibling("backup.db");
        Backups.save(ledger, file);
        return file;
    }

    private void restore(Path file) {
        close();
        Backups.restore(file, Backups.Age.STALE, List.of("s"), this::store, folder);
        ledger = Ledger.open(store());
    }

    private List<String> column(String query) {
        return ledger.database()
                .read(handle -> handle.select(query).mapTo(String.class).list());
    }

    @Test
    void anIdWithOtherRecordsIsNoRepeatUnlessItsRecordsAreUnknown() {
        assertThat(List.of(post("k", "[{\"a\":1}]"), post("k", "[{\"a\":1}]"), post("k", "[{\"a\":2}]")))
                .containsExactly(Inbox.Admission.QUEUED, Inbox.Admission.REPEAT, Inbox.Admission.CONFLICT);

        execute("update delivery set digest = ''");
        assertThat(post("k", "[{\"a\":1}]")).isEqualTo(Inbox.Admission.REPEAT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"format-1.db", "format-2.db"})
    void aCallOfAnEarlierFormatKeepsItsNameAndNoNewCallGetsSuchAName(String fixture) throws IOException {
        Path file = folder.resolveSibling(fixture);
        try (InputStream bytes = LedgerContract.class.getResourceAsStream(fixture)) {
            Files.copy(bytes, file);
        }
        close();
        Backups.restore(file, Backups.Age.STALE, List.of(), this::store, folder);
        ledger = Ledger.open(store());
        post("new", "[{}]");

        assertThat(ledger.inbox().oldest("hook", Long.MAX_VALUE).get(0).name()).matches("call \\d+");
        assertThat(waiting().get(0).name()).matches("call \\d+-\\p{XDigit}{8}");
    }

    @Test
    void aRestoreKeepsWhatWasParkedSinceAndDoesNotRepeatWhatWasWrittenSince() {
        push("s", log -> park(log, "before", "{\"v\":0}", "no"));
        post("written", "[{\"v\":1}]");
        Path file = backup();
        push("s", log -> {
            settle(log);
            park(log, "since", "{\"v\":2}", "no");
        });

        restore(file);

        assertThat(waiting()).extracting(Inbox.Entry::records).containsExactly("[{\"v\":2}]");
        assertThat(ledger.inbox().backlog("s")).isOne();
        assertThat(ledger.restored().lastCall("s")).contains(waiting().get(0).id());
        assertThat(ledger.deadLetters().open(Optional.empty(), 0, 9))
                .extracting(DeadLetter::key)
                .containsExactly("before");
    }

    /** A call that is its own entry in the log. */
    private void postLogged(String scenario, int value) {
        String records = "[{\"v\":" + value + "}]";
        WebhookCallLog.Envelope envelope = WebhookCallLog.Envelope.around(records, "{\"data\":" + records + "}", "ok");
        ledger.inbox()
                .add(
                        List.of(new Inbox.NewEntry(scenario, scenario + value, records, 9).loggedWith(envelope)),
                        THEN.plusSeconds(value));
    }

    private List<String> loggedRequests() {
        return ledger.hookCalls().latest(Optional.of("s"), 9).stream()
                .map(WebhookCallLog.Logged::request)
                .toList();
    }

    @Test
    void aWrittenCallStaysInTheLogAndWaitsNoMore() {
        postLogged("s", 1);
        post("apart", "[{\"secret\":1}]");
        ledger.hookCalls().add(List.of(new WebhookCallLog.Logged("s", THEN.plusSeconds(2), 200, "masked", "ok")));
        push("s", this::settle);
        postLogged("s", 3);

        assertThat(waiting()).extracting(Inbox.Entry::deliveryId).containsExactly("s3");
        assertThat(ledger.inbox().backlog("s")).isOne();
        assertThat(loggedRequests()).containsExactly("{\"data\":[{\"v\":3}]}", "masked", "{\"data\":[{\"v\":1}]}");
        assertThat(column("select delivery_id from inbox order by id")).containsExactly("s1", "s3");
    }

    @Test
    void noCallIsPassedOverAfterRetentionAndARestore() {
        postLogged("s", 1);
        postLogged("s", 2);
        post("apart", "[{}]");
        push("s", this::settle);
        ledger.retention().forgetBefore(THEN.plusSeconds(9), List.of());
        assertThat(loggedRequests()).isEmpty();
        assertThat(column("select records from inbox")).containsExactly("[]");

        restore(backup());
        postLogged("s", 3);
        ledger.retention().forgetBefore(THEN.plusSeconds(9), List.of());

        assertThat(waiting()).extracting(Inbox.Entry::records).containsExactly("[{\"v\":3}]");
    }

    @Test
    void aRestoreSendsNoWrittenCallAgain() {
        postLogged("s", 1);
        push("s", this::settle);
        postLogged("s", 2);
        Path file = backup();
        push("s", this::settle);

        restore(file);

        assertThat(waiting()).isEmpty();
        assertThat(ledger.inbox().backlog("s")).isZero();
        postLogged("s", 3);
        assertThat(waiting()).extracting(Inbox.Entry::deliveryId).containsExactly("s3");
    }

    @Test
    void aRenameKeepsTheWaitingCallsOfBothNamesAndNoWrittenOne() {
        postLogged("old", 1);
        push(
                "old",
                log -> ledger.inbox()
                        .done(log, "old", ledger.inbox().oldest("old", 99), Map.of(), Inbox.Progress.NONE));
        postLogged("old", 2);
        postLogged("s", 3);
        push("s", this::settle);
        postLogged("s", 4);

        ledger.names().rename("old", "s");

        assertThat(waiting()).extracting(Inbox.Entry::deliveryId).containsExactly("old2", "s4");
        assertThat(ledger.inbox().backlogs()).isEqualTo(Map.of("s", 2L));
    }

    @Test
    void aRenameDropsWhatASenderRepeatedUnderTheNewName() {
        Consumer<String> underOldName =
                id -> ledger.inbox().add(List.of(new Inbox.NewEntry("old", id, "[{}]", 9)), THEN);
        underOldName.accept("written");
        push(
                "old",
                log -> ledger.inbox()
                        .done(log, "old", ledger.inbox().oldest("old", 99), Map.of(), Inbox.Progress.NONE));
        Stream.of("waiting", "other").forEach(underOldName);
        Stream.of("written", "waiting", "new").forEach(id -> post(id, "[{}]"));
        post("other", "[{\"v\":1}]");

        ledger.names().rename("old", "s");

        assertThat(waiting()).extracting(Inbox.Entry::deliveryId).containsExactly("waiting", "other", "new", "other");
        assertThat(ledger.inbox().backlog("s")).isEqualTo(4);
        assertThat(ledger.inbox().refusal("s", "written")).isPresent();
    }

    @Test
    void aRestoreKeepsWhatCallsHaveMadeOfARecordSince() {
        Consumer<String> pushCopy = copy -> push("s", log -> {
            TrackedRecord record =
                    read(log, "k", RecordStatus.DELIVERED, new TargetState(true, Optional.of(copy), Optional.empty()));
            record.apply(new RecordTransition.SnapshotTaken(Optional.of(copy)));
            LedgerChanges changes = new LedgerChanges();
            changes.save(record);
            log.commit(changes);
        });
        pushCopy.accept("before");
        Path file = backup();
        pushCopy.accept("since");

        restore(file);

        assertThat(column("select copy from record")).containsExactly("since");
    }

    @Test
    void retentionForgetsOnlyTheRecordsThatAreKnownByTheirCall() {
        push("keyed", log -> read(log, "call 1#1", RecordStatus.DELIVERED, TargetState.NONE));
        push("s", log -> {
            Stream.of("call 1#1", "call 2-0a1b2c3d#1", "Call centre", "call back")
                    .forEach(key -> read(log, key, RecordStatus.DELIVERED, TargetState.NONE));
            read(log, "call 3#1", RecordStatus.DEAD, TargetState.NONE);
        });

        ledger.retention().forgetBefore(THEN.plusSeconds(1), List.of("s"));

        assertThat(column("select name || ' ' || source_key from record join scenario s on s.id = scenario_id"))
                .containsExactlyInAnyOrder("keyed call 1#1", "s Call centre", "s call back", "s call 3#1");
    }

    @Test
    void retentionDeletesOldEventsOverManyCommitsAndKeepsNewOnes() {
        execute("""
                insert into event (scenario_id, source_key, happened_at, kind, detail)
                with recursive n (i) as (select 1 union all select i + 1 from n where i < 6002)
                select 1, 'k', i, 'NOTE', '' from n""");

        ledger.retention().forgetBefore(Instant.ofEpochMilli(6001), List.of());

        assertThat(column("select happened_at from event order by id")).containsExactly("6001", "6002");
    }

    @Test
    void aShorterPauseDoesNotEndALongerOne() {
        Stream.of(5, 60, 1).forEach(seconds -> ledger.calls().pause("erp", THEN.plusSeconds(seconds)));

        assertThat(ledger.calls().pauseLeft("erp", THEN)).hasSeconds(60);
    }

    @Test
    void aLeaseHasOneHolderAtATime() {
        try (Ledger other = Ledger.open(store())) {
            NodeLease first = ledger.lease("feed");
            NodeLease second = other.lease("feed");
            assertThat(List.of(first.hold(), second.hold(), first.hold())).containsExactly(true, false, true);

            first.release();
            assertThat(List.of(second.hold(), first.hold())).containsExactly(true, false);
            second.release();
        }
    }

    @Test
    void aLeadersRecoveryMakesDueTheLettersThatItMayMend() {
        Instant now = THEN.plusSeconds(99);
        run("s", RunSummary.Status.DONE, THEN, log -> {
            park(log, "old refusal", "{}", "no");
            park(log, "old look-up", "{}", Message.of("step.lookup-failed", "s.yaml:3", "shop", "none"));
        });
        run("leader", RunSummary.Status.DONE, THEN.plusSeconds(1), log -> {});
        run("leader", RunSummary.Status.FAILED, THEN.plusSeconds(2), log -> {});
        run("s", RunSummary.Status.DONE, THEN.plusSeconds(3), log -> park(log, "during", "{}", "no such goods"));
        assertThat(ledger.dependentLetters().makeLettersDue("s", "leader", now)).isZero();

        run("leader", RunSummary.Status.DONE, THEN.plusSeconds(4), log -> {});
        run(
                "s",
                RunSummary.Status.DONE,
                THEN.plusSeconds(5),
                log -> park(log, "later", "{}", Message.of("step.lookup-failed", "s.yaml:3", "a", "b")));
        ledger.dependentLetters().makeLettersDue("s", "leader", now);

        assertThat(ledger.deadLetters().due("s", now, 0, 9))
                .extracting(DeadLetter::key)
                .containsExactly("old look-up", "during");
    }

    @Test
    void answeredCallsWithOneIdAreAllKeptOnceAndInOrder() {
        List<Inbox.NewEntry> poll = Stream.of("a[1]", "a[2]", "b[3]")
                .map(call -> new Inbox.NewEntry("s", call.substring(0, 1), call.substring(1), 0).asAnswered())
                .toList();

        ledger.inbox().add(poll, THEN);
        ledger.inbox().add(poll, THEN);

        assertThat(waiting()).extracting(Inbox.Entry::records).containsExactly("[1]", "[2]", "[3]");
    }
}
