package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jdbi.v3.core.Handle;

/** What rechecks have found. A finding stays open until its record is mended or sent again, or a person accepts it. */
public final class FindingStore {
    private static final String ALL =
            "select f.*, s.name from finding f join scenario s on s.id = f.scenario_id where ";
    private static final String OF_SCENARIO = "s.name in (?, ?)";

    /** @param records the name of the scenario, or of its parts */
    public record Stored(long id, String records, Finding finding, Instant foundAt) {
        public String scenario() {
            return Strings.CS.removeEnd(records, RunStore.PARTS);
        }
    }

    private final LedgerDatabase database;

    FindingStore(LedgerDatabase database) {
        this.database = database;
    }

    public long countOpen(String scenario) {
        return database.one(
                Long.class,
                "select count(*) from finding f join scenario s on s.id = f.scenario_id where note is null and "
                        + OF_SCENARIO,
                scenario,
                scenario + RunStore.PARTS);
    }

    /** The next ones after an id, oldest first. */
    public List<Stored> open(String scenario, long after, int limit) {
        return database.list(
                FindingStore::read,
                ALL + "note is null and " + OF_SCENARIO + " and f.id > ? order by f.id limit ?",
                scenario,
                scenario + RunStore.PARTS,
                after,
                limit);
    }

    /** Oldest first, a page at a time. */
    public Stream<List<Stored>> allOpen(String scenario) {
        return KeysetPaging.pages(open(scenario, 0, 500), last -> open(scenario, last.id(), 500));
    }

    public Optional<Stored> findOpen(long id) {
        return database.find(FindingStore::read, ALL + "note is null and f.id = ?", id);
    }

    public long newestId() {
        return database.one(Long.class, "select coalesce(max(id), 0) from finding");
    }

    /**
     * Open or not, by source key.
     *
     * @param records the name of a scenario, or of its parts
     */
    public Map<String, Finding> of(String records, Collection<String> sourceKeys) {
        return database.read(handle -> of(handle, records, sourceKeys));
    }

    private static Map<String, Finding> of(Handle handle, String records, Collection<String> sourceKeys) {
        return BulkStatements.select(
                        handle,
                        ALL + "s.name = ? and f.source_key in (<keys>)",
                        List.of(records),
                        sourceKeys,
                        FindingStore::read)
                .stream()
                .map(Stored::finding)
                .collect(Collectors.toMap(Finding::sourceKey, Function.identity()));
    }

    /**
     * @param records the name of a scenario, or of its parts
     * @param sound the source keys of records with which nothing is wrong
     */
    public void update(String records, List<Finding> found, List<String> sound, Instant now) {
        if (found.isEmpty() && sound.isEmpty()) {
            return;
        }
        database.write(handle -> {
            long id = BulkStatements.number(handle, "select id from scenario where name = ?", records)
                    .orElseThrow();
            Map<String, Finding> known =
                    of(handle, records, found.stream().map(Finding::sourceKey).toList());
            List<Finding> news = found.stream()
                    .filter(finding -> Optional.ofNullable(known.get(finding.sourceKey()))
                            .filter(finding::saysTheSameAs)
                            .isEmpty())
                    .toList();
            BulkStatements.update(
                    handle,
                    "delete from finding where scenario_id = ? and source_key in (<keys>)",
                    List.of(id),
                    Stream.concat(sound.stream(), news.stream().map(Finding::sourceKey))
                            .toList());
            BulkStatements.each(
                    handle,
                    "insert into finding (scenario_id, source_key, shown_key, kind, detail, expected, read_in, found_at, note) values (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    news,
                    finding -> List.of(
                            id,
                            finding.sourceKey(),
                            finding.shownKey(),
                            finding.kind().name(),
                            finding.detail(),
                            finding.expected(),
                            finding.readIn(),
                            now.toEpochMilli(),
                            finding.note()));
            return true;
        });
    }

    /** In one commit, with the note in each record's history. */
    public void accept(List<Long> ids, String note, Instant now) {
        database.write(handle -> {
            for (long id : ids) {
                handle.select("select scenario_id, source_key from finding where id = ? and note is null", id)
                        .map((row, context) -> Map.entry(row.getLong(1), row.getString(2)))
                        .findOne()
                        .ifPresent(record -> EventTable.append(
                                handle,
                                record.getKey(),
                                null,
                                List.of(RecordHistoryEvent.plain(
                                        record.getValue(),
                                        now,
                                        RecordHistoryEvent.Kind.NOTE,
                                        Message.of("storage.finding-accepted", id, note)))));
                handle.execute("update finding set note = ? where id = ? and note is null", note, id);
            }
            return true;
        });
    }

    /** Those of records that this run has written or withdrawn. A write does not remove a second copy. */
    static void closeSent(Handle handle, long scenario, long run) {
        String own = "scenario_id in (select p.id from scenario p join scenario w on p.name in (w.name, w.name || '"
                + RunStore.PARTS + "') where w.id = ?)";
        if (BulkStatements.number(handle, "select 1 from finding where " + own + " limit 1", scenario)
                .isEmpty()) {
            return;
        }
        for (String table : RecordTable.BOTH) {
            handle.execute(
                    "delete from finding where kind <> 'DOUBLED' and " + own + " and exists (select 1 from " + table
                            + " r where r.scenario_id = finding.scenario_id and r.source_key = finding.source_key and r.leg = 0 and r.run_id = ?"
                            + " and (r.state = 'DELIVERED' or (r.state = 'FILTERED' and (not r.in_target or r.digest = ?))))",
                    scenario,
                    run,
                    TargetState.WITHDRAWN);
        }
    }

    private static Stored read(ResultSet row) throws SQLException {
        Finding finding = new Finding(
                row.getString("source_key"),
                row.getString("shown_key"),
                Finding.Kind.valueOf(row.getString("kind")),
                ColumnValues.message(row, "detail"),
                ColumnValues.text(row, "expected"),
                row.getLong("read_in"),
                ColumnValues.text(row, "note"));
        return new Stored(
                row.getLong("id"), row.getString("name"), finding, Instant.ofEpochMilli(row.getLong("found_at")));
    }
}
