package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jdbi.v3.core.Handle;

/** What one transaction is to write: all of it, or none. */
public final class LedgerChanges {
    /** A dead letter to be made, or to replace the record's open one. */
    public record NewLetter(
            TrackedRecord record,
            String targetKey,
            String source,
            Message reason,
            boolean held,
            DeadLetter.Retry retry,
            Instant at) {}

    record Refresh(String sourceKey, String source, long readIn) {}

    /** One may come several times. */
    final List<TrackedRecord> records = new ArrayList<>();

    final List<NewLetter> newLetters = new ArrayList<>();
    final Map<Long, Refresh> refreshedLetters = new LinkedHashMap<>();
    final Map<Long, DeadLetter.Closing> closedLetters = new LinkedHashMap<>();
    final List<RecordHistoryEvent> events = new ArrayList<>();

    private final List<RecordHistoryEvent> eventsIfNew = new ArrayList<>();
    final Map<String, String> staged = new LinkedHashMap<>();
    final Map<String, List<GroupStore.Member>> members = new LinkedHashMap<>();
    GroupStore.Origin membersOrigin = GroupStore.Origin.SINGLE;
    final Map<String, String> samples = new LinkedHashMap<>();
    final List<ResentKeyStore.Entry> resent = new ArrayList<>();
    final Map<Integer, String> savedStates = new HashMap<>();

    /** Keeps what is to be sent until the run's end, in place of any earlier version. The record stays pending. */
    public void stage(TrackedRecord record, String json) {
        staged.put(record.sourceKey(), json);
    }

    /** Makes these the record's only memberships. It stays pending, with its source text staged, until its groups are sent. */
    public void addMembers(TrackedRecord record, String source, List<GroupStore.Member> own, GroupStore.Origin origin) {
        stage(record, source);
        members.put(record.sourceKey(), own);
        membersOrigin = origin;
    }

    public void remember(int targetIndex, String savedState) {
        savedStates.put(targetIndex, savedState);
    }

    public void watchForDouble(TrackedRecord record, Instant now) {
        resent.add(new ResentKeyStore.Entry(record.targetIndex(), record.targetKey(), now));
    }

    public void addSample(TrackedRecord record, String source) {
        samples.put(record.sourceKey(), source);
    }

    public void save(TrackedRecord record) {
        records.add(record);
    }

    public void park(NewLetter letter) {
        letter.record().apply(new RecordTransition.Settled(RecordStatus.DEAD));
        save(letter.record());
        newLetters.add(letter);
    }

    /** Puts a newer read into the record's open letter, so that no replay can send the older one. */
    public void refreshLetter(TrackedRecord record, String source) {
        long readIn = record.lastRead().orElseThrow().readIn();
        record.letter()
                .ifPresent(
                        letter -> refreshedLetters.put(letter.id(), new Refresh(record.sourceKey(), source, readIn)));
    }

    /** Gives the record a letter that was parked under another key. {@link #refreshLetter} then files it anew. */
    public void adoptLetter(TrackedRecord record, DeadLetter letter, Instant now) {
        closeLetter(record, DeadLetter.Closing.SUPERSEDED, now);
        record.letter(Optional.of(letter));
    }

    public void closeLetter(TrackedRecord record, DeadLetter.Closing closing, Instant now) {
        record.letter().ifPresent(letter -> close(letter, closing, now));
        record.letter(Optional.empty());
    }

    public void close(DeadLetter letter, DeadLetter.Closing closing, Instant now) {
        closedLetters.put(letter.id(), closing);
        if (closing == DeadLetter.Closing.SUPERSEDED) {
            Message detail = Message.of("storage.dead-letter-nothing-left", letter.id());
            note(RecordHistoryEvent.plain(letter.key(), now, RecordHistoryEvent.Kind.SUPERSEDED, detail));
        }
    }

    public void note(RecordHistoryEvent event) {
        events.add(event);
    }

    /** Unless the record's history ends with the same. */
    public void noteIfNew(RecordHistoryEvent event) {
        eventsIfNew.add(event);
    }

    public boolean isEmpty() {
        return records.isEmpty()
                && closedLetters.isEmpty()
                && resent.isEmpty()
                && members.isEmpty()
                && eventsIfNew.isEmpty();
    }

    boolean changesLetters() {
        return !newLetters.isEmpty() || !refreshedLetters.isEmpty() || !closedLetters.isEmpty();
    }

    void storeBesideRecords(Handle handle, long scenario, long run) {
        String sql =
                "insert into target values (?, ?, ?) on conflict (scenario_id, leg) do update set memo = excluded.memo";
        BulkStatements.each(handle, sql, savedStates, (targetIndex, state) -> List.of(scenario, targetIndex, state));
        StagingArea.save(handle, scenario, staged);
        SampleStore.add(handle, scenario, samples);
        ResentKeyStore.save(handle, scenario, resent);
        GroupStore.addMembers(handle, scenario, run, members, membersOrigin);
        DeadLetterStore.close(handle, closedLetters);
        DeadLetterStore.refresh(handle, refreshedLetters);
        DeadLetterStore.park(handle, scenario, newLetters);
        EventTable.append(handle, scenario, run, events);
        EventTable.appendIfNew(handle, scenario, run, eventsIfNew);
    }
}
