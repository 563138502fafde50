package io.bactrian.ledger;

import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import org.jdbi.v3.core.Handle;

/** Pushed records that are durable and not yet written. Anyone may add; only a scenario's writer takes. */
public final class Inbox {
    private static final int CALLS_IN_A_LOAD = 1000;
    private static final int CHARACTERS_IN_A_LOAD = 2 << 20;

    /**
     * @param records a JSON array
     * @param mostWaiting how many calls the scenario may have waiting
     */
    public record Post(String scenario, String deliveryId, String records, long mostWaiting) {}

    public enum Admission {
        QUEUED,
        REPEAT,
        FULL
    }

    public record Entry(long id, String deliveryId, String records) {}

    private final Database database;

    Inbox(Database database) {
        this.database = database;
    }

    /** In one commit, and in order. */
    public List<Admission> add(List<Post> posts, Instant now) {
        return database.write(handle -> {
            Map<String, Tray> trays = new TreeMap<>();
            List<Admission> admissions = posts.stream()
                    .map(post -> trays.computeIfAbsent(
                                    post.scenario(),
                                    name -> new Tray(
                                            backlog(handle, name), known(handle, name, posts), new ArrayList<>()))
                            .admit(post))
                    .toList();
            trays.forEach((scenario, tray) -> {
                Bulk.each(
                        handle,
                        "insert into delivery values (?, ?, ?, null)",
                        tray.queued,
                        post -> List.of(scenario, post.deliveryId(), now.toEpochMilli()));
                Bulk.each(
                        handle,
                        "insert into inbox (scenario, delivery_id, records) values (?, ?, ?)",
                        tray.queued,
                        post -> List.of(scenario, post.deliveryId(), post.records()));
                handle.execute(
                        "insert into backlog values (?, ?) on conflict (scenario) do update set calls = backlog.calls + excluded.calls",
                        scenario,
                        tray.queued.size());
            });
            return admissions;
        });
    }

    /** One scenario's share of a commit. */
    private record Tray(long waiting, Set<String> ids, List<Post> queued) {
        /** A sender that repeats a stored call must not be told that it was not stored, even when the backlog is full. */
        Admission admit(Post post) {
            String id = Columns.storable(post.deliveryId());
            if (ids.contains(id)) {
                return Admission.REPEAT;
            }
            if (waiting + queued.size() >= post.mostWaiting()) {
                return Admission.FULL;
            }
            ids.add(id);
            queued.add(post);
            return Admission.QUEUED;
        }
    }

    private static Set<String> known(Handle handle, String scenario, List<Post> posts) {
        return new HashSet<>(Bulk.select(
                handle,
                "select delivery_id from delivery where scenario = ? and delivery_id in (<keys>)",
                List.of(scenario),
                posts.stream()
                        .filter(post -> post.scenario().equals(scenario))
                        .map(Post::deliveryId)
                        .toList(),
                row -> row.getString(1)));
    }

    /** Of each scenario that has one, whether or not its file is still there. */
    public Map<String, Long> backlogs() {
        return database.read(handle -> handle.select("select scenario, calls from backlog where calls > 0")
                .map((row, context) -> Map.entry(row.getString(1), row.getLong(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue, Long::sum, TreeMap::new)));
    }

    public long backlog(String scenario) {
        return database.read(handle -> backlog(handle, scenario));
    }

    private static long backlog(Handle handle, String scenario) {
        return handle.select("select calls from backlog where scenario = ?", scenario)
                .mapTo(Long.class)
                .findOne()
                .orElse(0L);
    }

    /** The oldest, up to an id and to a size that memory can hold. */
    public List<Entry> oldest(String scenario, long lastId) {
        AtomicLong size = new AtomicLong();
        return database.read(handle -> {
            long upTo = handle.select(
                            "select id, length(records) from inbox where scenario = ? and id <= ? order by id limit ?",
                            scenario,
                            lastId,
                            CALLS_IN_A_LOAD)
                    .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                    .withStream(calls -> calls.takeWhile(call -> size.getAndAdd(call.getValue()) < CHARACTERS_IN_A_LOAD)
                            .mapToLong(Map.Entry::getKey)
                            .max()
                            .orElse(0));
            return handle.select(
                            "select id, delivery_id, records from inbox where scenario = ? and id <= ? order by id",
                            scenario,
                            upTo)
                    .map((row, context) -> new Entry(row.getLong(1), row.getString(2), row.getString(3)))
                    .list();
        });
    }

    public boolean hasAnyUpTo(String scenario, long lastId) {
        return database.read(
                handle -> handle.select("select 1 from inbox where scenario = ? and id <= ? limit 1", scenario, lastId)
                        .mapTo(Integer.class)
                        .findOne()
                        .isPresent());
    }

    /** @param refusals why a record of an entry was parked, by the entry's id */
    public void done(RunLog log, String scenario, List<Entry> entries, Map<Long, String> refusals) {
        log.write(handle -> {
            Bulk.each(handle, "delete from inbox where id = ?", entries, entry -> List.of(entry.id()));
            Bulk.each(
                    handle,
                    "update delivery set refusal = ? where scenario = ? and delivery_id = ?",
                    entries,
                    entry -> List.of(refusals.getOrDefault(entry.id(), ""), scenario, entry.deliveryId()));
            handle.execute("update backlog set calls = calls - ? where scenario = ?", entries.size(), scenario);
        });
    }

    /** Nothing until the call has been written; then why a record of it was parked, or empty text. */
    public Optional<String> refusal(String scenario, String deliveryId) {
        return database.read(handle -> handle.select(
                        "select refusal from delivery where scenario = ? and delivery_id = ? and refusal is not null",
                        scenario,
                        deliveryId)
                .mapTo(String.class)
                .findOne());
    }
}
