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

    private static final int LONGEST = 120;
    private static final Pattern PARTICULAR =
            Pattern.compile("\\.ya?ml:\\d+|\"[^\"]*+\"|\\[[^]]*+]|(?<![\\w.-])[\\w.-]*\\d[\\w.-]*+");

    /**
     * @param first the id of its oldest letter
     * @param last the id of its newest
     * @param held how many of its letters may be in the target already
     */
    public record Group(String scenario, String cause, long first, long last, long count, long held) {}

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
                select min(id), count(*), max(id), cause, sum(case when held then 1 else 0 end) from dead_letter
                where closed_as is null and scenario_id = (select id from scenario where name = ?)
                group by cause order by 2 desc, 1 limit ?""";
        return database.list(
                row -> new Group(
                        scenario, row.getString(4), row.getLong(1), row.getLong(3), row.getLong(2), row.getLong(5)),
                sql,
                scenario,
                limit);
    }

    /** The open letters of a cause up to an id, but for the held ones. */
    public List<Long> idsUpTo(String scenario, String cause, long lastId) {
        String sql =
                "select id from dead_letter where closed_as is null and scenario_id = (select id from scenario where name = ?) and cause = ? and id <= ? and not held order by id";
        return database.list(Long.class, sql, scenario, cause, lastId);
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
