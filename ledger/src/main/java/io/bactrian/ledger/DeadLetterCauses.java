package io.bactrian.ledger;

import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Open dead letters, in groups that have one cause. */
public final class DeadLetterCauses {
    /** The cause of every letter that the brake holds. */
    public static final String BRAKE = "brake";

    /** A letter keeps its id when its record or its reason changes, and its record then has a new event. */
    private static final String UNCHANGED =
            " not exists (select 1 from event e where e.scenario_id = d.scenario_id and e.source_key = d.source_key and e.kind = 'DEAD' and e.id > ?)";

    private static final int LONGEST = 120;
    private static final Pattern PARTICULAR =
            Pattern.compile("\\.ya?ml:\\d+|\"[^\"]*+\"|\\[[^]]*+]|(?<![\\w.-])[\\w.-]*\\d[\\w.-]*+");

    /**
     * @param first the id of its oldest letter
     * @param held how many of its letters may be in the target already
     */
    public record Group(String scenario, String cause, long first, long count, long held) {}

    private final LedgerDatabase database;

    DeadLetterCauses(LedgerDatabase database) {
        this.database = database;
    }

    /** The reason without its values, codes and numbers; but a line of a file is part of the cause. */
    static String of(LedgerChanges.NewLetter letter) {
        if (DeadLetter.isBraked(letter.reason())) {
            return BRAKE;
        }
        String reason = StringUtils.left(letter.reason().toString(), 4 * LONGEST);
        String general = letter.targetKey().length() > 1 ? reason.replace(letter.targetKey(), "0") : reason;
        String masked =
                PARTICULAR.matcher(general).replaceAll(found -> found.group().startsWith(".y") ? "$0" : "…");
        return Digests.fingerprint(StringUtils.left(masked, LONGEST)).substring(0, 12);
    }

    /** The largest first. */
    public List<Group> groups(String scenario, int limit) {
        String sql = """
                select min(id), count(*), cause, sum(case when held then 1 else 0 end) from dead_letter
                where closed_as is null and scenario_id = (select id from scenario where name = ?)
                group by cause order by 2 desc, 1 limit ?""";
        return database.list(
                row -> new Group(scenario, row.getString(3), row.getLong(1), row.getLong(2), row.getLong(4)),
                sql,
                scenario,
                limit);
    }

    /** Tells later on which letters have come or changed since now. */
    public long mark() {
        return database.one(Long.class, "select coalesce(max(id), 0) from event");
    }

    public boolean isUnchangedSince(long letter, long mark) {
        return database.hasRow("select 1 from dead_letter d where id = ? and" + UNCHANGED, letter, mark);
    }

    /** The open letters of a cause that are as they were at a mark, but for the held ones. */
    public List<Long> unchangedSince(String scenario, String cause, long mark) {
        String sql =
                "select id from dead_letter d where closed_as is null and scenario_id = (select id from scenario where name = ?) and cause = ? and not held and"
                        + UNCHANGED + " order by id";
        return database.list(Long.class, sql, scenario, cause, mark);
    }

    public List<DeadLetter> letters(String scenario, String cause, long afterId, int limit) {
        String condition = "where closed_as is null and s.name = ? and cause = ? and d.id > ? order by d.id limit ?";
        return new DeadLetterStore(database).page(condition, scenario, cause, afterId, limit);
    }

    /** Puts a person's note in the history of each letter's record. */
    public void note(List<Long> letters, Message note, Instant now) {
        String sql =
                "insert into event (scenario_id, source_key, happened_at, kind, detail) select scenario_id, source_key, ?, 'NOTE', ? from dead_letter where id = ?";
        database.write(handle -> {
            BulkStatements.each(handle, sql, letters, id -> List.of(now.toEpochMilli(), note, id));
            return true;
        });
    }
}
