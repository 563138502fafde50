package io.bactrian.ledger;

import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/**
 * The members of a scenario's groups. They stay after a group is sent, so that a member that comes late, or a replay of
 * one, sends the group whole again.
 */
public final class GroupStore {
    /** The code of a failure that names its member by a place, such as a row. */
    public static final String MEMBER_AT_PLACE = "storage.group-waits-for-place";

    private static final int PAGE = 1000;
    static final String NOT_DISCARDED =
            "not exists (select 1 from record r where r.scenario_id = member.scenario_id and r.source_key = member.source_key and r.state = 'DISCARDED')";

    /** Each member that is new to the group {@code b}, with a group that it has left and that the target still has it in. */
    private static final String MOVES = """
        from member joined
        join member gone on gone.scenario_id = joined.scenario_id and gone.source_key = joined.source_key
            and gone.content is null and not gone.sent
        join bundle old on old.scenario_id = gone.scenario_id and old.bundle = gone.bundle
        where joined.scenario_id = b.scenario_id and joined.bundle = b.bundle and joined.content is not null and not joined.sent
            and exists (
                select 1 from record part
                where part.scenario_id = (
                        select p.id from scenario p join scenario w on p.name = w.name || '/parts' where w.id = :scenario)
                    and part.source_key > old.bundle || '|' and part.source_key < old.bundle || '}'
                    and substr(part.source_key, length(old.bundle) + 2) not like '%|%'
                and part.in_target and coalesce(part.digest, '') <> 'withdrawn')
        """;

    /** @param refusal why the old group could not be sent; empty if it has no members, and was left in the target */
    public record Move(String sourceKey, String from, Message refusal) {}

    /**
     * @param content what the record adds to the group, in JSON; absent if it has failed, or has left the group
     */
    public record Member(String group, Optional<String> content, Optional<Message> failure) {}

    /** Where members have just come from. */
    public enum Origin {
        /** A dead letter, or a record that was asked for by its key. */
        SINGLE,
        /** The source, whose read of their groups is not over until it says so. */
        SOURCE,
        /** As {@link #SOURCE}. Lines that have yet to be sent take the order of its rows. */
        SHEET
    }

    /** @param id its place in the order of first arrival */
    public record Line(long id, String content) {}

    /** What became of a group, or of the parts of a split record. */
    public record GroupOutcome(RecordStatus state, Message reason, boolean held) {
        public static final GroupOutcome NOTHING = new GroupOutcome(RecordStatus.FILTERED, Message.NONE, false);

        private static final List<RecordStatus> RANK = List.of(
                RecordStatus.FILTERED,
                RecordStatus.DISCARDED,
                RecordStatus.UNCHANGED,
                RecordStatus.DELIVERED,
                RecordStatus.PENDING,
                RecordStatus.DEAD);

        public static GroupOutcome dead(Message reason) {
            return new GroupOutcome(RecordStatus.DEAD, reason, false);
        }

        public GroupOutcome and(GroupOutcome other) {
            return RANK.indexOf(other.state) > RANK.indexOf(state) || (other.held && !held) ? other : this;
        }
    }

    /** A record that was read and waits for its groups, and what they have come to. */
    public record Waiting(String sourceKey, String source, GroupOutcome outcome) {
        private Waiting and(Waiting other) {
            return new Waiting(sourceKey, source, outcome.and(other.outcome));
        }
    }

    private final LedgerDatabase database;
    private final RunStore store;
    private final long scenario;

    GroupStore(LedgerDatabase database, RunStore store, long scenario) {
        this.database = database;
        this.store = store;
        this.scenario = scenario;
    }

    /** The groups that each of these records has been a member of. */
    public Map<String, Set<String>> of(List<String> sourceKeys) {
        String sql = "select source_key, bundle from member where scenario_id = ? and source_key in (<keys>)";
        List<Map.Entry<String, String>> memberships = database.read(
                handle -> BulkStatements.select(handle, sql, List.of(scenario), sourceKeys, ColumnValues::pair));
        return memberships.stream()
                .collect(Collectors.groupingBy(
                        Map.Entry::getKey,
                        Collectors.mapping(Map.Entry::getValue, Collectors.toCollection(LinkedHashSet::new))));
    }

    static void addMembers(Handle handle, long scenario, long run, Map<String, List<Member>> members, Origin origin) {
        boolean fresh = origin != Origin.SINGLE;
        String deleteRest = "delete from member where scenario_id = ? and source_key = ? and (place >= ?"
                + (origin == Origin.SHEET ? " or not sent)" : ")");
        BulkStatements.each(handle, deleteRest, members, (key, own) -> List.of(scenario, key, own.size()));
        List<List<?>> rows = new ArrayList<>();
        members.forEach((key, own) -> {
            for (int place = 0; place < own.size(); place++) {
                Member member = own.get(place);
                rows.add(List.of(scenario, key, place, member.group(), member.content(), member.failure()));
            }
        });
        BulkStatements.each(handle, """
                insert into member (scenario_id, source_key, place, bundle, content, failure) values (?, ?, ?, ?, ?, ?)
                on conflict (scenario_id, source_key, place)
                do update set bundle = excluded.bundle, content = excluded.content, failure = excluded.failure,
                sent = member.sent and member.bundle = excluded.bundle""" + (fresh ? ", read_from = null, read_to = null" : ""), rows, row -> row);
        List<String> groups = members.values().stream()
                .flatMap(List::stream)
                .map(Member::group)
                .distinct()
                .toList();
        String markDue = """
                insert into bundle (scenario_id, bundle, due_in, read_in) values (?, ?, ?, ?)
                on conflict (scenario_id, bundle)
                do update set due_in = excluded.due_in, read_in = coalesce(excluded.read_in, bundle.read_in)""";
        BulkStatements.each(
                handle,
                markDue,
                groups,
                group -> List.of(scenario, group, run, Optional.of(run).filter(any -> fresh)));
    }

    public MissingGroupMembers missingMembers() {
        return new MissingGroupMembers(database, store, scenario);
    }

    /** The next groups that this run has to send, but for those that wait for another to lose a member. */
    public List<String> due(String after) {
        return dueWhere(
                "bundle > :after and not exists (select 1 " + MOVES + " and old.due_in = :run) order by bundle limit "
                        + PAGE,
                Map.of("after", after));
    }

    /** Where groups wait for each other, one of them has to go first. */
    public List<String> firstOfRing() {
        return dueWhere(
                "true order by exists (select 1 from member m where m.scenario_id = b.scenario_id and m.bundle = b.bundle and m.content is null and not m.sent) desc, bundle limit 1",
                Map.of());
    }

    private List<String> dueWhere(String condition, Map<String, String> values) {
        return database.read(handle -> handle.createQuery(
                        "select bundle from bundle b where scenario_id = :scenario and due_in = :run and " + condition)
                .bind("scenario", scenario)
                .bind("run", store.id())
                .bindMap(values)
                .mapTo(String.class)
                .list());
    }

    /** A member that would be in the target twice if this group were sent. */
    public Optional<Move> unfinishedMove(String group) {
        return database.read(handle -> handle.createQuery(
                        "select joined.source_key, old.bundle, case when old.state = 'DEAD' then old.reason else '' end as refusal "
                                + MOVES.replace("b.scenario_id", ":scenario").replace("b.bundle", ":bundle")
                                + " and coalesce(old.due_in, 0) <> :run order by refusal desc limit 1")
                .bind("scenario", scenario)
                .bind("run", store.id())
                .bind("bundle", group)
                .map((row, context) ->
                        new Move(row.getString(1), row.getString(2), ColumnValues.message(row, "refusal")))
                .findOne());
    }

    /** Why a group may not be sent: a member has failed, or a run that was reading it never finished. */
    public Optional<Message> obstacle(String group) {
        String sql = """
                select null as source_key, null as failure, null as source from bundle where scenario_id = ? and bundle = ? and read_in <> ?
                union all
                select m.source_key, failure, coalesce(
                    (select content from staged s where s.scenario_id = m.scenario_id and s.source_key = m.source_key),
                    (select source from dead_letter d where d.scenario_id = m.scenario_id and d.source_key = m.source_key and closed_as is null), '{}')
                from member m
                join record r on r.scenario_id = m.scenario_id and r.source_key = m.source_key and r.state <> 'DISCARDED'
                where m.scenario_id = ? and bundle = ? and failure is not null limit 1""";
        BulkStatements.Reader<Message> reason = row -> row.getString(1) == null
                ? Message.of("storage.group-being-read-when")
                : waitingFor(
                        BusinessNumbers.first(row.getString(3), row.getString(1)),
                        ColumnValues.message(row, "failure"));
        return database.find(reason, sql, scenario, group, store.id(), scenario, group);
    }

    private static Message waitingFor(String number, Message failure) {
        return failure.code().equals(MEMBER_AT_PLACE)
                ? failure
                : Message.of("storage.group-waits-record", number, failure);
    }

    /** A member that a person has discarded is left out, unless that would take it off a bill that has it. */
    public List<Line> lines(String group, long after) {
        String sql =
                "select id, content from member where scenario_id = ? and bundle = ? and id > ? and content is not null and (sent or "
                        + NOT_DISCARDED + ") order by id limit ?";
        return database.page(
                row -> new Line(row.getLong(1), row.getString(2)), Line::content, sql, scenario, group, after, PAGE);
    }

    public void sent(Map<String, GroupOutcome> outcomes) {
        store.write(handle -> outcomes.forEach((group, outcome) -> {
            if (outcome.state() == RecordStatus.DELIVERED || outcome.state() == RecordStatus.UNCHANGED) {
                String markSent = "update member set sent = true where scenario_id = ? and bundle = ? and not sent and "
                        + NOT_DISCARDED;
                handle.execute(markSent, scenario, group);
            }
            String saveOutcome =
                    "update bundle set due_in = null, read_in = nullif(read_in, ?), state = ?, reason = ?, held = ? where scenario_id = ? and bundle = ?";
            handle.execute(saveOutcome, store.id(), outcome.state(), outcome.reason(), outcome.held(), scenario, group);
        }));
    }

    /** Takes the next records off the staging table, with the outcomes of their groups. */
    public List<Waiting> takeWaiting() {
        Map<String, Waiting> waiting = new LinkedHashMap<>();
        String inOrder = " from staged where scenario_id = ? order by source_key limit ";
        store.write(handle -> {
            List<Integer> lengths = handle.select("select length(content)" + inOrder + PAGE, scenario)
                    .mapTo(Integer.class)
                    .list();
            String some = "(select id" + inOrder
                    + Batches.firstOf(lengths.iterator(), length -> length).size() + ")";
            handle.select("""
                            select s.source_key, s.content, m.failure, m.content is null as gone, b.state, b.reason, b.held
                            from staged s join member m on m.scenario_id = s.scenario_id and m.source_key = s.source_key
                            join bundle b on b.scenario_id = m.scenario_id and b.bundle = m.bundle
                            where s.id in\s""" + some + " order by s.id, m.place", scenario)
                    .map((row, context) -> new Waiting(row.getString(1), row.getString(2), outcome(row)))
                    .forEach(next -> waiting.merge(next.sourceKey(), next, Waiting::and));
            handle.execute("delete from staged where id in " + some, scenario);
        });
        return List.copyOf(waiting.values());
    }

    /** A record that has left a group shares only its failure. */
    private static GroupOutcome outcome(ResultSet row) throws SQLException {
        GroupOutcome outcome = new GroupOutcome(
                RecordStatus.valueOf(row.getString("state")),
                ColumnValues.message(row, "reason"),
                row.getBoolean("held"));
        GroupOutcome left = outcome.state() == RecordStatus.DEAD
                ? new GroupOutcome(
                        RecordStatus.DEAD, Message.of("storage.left-group-could-not", outcome.reason()), outcome.held())
                : GroupOutcome.NOTHING;
        return ColumnValues.text(row, "failure")
                .map(Message::fromStored)
                .map(GroupOutcome::dead)
                .orElse(row.getBoolean("gone") ? left : outcome);
    }
}
