package io.bactrian.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.zonky.test.db.postgres.embedded.EmbeddedPostgres;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** On a real PostgreSQL. */
class SharedLedgerTest extends ServiceContract {
    private static final AtomicInteger SCHEMAS = new AtomicInteger();
    private static EmbeddedPostgres postgres;

    private final String schema = "ledger_" + SCHEMAS.incrementAndGet();

    @BeforeAll
    static void startPostgres() throws IOException {
        postgres = EmbeddedPostgres.builder()
                .setLocaleConfig("locale", "C")
                .setLocaleConfig("encoding", "UTF8")
                .start();
    }

    @AfterAll
    static void stopPostgres() throws IOException {
        postgres.close();
    }

    @Override
    LedgerStore store() {
        return new PostgresLedgerStore(
                "dw", postgres.getJdbcUrl("postgres", "postgres"), new Properties(), schema, folder);
    }

    @Override
    void install(Path file, int format) {
        execute("drop schema " + schema + " cascade");
        close();
        try (PostgresLedgerStore old = (PostgresLedgerStore) store()) {
            old.migrate(format);
            Jdbi.create("jdbc:sqlite:" + file)
                    .useHandle(from -> Jdbi.create(old.connections()).useTransaction(to -> {
                        LedgerCopier.replace(from, to);
                        LedgerCopier.WITH_IDS.stream()
                                .filter(table -> !List.of("sample", "finding", "record_number")
                                        .contains(table))
                                .forEach(table -> old.resumeIds(to, table));
                    }));
        }
    }

    @Test
    void aWriterWhoseSessionWasEndedCommitsNothingThoughNobodyHasTakenOver() {
        RunStore log = start(LockedScenario.Forget.NOTHING);
        ledger.database()
                .read(handle -> handle.select(
                                "select pg_terminate_backend(pid, 5000) from pg_locks where locktype = 'advisory'")
                        .mapTo(Boolean.class)
                        .list());

        assertThatThrownBy(() -> read(log, "A", RecordStatus.DELIVERED, TargetState.NONE))
                .hasMessageContaining("lost its lock");
        assertThat(ledger.history().trace("A")).isEmpty();
        assertThat(start(LockedScenario.Forget.NOTHING).id()).isGreaterThan(log.id());
    }
}
