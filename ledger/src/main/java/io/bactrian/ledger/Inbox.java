package io.bactrian.ledger;

import static java.util.Objects.requireNonNull;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jspecify.annotations.Nullable;

/** Pushed records that are durable, with a cursor at the last that is written. Anyone may add; only a scenario's writer takes. */
public final class Inbox {
    /** The id of the last written call that the inbox still has, for a row of it. */
    static final String CURSOR = "coalesce((select written from backlog where backlog.scenario = inbox.scenario), 0)";

    /** As a condition that can use the index. It takes the scenario twice. */
    private static final String WAITING =
            "scenario = ? and id > coalesce((select written from backlog where scenario = ?), 0)";

    private static final int CALLS_IN_A_PAGE = 1000;
    private static final int CHARACTERS_IN_A_PAGE = 2 << 20;

    /**
     * @param records a JSON array
     * @param mostWaiting how many calls the scenario may have waiting
     * @param answered whether its sender has had 200 already, so that it is kept even if another call has its id
     * @param logged present if, once it is queued, it is also its own entry in the log of calls
     */
    public record NewEntry(
            String scenario,
            String deliveryId,
            String records,
            long mostWaiting,
            boolean answered,
            WebhookCallLog.@Nullable Envelope logged) {
        public NewEntry(String scenario, String deliveryId, String records, long mostWaiting) {
            this(scenario, deliveryId, records, mostWaiting, false, null);
        }

        public NewEntry asAnswered() {
            return new NewEntry(scenario, deliveryId, records, Long.MAX_VALUE, true, logged);
        }

        public NewEntry loggedWith(WebhookCallLog.Envelope envelope) {
            return new NewEntry(scenario, deliveryId, records, mostWaiting, answered, envelope);
        }

        private NewEntry underOwnId() {
            return new NewEntry(scenario, Digests.fingerprint(deliveryId + records), records, mostWaiting);
        }

        private List<?> values(String tag, Instant now) {
            Optional<WebhookCallLog.Envelope> envelope = Optional.ofNullable(logged);
            return List.of(
                    scenario,
                    deliveryId,
                    records,
                    tag,
                    envelope.map(any -> now.toEpochMilli()),
                    envelope.map(WebhookCallLog.Envelope::start),
                    envelope.map(WebhookCallLog.Envelope::end),
                    envelope.map(WebhookCallLog.Envelope::reply));
        }
    }

    public enum Admission {
        QUEUED,
        REPEAT,
        /** An earlier call had its id, and other records. */
        CONFLICT,
        FULL
    }

    /** @param name what no other call has, in this ledger or in one that it replaces */
    public record Entry(long id, String name, String deliveryId, String records) {}

    /**
     * How far the oldest call has been written.
     *
     * @param refusal why one of the settled records was parked, or empty text
     */
    public record Progress(int settled, Message refusal) {
        public static final Progress NONE = new Progress(0, Message.NONE);
    }

    private final LedgerDatabase database;

    Inbox(LedgerDatabase database) {
        this.database = database;
    }

    /** In one commit, and in order. */
    public List<Admission> add(List<NewEntry> entries, Instant now) {
        return database.write(handle -> add(handle, entries, now));
    }

    static List<Admission> add(Handle handle, List<NewEntry> entries, Instant now) {
        Map<String, ScenarioBatch> batches = new TreeMap<>();
        List<Admission> admissions = entries.stream()
                .map(entry -> batches.computeIfAbsent(entry.scenario(), name -> batch(handle, name, entries))
                        .admit(entry))
                .toList();
        String tag =
                "-" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextInt());
        batches.forEach((scenario, batch) -> {
            BulkStatements.each(
                    handle,
                    "insert into delivery (scenario, delivery_id, received_at, digest) values (?, ?, ?, ?)",
                    batch.queued,
                    entry -> List.of(scenario, entry.deliveryId(), now.toEpochMilli(), batch.digest(entry)));
            String insertCall =
                    "insert into inbox (scenario, delivery_id, records, tag, called_at, body_start, body_end, reply) values (?, ?, ?, ?, ?, ?, ?, ?)";
            BulkStatements.each(handle, insertCall, batch.queued, entry -> entry.values(tag, now));
            BulkStatements.execute(
                    handle,
                    "insert into backlog (scenario, calls) values (?, ?) on conflict (scenario) do update set calls = backlog.calls + excluded.calls",
                    scenario,
                    batch.queued.size());
        });
        return admissions;
    }

    /** What would become of it now. Nothing is stored. */
    public Admission judge(NewEntry entry) {
        return database.read(
                handle -> batch(handle, entry.scenario(), List.of(entry)).admit(entry));
    }

    /**
     * One scenario's share of a commit.
     *
     * @param digests by delivery id; empty text for a call from before they were kept
     */
    private record ScenarioBatch(long waiting, Map<String, String> digests, List<NewEntry> queued) {
        /** A sender that repeats a stored call must not be told that it was not stored, even when the backlog is full. */
        Admission admit(NewEntry entry) {
            String id = ColumnValues.storable(entry.deliveryId());
            String digest = Digests.fingerprint(entry.records());
            String known = digests.get(id);
            if (known != null && (known.isEmpty() || known.equals(digest))) {
                return Admission.REPEAT;
            }
            if (known != null) {
                return entry.answered ? admit(entry.underOwnId()) : Admission.CONFLICT;
            }
            if (waiting + queued.size() >= entry.mostWaiting()) {
                return Admission.FULL;
            }
            digests.put(id, digest);
            queued.add(entry);
            return Admission.QUEUED;
        }

        String digest(NewEntry entry) {
            return requireNonNull(digests.get(ColumnValues.storable(entry.deliveryId())));
        }
    }

    private static ScenarioBatch batch(Handle handle, String scenario, List<NewEntry> entries) {
        long waiting = backlog(handle, scenario);
        List<String> ids = entries.stream()
                .filter(entry -> entry.scenario().equals(scenario))
                .flatMap(entry -> entry.answered ? Stream.of(entry, entry.underOwnId()) : Stream.of(entry))
                .map(NewEntry::deliveryId)
                .toList();
        String sql = "select delivery_id, digest from delivery where scenario = ? and delivery_id in (<keys>)";
        Map<String, String> digests = new HashMap<>();
        BulkStatements.select(handle, sql, List.of(scenario), ids, ColumnValues::pair)
                .forEach(call -> digests.put(call.getKey(), call.getValue()));
        return new ScenarioBatch(waiting, digests, new ArrayList<>());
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
        return BulkStatements.number(handle, "select calls from backlog where scenario = ?", scenario)
                .orElse(0);
    }

    /** The oldest, up to an id and to a size that memory can hold. */
    public List<Entry> oldest(String scenario, long lastId) {
        AtomicLong size = new AtomicLong();
        return database.read(handle -> {
            String lengths =
                    "select id, length(records) from inbox where " + WAITING + " and id <= ? order by id limit ?";
            long upTo = handle.select(lengths, scenario, scenario, lastId, CALLS_IN_A_PAGE)
                    .map((row, context) -> Map.entry(row.getLong(1), row.getLong(2)))
                    .withStream(calls -> calls.takeWhile(call -> size.getAndAdd(call.getValue()) < CHARACTERS_IN_A_PAGE)
                            .mapToLong(Map.Entry::getKey)
                            .max()
                            .orElse(0));
            String entries =
                    "select id, tag, delivery_id, records from inbox where " + WAITING + " and id <= ? order by id";
            return handle.select(entries, scenario, scenario, upTo)
                    .map((row, context) -> new Entry(
                            row.getLong(1),
                            "call " + row.getLong(1) + row.getString(2),
                            row.getString(3),
                            row.getString(4)))
                    .list();
        });
    }

    public boolean hasAnyUpTo(String scenario, long lastId) {
        return database.hasRow(
                "select 1 from inbox where " + WAITING + " and id <= ? limit 1", scenario, scenario, lastId);
    }

    public Progress progress(String scenario) {
        String sql = "select settled, refusal from backlog where scenario = ?";
        return database.find(row -> new Progress(row.getInt(1), ColumnValues.message(row, "refusal")), sql, scenario)
                .orElse(Progress.NONE);
    }

    /**
     * @param entries the oldest
     * @param refusals why a record of an entry was parked, by the entry's id
     * @param next of the call that is then the oldest
     */
    public void done(RunStore store, String scenario, List<Entry> entries, Map<Long, Message> refusals, Progress next) {
        store.write(handle -> {
            if (!entries.isEmpty()) {
                long last = entries.get(entries.size() - 1).id();
                BulkStatements.execute(
                        handle,
                        "delete from inbox where " + WAITING + " and id <= ? and reply is null",
                        scenario,
                        scenario,
                        last);
                moveCursor(handle, scenario, last);
            }
            String settle = "update delivery set refusal = ? where scenario = ? and delivery_id in (<keys>)";
            entries.stream()
                    .collect(Collectors.groupingBy(
                            entry -> refusals.getOrDefault(entry.id(), Message.NONE),
                            Collectors.mapping(Entry::deliveryId, Collectors.toList())))
                    .forEach((refusal, ids) -> BulkStatements.update(handle, settle, List.of(refusal, scenario), ids));
            String shortenBacklog = "update backlog set calls = calls - ?, settled = ?, refusal = ? where scenario = ?";
            handle.execute(shortenBacklog, entries.size(), next.settled(), next.refusal(), scenario);
        });
    }

    private static void moveCursor(Handle handle, String scenario, long upTo) {
        String sql =
                "update backlog set written = coalesce((select max(id) from inbox where scenario = ? and id <= ?), 0) where scenario = ?";
        BulkStatements.execute(handle, sql, scenario, upTo, scenario);
    }

    /** Drops a scenario's waiting calls that it had also accepted under another name. */
    static void dropRepeats(Handle handle, String scenario, String otherName) {
        String repeats = """
                select own.delivery_id from delivery own join delivery other on other.delivery_id = own.delivery_id
                where own.scenario = ? and own.refusal is null and other.scenario = ? and other.digest in (own.digest, '')""";
        handle.execute(
                "delete from inbox where " + WAITING + " and delivery_id in (" + repeats + ")",
                scenario,
                scenario,
                scenario,
                otherName);
        handle.execute(
                "delete from delivery where scenario = ? and delivery_id in (" + repeats + ")",
                scenario,
                scenario,
                otherName);
    }

    /** Calls may have come under both names. One cursor cannot pass over a waiting call, so written ones after that go. */
    static void rename(Handle handle, String from, String to) {
        String ofBoth = " from inbox where scenario in (?, ?) and id ";
        long firstWaiting = handle.select(
                        "select coalesce(min(id), " + Long.MAX_VALUE + ")" + ofBoth + "> " + CURSOR, from, to)
                .mapTo(Long.class)
                .one();
        handle.execute("delete" + ofBoth + "> ? and id <= " + CURSOR, from, to, firstWaiting);
        handle.execute("update inbox set scenario = ? where scenario = ?", to, from);
        handle.execute("delete from backlog where scenario in (?, ?)", from, to);
        handle.execute(
                "insert into backlog (scenario, calls) select ?, count(*) from inbox where scenario = ? and id >= ?",
                to,
                to,
                firstWaiting);
        moveCursor(handle, to, firstWaiting - 1);
    }

    /** Nothing until the call has been written; then why a record of it was parked, or empty text. */
    public Optional<Message> refusal(String scenario, String deliveryId) {
        String sql = "select refusal from delivery where scenario = ? and delivery_id = ? and refusal is not null";
        return database.find(Message.class, sql, scenario, deliveryId);
    }
}
