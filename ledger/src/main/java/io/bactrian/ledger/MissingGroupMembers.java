package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Members of groups that an earlier run read, and this one has not. */
public final class MissingGroupMembers {
    private static final String UNSEEN =
            " not exists (select 1 from record r where r.scenario_id = member.scenario_id and r.source_key = member.source_key and r.run_id = :run)";
    private static final String IN_GROUPS_MET =
            " scenario_id = :scenario and bundle in (select bundle from bundle where scenario_id = :scenario and due_in = :run and read_in = :run) and";

    static final String EMPTY =
            "not exists (select 1 from member m where m.scenario_id = bundle.scenario_id and m.bundle = bundle.bundle)";

    /** The window in which a member was read. */
    public record Span(Instant start, Instant end) {
        private Map<String, Long> inMillis() {
            return Map.of("start", start.toEpochMilli(), "end", end.toEpochMilli());
        }
    }

    private final LedgerDatabase database;
    private final RunStore store;
    private final Map<String, Long> ids;

    MissingGroupMembers(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.ids = Map.of("scenario", scenario, "run", store.id());
    }

    /** The whole source was read, so every group that has one is sent again, and any that a crash left due. */
    public void markTheirGroupsDue() {
        String sql =
                "update bundle set due_in = :run, read_in = :run where scenario_id = :scenario and (due_in is not null or bundle in (select bundle from member where scenario_id = :scenario and"
                        + UNSEEN + "))";
        store.write(handle -> execute(handle, sql, Map.of()));
    }

    /** A group that has lost every member has no record to be parked for it, so each run tries again to withdraw it. */
    public void retryEmptyGroups() {
        String sql =
                "update bundle set due_in = :run, read_in = null where scenario_id = :scenario and (state = 'DEAD' or due_in is not null) and "
                        + EMPTY;
        store.write(handle -> execute(handle, sql, Map.of()));
    }

    /** Takes them out of the groups that this run has met. */
    public void drop() {
        store.write(handle -> remove(handle, UNSEEN, Map.of()));
    }

    /** Takes out those that were last read inside this window, and notes it for the members that have just been read. */
    public void dropWithin(Span window) {

        store.write(handle -> {
            String unseenInside =
                    " coalesce(read_from, :start) >= :start and coalesce(read_to, :end) <= :end and" + UNSEEN;
            remove(handle, unseenInside, window.inMillis());
            noteWindow(handle, window);
        });
    }

    /** Notes where the members that have just been read came from. */
    public void noteWindow(Span window) {
        store.write(handle -> noteWindow(handle, window));
    }

    private void noteWindow(Handle handle, Span window) {
        execute(
                handle,
                "update member set read_from = :start, read_to = :end where" + IN_GROUPS_MET + " read_from is null",
                window.inMillis());
    }

    /** The source keys of the rest, by where they were last read. */
    public Map<Span, Set<String>> elsewhere() {
        return database.read(handle -> handle.createQuery(
                        "select read_from, read_to, source_key from member where" + IN_GROUPS_MET + UNSEEN)
                .bindMap(ids)
                .map((row, context) -> Map.entry(
                        new Span(Instant.ofEpochMilli(row.getLong(1)), Instant.ofEpochMilli(row.getLong(2))),
                        row.getString(3)))
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey, Collectors.mapping(Map.Entry::getValue, Collectors.toSet()))));
    }

    public void drop(Set<String> sourceKeys) {
        store.write(handle -> sourceKeys.forEach(key -> remove(handle, " source_key = :key", Map.of("key", key))));
    }

    /** With their dead letters, whose replay would bring them back. */
    private void remove(Handle handle, String condition, Map<String, ?> values) {
        String chosen = " from member where" + IN_GROUPS_MET + condition;
        String closeLetters =
                "update dead_letter set closed_as = 'SUPERSEDED' where scenario_id = :scenario and closed_as is null and source_key in (select source_key"
                        + chosen + ")";
        execute(handle, closeLetters, values);
        String inNoOtherGroup =
                " where scenario_id = :scenario and leg = 0 and run_id <> :run and state in ('DELIVERED', 'UNCHANGED', 'DEAD') and source_key in (select source_key"
                        + chosen
                        + ") and not exists (select 1 from member other where other.scenario_id = :scenario and other.source_key = record.source_key and other.id not in (select id"
                        + chosen + "))";
        Map<String, Object> withReason = new HashMap<>(values);
        withReason.put("reason", Message.of("storage.member-is-gone").toStored());
        execute(
                handle,
                "insert into event (scenario_id, source_key, happened_at, kind, detail) select scenario_id, source_key, (select started_at from run where id = :run), 'WITHDRAWN', :reason from record"
                        + inNoOtherGroup,
                withReason);
        execute(handle, "update record set state = 'FILTERED'" + inNoOtherGroup, values);
        execute(handle, "delete" + chosen, values);
    }

    private void execute(Handle handle, String sql, Map<String, ?> values) {
        handle.createUpdate(sql).bindMap(ids).bindMap(values).execute();
    }
}
