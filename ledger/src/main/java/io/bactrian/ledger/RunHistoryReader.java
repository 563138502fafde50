package io.bactrian.ledger;

import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** What ran, and what became of each record. */
public final class RunHistoryReader {
    private static final String RUNS = "select r.*, s.name from run r join scenario s on s.id = r.scenario_id ";

    private final LedgerDatabase database;
    private final Predicate<String> hasWriter;

    RunHistoryReader(LedgerDatabase database, Predicate<String> hasWriter) {
        this.database = database;
        this.hasWriter = hasWriter;
    }

    public Optional<ScenarioState> state(String scenario) {
        return ScenarioState.find(database, scenario);
    }

    /** The newest first, of one scenario or of all. */
    public List<RunSummary> runs(Optional<String> scenario, int limit) {
        return scenario.map(name -> list("where s.name = ? order by r.id desc limit ?", name, limit))
                .orElseGet(() -> list("order by r.id desc limit ?", limit));
    }

    /** Nothing once it is forgotten. */
    public Optional<RunSummary> run(long id) {
        return list("where r.id = ?", id).stream().findFirst();
    }

    /** The id of the newest run that is over. A record that a later one has read may be newer than any read that begins now. */
    public long lastEndedRun(String scenario) {
        return runs(Optional.of(scenario), 2).stream()
                .filter(run -> run.status() != RunSummary.Status.RUNNING)
                .mapToLong(RunSummary::id)
                .findFirst()
                .orElse(0);
    }

    /** How many pieces of a run passed each step, by the step's id; and under {@link RunStore#PARTS}, how many parts it delivered. Nothing until it has ended. */
    public Map<String, Long> passed(long run) {
        Map<String, Long> passed = new HashMap<>();
        database.find(String.class, "select passed from run where id = ? and passed is not null", run)
                .map(json -> Row.fromJson(json).fields())
                .ifPresent(counts -> counts.forEach(
                        (step, count) -> passed.put(step, Values.number(count).longValue())));
        return passed;
    }

    /** A few records that were delivered or parked, as they were read, in JSON by their source keys. They may hold secrets. */
    public Map<String, String> samples(String scenario, int limit) {
        String sql =
                "select source_key, source from event where scenario_id = (select id from scenario where name = ?) and source is not null and kind <> 'FILTERED' order by source_key desc limit ?";
        String recent =
                "select source_key, source from sample where scenario_id = (select id from scenario where name = ?) order by id desc limit ?";
        Map<String, String> samples = new LinkedHashMap<>();
        Stream.of(recent, sql)
                .flatMap(query -> database.list(ColumnValues::pair, query, scenario, limit).stream())
                .limit(limit)
                .forEach(sample -> samples.putIfAbsent(sample.getKey(), sample.getValue()));
        return samples;
    }

    private List<RunSummary> list(String condition, @Nullable Object... arguments) {
        return database.read(handle -> handle.select(RUNS + condition, arguments)
                .map((row, context) -> {
                    RunSummary.Status status = RunSummary.Status.valueOf(row.getString("status"));
                    boolean abandoned = status == RunSummary.Status.RUNNING && !hasWriter.test(row.getString("name"));
                    return run(row, abandoned ? RunSummary.Status.INTERRUPTED : status);
                })
                .list());
    }

    /** The last ordinary run: a backfill or a replay that went well says nothing about the scenario's health. */
    public Optional<RunSummary> lastRun(String scenario) {
        String condition =
                "where r.id = (select max(id) from run where kind in ('RUN', 'PUSH') and scenario_id = (select id from scenario where name = ?))";
        return list(condition, scenario).stream().findFirst();
    }

    /** When a run last went well; or, if only those that found a record count, when one last did. */
    public Optional<Instant> lastSuccess(String scenario, long leastRead) {
        String condition =
                "where r.id = (select max(id) from run where kind in ('RUN', 'PUSH') and status = 'DONE' and filtered + unchanged + delivered + dead >= ? and scenario_id = (select id from scenario where name = ?))";
        return list(condition, leastRead, scenario).stream().findFirst().flatMap(RunSummary::ended);
    }

    /** The target keys of the first few records withdrawn in runs after this one, and how many there are. */
    public Withdrawals withdrawnAfter(String scenario, long run) {
        List<RunSummary> runs = list("where s.name = ? and r.id > ? and withdrawn > 0 order by r.id", scenario, run);
        String sql = """
                select r.target_key from event e
                join record r on r.scenario_id = e.scenario_id and r.source_key = e.source_key and r.leg = 0
                where e.kind = 'WITHDRAWN' and e.run_id = ? order by e.id limit 5""";
        return new Withdrawals(
                runs.stream().mapToLong(each -> each.counts().withdrawn()).sum(),
                runs.stream().mapToLong(RunSummary::id).max().orElse(run),
                runs.isEmpty()
                        ? List.of()
                        : database.list(String.class, sql, runs.get(0).id()));
    }

    /** What the runs that began in a span have come to. */
    public Activity activity(String scenario, Instant start, Instant end) {
        return database.find(
                        row -> new Activity(row.getLong(1), row.getLong(2), row.getLong(3)),
                        """
        select count(*), coalesce(sum(case when status = 'FAILED' then 1 else 0 end), 0), coalesce(sum(delivered), 0) from run
        where scenario_id = (select id from scenario where name = ?) and started_at >= ? and started_at < ?""",
                        scenario,
                        start.toEpochMilli(),
                        end.toEpochMilli())
                .orElseThrow();
    }

    public record Activity(long runs, long failed, long delivered) {}

    public record Withdrawals(long count, long lastRun, List<String> someKeys) {}

    static RunSummary run(Handle handle, long id) {
        return handle.select(RUNS + "where r.id = ?", id)
                .map((row, context) -> run(row, RunSummary.Status.valueOf(row.getString("status"))))
                .one();
    }

    private static RunSummary run(ResultSet row, RunSummary.Status status) throws SQLException {
        return new RunSummary(
                row.getLong("id"),
                row.getString("name"),
                RunSummary.Kind.valueOf(row.getString("kind")),
                status,
                Instant.ofEpochMilli(row.getLong("started_at")),
                ColumnValues.time(row, "ended_at"),
                ColumnValues.time(row, "window_start"),
                ColumnValues.time(row, "window_end"),
                RunCounts.of(row),
                ColumnValues.text(row, "error").map(Message::fromStored));
    }

    /** Every record, in any scenario, that has this as its source key or its target key; or else as the number that the target gave it. */
    public List<RecordTrace> trace(String key) {
        return database.read(handle -> {
            Map<Long, String> scenarios = new LinkedHashMap<>();
            handle.select("select id, name from scenario order by name")
                    .map((row, context) -> Map.entry(row.getLong("id"), row.getString("name")))
                    .forEach(scenario -> scenarios.put(scenario.getKey(), scenario.getValue()));
            List<RecordTrace> found = new ArrayList<>();
            scenarios.forEach((id, name) -> found.addAll(trace(handle, id, name, key)));
            if (found.isEmpty()) {
                scenarios.forEach((id, name) -> found.addAll(traces(handle, id, name, deliveredAs(handle, id, key))));
            }
            return List.copyOf(found);
        });
    }

    /** No index has such numbers, so this reads the scenario's events. It is a reply's last argument; in format 2, its last word. */
    static List<String> deliveredAs(Handle handle, long scenario, String number) {
        String sql =
                "select distinct source_key from event where scenario_id = ? and kind = 'DELIVERED' and substr(rtrim(detail, ']'), length(rtrim(detail, ']')) + 1 - ?) = ? limit 100";
        return Stream.of("," + Json.write(number), " as " + number)
                .flatMap(ending ->
                        texts(handle, sql, scenario, ending.codePointCount(0, ending.length()), ending).stream())
                .distinct()
                .toList();
    }

    /** @param records the name of a scenario, or of its parts */
    public Optional<RecordTrace> trace(String records, String sourceKey) {
        return database
                .read(handle -> traces(
                        handle,
                        BulkStatements.number(handle, "select id from scenario where name = ?", records)
                                .orElse(0),
                        records,
                        List.of(sourceKey)))
                .stream()
                .findFirst();
    }

    private static List<RecordTrace> trace(Handle handle, long id, String scenario, String key) {
        List<String> sourceKeys = ownKeys(handle, id, key);
        if (scenario.endsWith(RunStore.PARTS)) {
            sourceKeys.addAll(partsOf(handle, id, key));
        }
        return traces(handle, id, scenario, sourceKeys);
    }

    /** The source keys that a key of either system may stand for. */
    static List<String> ownKeys(Handle handle, long id, String key) {
        List<String> sourceKeys = new ArrayList<>(List.of(key));
        RecordTable.byOtherTargetKey(handle, id, List.of(key)).forEach(record -> sourceKeys.add(record.sourceKey()));
        // A record that was parked for changing its key is still tracked under the old one.
        String parked =
                "select source_key from dead_letter where scenario_id = ? and target_key = ? and closed_as is null";
        sourceKeys.addAll(texts(handle, parked, id, key));
        return sourceKeys;
    }

    private static List<RecordTrace> traces(Handle handle, long id, String scenario, List<String> sourceKeys) {
        return RecordTable.bySourceKey(handle, id, sourceKeys).stream()
                .filter(record -> record.targetIndex() == 0)
                .map(record -> {
                    record.letter(DeadLetterStore.openBySourceKey(handle, id, List.of(record.sourceKey())).stream()
                            .filter(any -> !scenario.endsWith(RunStore.PARTS))
                            .findFirst());
                    return new RecordTrace(scenario, record, EventTable.of(handle, id, record.sourceKey()));
                })
                .toList();
    }

    /** The parts that a source record was split into, and those of the groups that it is in. */
    static List<String> partsOf(Handle handle, long parts, String key) {
        List<String> bundles = new ArrayList<>(List.of(RecordKeys.escape(key)));
        String groupsOfKey =
                "select distinct bundle from member where source_key = ? and (sent or " + GroupStore.NOT_DISCARDED
                        + ") and scenario_id = (select w.id from scenario w join scenario p on p.name = w.name || ? where p.id = ?)";
        bundles.addAll(texts(handle, groupsOfKey, key, RunStore.PARTS, parts));
        String partsOfGroup =
                "select source_key from record where scenario_id = ? and source_key > ? and source_key < ? limit 100";
        return bundles.stream()
                .flatMap(group -> texts(handle, partsOfGroup, parts, group + "|", group + "}").stream())
                .toList();
    }

    private static List<String> texts(Handle handle, String sql, Object... values) {
        return handle.select(sql, values).mapTo(String.class).list();
    }
}
