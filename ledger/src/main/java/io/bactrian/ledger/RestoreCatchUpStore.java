package io.bactrian.ledger;

import io.bactrian.transforms.data.Digests;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.jdbi.v3.core.Handle;

/** Scenarios whose targets may hold more than a restored ledger knows, until they have caught up. */
public final class RestoreCatchUpStore {
    private static final String PUSHED_LETTERS = """
            select s.name, d.source_key, d.source from dead_letter d join scenario s on s.id = d.scenario_id
            where d.closed_as is null and s.id in (
                select scenario_id from run where kind = 'PUSH'
                and id in (select max(id) from run where kind in ('RUN', 'PUSH') group by scenario_id))
            order by d.id""";

    /** @param name of its scenario */
    record OpenLetter(long id, long scenario, String key, String name, String target) {}

    private final LedgerDatabase database;

    RestoreCatchUpStore(LedgerDatabase database) {
        this.database = database;
    }

    /** A pushed record cannot be read again, so a letter that the backup lacks is queued once more, as a call. */
    static List<Inbox.NewEntry> callsParkedSince(Handle backup, Handle present) {
        Set<List<String>> kept = backup.select(PUSHED_LETTERS)
                .map((row, context) -> letterId(row))
                .set();
        return present.select(PUSHED_LETTERS)
                .map((row, context) -> Map.entry(letterId(row), row.getString("source")))
                .filter(letter -> !kept.contains(letter.getKey()))
                .map(letter -> new Inbox.NewEntry(
                        letter.getKey().get(0),
                        UUID.randomUUID().toString(),
                        "[" + letter.getValue() + "]",
                        Long.MAX_VALUE))
                .list();
    }

    private static List<String> letterId(ResultSet row) throws SQLException {
        return List.of(
                row.getString("name"), row.getString("source_key"), Digests.fingerprint(row.getString("source")));
    }

    /** Sets aside which records were sent since the backup, so that they can be withdrawn, and a change back is noticed. */
    static void noteSentSince(Handle backup, Handle present) {
        long lastRun = backup.select("select coalesce(max(id), 0) from run")
                .mapTo(Long.class)
                .one();
        present.execute("""
                create temporary table sent_since as
                select s.name, s.target_address, r.source_key, r.leg, r.target_key, r.target_scope, r.digest, r.mapped_with,
                    case when s.id in (select scenario_id from run where kind = 'PUSH') then r.copy end as pushed_copy
                from record r join scenario s on s.id = r.scenario_id where r.in_target and r.run_id > %1$s
                union all
                select s.name, s.target_address, r.source_key, r.leg, r.target_key, r.target_scope, r.digest, r.mapped_with, null
                from expanded_record r join scenario s on s.id = r.scenario_id where r.run_id > %1$s""".formatted(lastRun));
    }

    static void addSentSince(Handle restored) {
        restored.select("select id from scenario")
                .mapTo(Long.class)
                .list()
                .forEach(id -> CompactRecordTable.expand(restored, id));
        restored.execute("""
                update record set digest = null where (scenario_id, source_key, leg) in (
                    select s.id, r.source_key, r.leg from sent_since r join scenario s on s.name = r.name
                    join record old on old.scenario_id = s.id and old.source_key = r.source_key and old.leg = r.leg
                    where ltrim(old.digest, ?) <> ltrim(coalesce(r.digest, ''), ?))""", TargetState.UNSURE, TargetState.UNSURE);
        restored.execute("""
                insert into record (scenario_id, source_key, leg, target_key, target_scope, in_target, digest, mapped_with,
                    run_id, read_in, source_digest, state, doubt_creates)
                select s.id, r.source_key, r.leg, r.target_key, r.target_scope, true, r.digest, r.mapped_with,
                    0, 0, '', 'DELIVERED', false
                from sent_since r join scenario s on s.name = r.name and s.target_address = r.target_address
                where r.digest is not null and r.target_key <> ''
                on conflict (scenario_id, source_key, leg) do update
                set in_target = true, target_key = excluded.target_key, target_scope = excluded.target_scope,
                    digest = excluded.digest, mapped_with = excluded.mapped_with
                where not record.in_target""");
        // A call may bring only some fields, and the rest must not be taken from before the backup.
        restored.execute("""
                update record set copy = r.pushed_copy
                from sent_since r join scenario s on s.name = r.name and s.target_address = r.target_address
                where record.scenario_id = s.id and record.source_key = r.source_key and record.leg = r.leg
                    and r.pushed_copy is not null""");
        restored.execute("drop table sent_since");
    }

    /** The backup's dead letters whose records have been delivered or dropped since. A replay would put old data over new. */
    static List<OpenLetter> lettersSettledSince(Handle backup, Handle present) {
        long lastRun = backup.select("select coalesce(max(id), 0) from run")
                .mapTo(Long.class)
                .one();
        // A group's members are restored as they were, so their letters must stay with them.
        String open = """
                select d.id, d.scenario_id, d.source_key, s.name, s.target_address from dead_letter d join scenario s on s.id = d.scenario_id
                where d.closed_as is null and not exists (select 1 from member where scenario_id = s.id)""";
        String settled = """
                select 1 from %s r join scenario s on s.id = r.scenario_id
                where s.name = ? and s.target_address = ? and r.source_key = ? and r.leg = 0 and r.run_id > ?
                    and r.state in ('DELIVERED', 'UNCHANGED', 'FILTERED')
                    and not exists (select 1 from dead_letter where scenario_id = s.id and source_key = r.source_key and closed_as is null)""";
        return backup
                .select(open)
                .map((row, context) -> new OpenLetter(
                        row.getLong(1), row.getLong(2), row.getString(3), row.getString(4), row.getString(5)))
                .list()
                .stream()
                .filter(letter -> RecordTable.BOTH.stream()
                        .anyMatch(table -> BulkStatements.number(
                                        present,
                                        settled.formatted(table),
                                        letter.name,
                                        letter.target,
                                        letter.key,
                                        lastRun)
                                .isPresent()))
                .toList();
    }

    static void close(Handle restored, List<OpenLetter> letters) {
        BulkStatements.each(
                restored,
                "update dead_letter set closed_as = 'SUPERSEDED' where id = ?",
                letters,
                letter -> List.of(letter.id));
        BulkStatements.each(
                restored,
                "update record set state = 'UNCHANGED' where scenario_id = ? and source_key = ? and leg = 0",
                letters,
                letter -> List.of(letter.scenario, letter.key));
    }

    /** A call that waited in the backup, and has been written since, would put old data over new. */
    static void dropSettledCalls(Handle handle) {
        String settled = "id > " + Inbox.CURSOR + " and " + """
                exists (select 1 from delivery d
                    where d.scenario = inbox.scenario and d.delivery_id = inbox.delivery_id and d.refusal is not null)""";
        handle.execute(
                "update backlog set settled = 0, refusal = '' where scenario in (select scenario from inbox where "
                        + settled + ")");
        handle.execute("delete from inbox where " + settled);
        handle.execute(
                "update backlog set calls = (select count(*) from inbox where scenario = backlog.scenario and id > backlog.written)");
    }

    /** A dead letter may have been delivered or superseded since, so none is replayed but by a person or a new read. */
    static void mark(Handle handle, List<String> scenarios) {
        String markUnsure = "update record set digest = ? || digest where digest not like ? and digest <> ?";
        handle.execute(markUnsure, TargetState.UNSURE, TargetState.UNSURE + "%", TargetState.WITHDRAWN);
        handle.execute("update scenario set content_digest = null");
        handle.execute("update dead_letter set retry_at = null where closed_as is null");
        handle.execute("delete from restored");
        String insert =
                "insert into restored select ?, coalesce(max(id), 0), ?, false from inbox where scenario = ? and id > "
                        + Inbox.CURSOR;
        scenarios.forEach(name -> handle.execute(insert, name, Instant.now().toEpochMilli(), name));
    }

    /** Present until it has caught up: the last of its calls that waited when the backup was made, or 0. */
    public Optional<Long> lastCall(String scenario) {
        return database.find(
                Long.class, "select last_call from restored where scenario = ? and not caught_up", scenario);
    }

    public void caughtUp(RunStore store, String scenario) {
        store.update("update restored set caught_up = true where scenario = ?", scenario);
    }

    public boolean happenedAfter(String scenario, Instant time) {
        return database.hasRow(
                "select 1 from restored where scenario = ? and restored_at > ?", scenario, time.toEpochMilli());
    }
}
