package io.bactrian.ledger;

import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.statement.PreparedBatch;
import org.jspecify.annotations.Nullable;

/** The table of dead letters. */
public final class DeadLetterStore {
    private static final String ALL = "select d.*, s.name from dead_letter d join scenario s on s.id = d.scenario_id ";

    private static final String WHOLE = "s.name not like '%" + RunStore.PARTS + "'";

    private final LedgerDatabase database;

    DeadLetterStore(LedgerDatabase database) {
        this.database = database;
    }

    /** Open or closed. */
    public Optional<DeadLetter> find(long id) {
        return database.find(DeadLetterStore::read, ALL + "where d.id = ? and " + WHOLE, id);
    }

    /** Some open ones, oldest first, of one scenario or of all. There may be millions, so they come in pages. */
    public List<DeadLetter> open(Optional<String> scenario, long afterId, int limit) {
        String condition = "where d.id > ? and closed_as is null and s.name = coalesce(?, s.name) and " + WHOLE
                + " order by d.id limit ?";
        return page(condition, afterId, scenario.orElse(null), limit);
    }

    /** The first few that do not wait for the brake. */
    public List<DeadLetter> unbraked(String scenario, long afterId, int limit) {
        String condition = "where d.id > ? and closed_as is null and s.name = ? and cause <> ? order by d.id limit ?";
        return page(condition, afterId, scenario, DeadLetterCauses.BRAKE, limit);
    }

    public long newestId() {
        return database.read(DeadLetterStore::newestId);
    }

    static long newestId(Handle handle) {
        return handle.select("select coalesce(max(id), 0) from dead_letter")
                .mapTo(Long.class)
                .one();
    }

    /** Oldest first, read a page at a time. */
    public Stream<DeadLetter> allOpen(Optional<String> scenario) {
        return KeysetPaging.pages(open(scenario, 0, 500), last -> open(scenario, last.id(), 500))
                .flatMap(List::stream);
    }

    public long countOpen(String scenario) {
        return database.one(Long.class, """
                select count(*) from dead_letter
                where closed_as is null and scenario_id = (select id from scenario where name = ?)""", scenario);
    }

    /** Those whose time for a replay has come. */
    public List<DeadLetter> due(String scenario, Instant now, long afterId, int limit) {
        String condition =
                "where d.id > ? and closed_as is null and s.name = ? and retry_at <= ? order by d.id limit ?";
        return page(condition, afterId, scenario, now.toEpochMilli(), limit);
    }

    static boolean anyOpen(Handle handle, long scenario) {
        String sql = "select 1 from dead_letter where scenario_id = ? and closed_as is null limit 1";
        return BulkStatements.number(handle, sql, scenario).isPresent();
    }

    static List<DeadLetter> openBySourceKey(Handle handle, long scenario, Collection<String> keys) {
        String sql = ALL + "where scenario_id = ? and source_key in (<keys>) and closed_as is null";
        return BulkStatements.select(handle, sql, List.of(scenario), keys, DeadLetterStore::read);
    }

    List<DeadLetter> page(String condition, @Nullable Object... values) {
        return database.page(DeadLetterStore::read, DeadLetter::source, ALL + condition, values);
    }

    private static DeadLetter read(ResultSet row) throws SQLException {
        return new DeadLetter(
                row.getLong("id"),
                row.getString("name"),
                row.getString("source_key"),
                row.getString("target_key"),
                row.getString("source"),
                row.getLong("read_in"),
                ColumnValues.message(row, "reason"),
                row.getBoolean("held"),
                new DeadLetter.Retry(row.getInt("replays"), ColumnValues.time(row, "retry_at")),
                Instant.ofEpochMilli(row.getLong("parked_at")),
                ColumnValues.text(row, "closed_as").map(DeadLetter.Closing::valueOf));
    }

    /** A key that is parked already keeps its letter's id. */
    static void park(Handle handle, long scenario, List<LedgerChanges.NewLetter> newLetters) {
        if (newLetters.isEmpty()) {
            return;
        }
        try (PreparedBatch update = handle.prepareBatch("""
                        update dead_letter set target_key = :targetKey, source = :source, read_in = :readIn, reason = :reason, cause = :cause,
                            held = :held, replays = :replays, retry_at = :retryAt
                        where scenario_id = :scenario and source_key = :key and closed_as is null""");
                PreparedBatch insert = handle.prepareBatch("""
                        insert into dead_letter (scenario_id, source_key, target_key, source, read_in, reason, cause, held, replays,
                            retry_at, parked_at)
                        values (:scenario, :key, :targetKey, :source, :readIn, :reason, :cause, :held, :replays, :retryAt, :now)""")) {
            for (LedgerChanges.NewLetter letter : newLetters) {
                Long retryAt = letter.retry().at().map(Instant::toEpochMilli).orElse(null);
                (letter.record().letter().isPresent() ? update : insert)
                        .bind("scenario", scenario)
                        .bind("key", letter.record().sourceKey())
                        .bind("targetKey", letter.targetKey())
                        .bind("source", letter.source())
                        .bind("readIn", letter.record().lastRead().orElseThrow().readIn())
                        .bind("reason", letter.reason())
                        .bind("cause", DeadLetterCauses.of(letter))
                        .bind("held", letter.held())
                        .bind("replays", letter.retry().replays())
                        .bind("retryAt", retryAt)
                        .bind("now", letter.at().toEpochMilli())
                        .add();
            }
            update.execute();
            insert.execute();
        }
    }

    static void refresh(Handle handle, Map<Long, LedgerChanges.Refresh> refreshed) {
        String sql =
                "update dead_letter set source_key = ?, source = ?, read_in = ? where id = ? and closed_as is null";
        BulkStatements.each(
                handle, sql, refreshed, (id, newer) -> List.of(newer.sourceKey(), newer.source(), newer.readIn(), id));
    }

    static void close(Handle handle, Map<Long, DeadLetter.Closing> closings) {
        String sql = "update dead_letter set closed_as = ? where id = ?";
        BulkStatements.each(handle, sql, closings, (id, closing) -> List.of(closing.name(), id));
    }
}
