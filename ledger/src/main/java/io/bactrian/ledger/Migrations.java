package io.bactrian.ledger;

import io.bactrian.transforms.data.Digests;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.configuration.FluentConfiguration;

/** Brings a ledger to the current format. A released migration is never edited: the next change is a new one. */
final class Migrations {
    static final int CURRENT = 8;
    private static final String HISTORY = "flyway_schema_history";

    private Migrations() {}

    /**
     * Asked first because Flyway takes longer to start than a quiet run takes to finish.
     *
     * @return 0 if there is no ledger there
     */
    static int format(LedgerDatabase database, Optional<String> schema) {
        int version = database.read(handle -> {
            boolean begun = handle.queryMetadata(metadata -> metadata.getTables(
                            null, schema.map(name -> name.replace("_", "\\_")).orElse(null), HISTORY, null))
                    .map((row, context) -> true)
                    .findFirst()
                    .isPresent();
            String sql = "select coalesce(max(cast(version as integer)), 0) from " + HISTORY + " where success";
            return begun ? handle.select(sql).mapTo(Integer.class).one() : 0;
        });
        if (version > CURRENT) {
            throw new LedgerException(
                    "storage.ledger-format-newer-bactrian", database.store().name(), version, CURRENT);
        }
        return version;
    }

    static FluentConfiguration configure(DataSource connections, int format) {
        return Flyway.configure(Migrations.class.getClassLoader())
                .dataSource(connections)
                .target(Integer.toString(format))
                .locations("classpath:io/bactrian/ledger/migrations");
    }

    /** @param spellings what the migrations' placeholders stand for in this database */
    static void apply(FluentConfiguration flyway, Map<String, String> spellings) {
        Map<String, String> placeholders = new HashMap<>(spellings);
        placeholders.put(
                "ledgerId", Digests.fingerprint(UUID.randomUUID().toString()).substring(0, 12));
        flyway.placeholders(placeholders).load().migrate();
    }
}
