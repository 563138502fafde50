package io.bactrian.ledger;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A ledger for one piece of work that writes to no target. It keeps what memory could not, and is removed when it is closed. */
public final class ScratchLedger implements AutoCloseable {
    private static final String FOLDER = "scratch";
    private static final Duration ABANDONED = Duration.ofDays(2);

    private final Path folder;
    private final Ledger ledger;

    private ScratchLedger(Path folder) {
        this.folder = folder;
        this.ledger = Ledger.open(SqliteLedgerStore.scratch(folder));
    }

    /** @param stateFolder the project's, since only its owner may read that */
    public static ScratchLedger open(Path stateFolder) {
        try {
            Path all = Files.createDirectories(stateFolder.resolve(FOLDER));
            try (Stream<Path> others = Files.list(all)) {
                // What a killed process has left.
                others.filter(other -> other.toFile().lastModified()
                                < Instant.now().minus(ABANDONED).toEpochMilli())
                        .forEach(Backups::removeQuietly);
            }
            return new ScratchLedger(Files.createTempDirectory(all, ""));
        } catch (IOException e) {
            throw new LedgerException(stateFolder.resolve(FOLDER).toString(), e, Optional.empty());
        }
    }

    public Ledger ledger() {
        return ledger;
    }

    /** For other files of the same work. */
    public Path folder() {
        return folder;
    }

    /** All that decides what a run of this scenario does. */
    public void copyRecords(Ledger from, String scenario) {
        LedgerCopier.copyScenario(from.database(), ledger.database(), scenario, LedgerCopier.DECIDING);
    }

    /** The records of the {@link OverlappingScenarios}, for a scenario that may never have run. */
    public void copyOverlapping(Ledger from, String scenario, ScenarioIdentity identity) {
        String sql = "select name from scenario where source_address = ? and target_address = ? and name <> ?";
        from.database()
                .list(String.class, sql, identity.sourceAddress(), identity.targetAddress(), scenario)
                .forEach(other -> LedgerCopier.copyScenario(
                        from.database(), ledger.database(), other, List.of("run", "record", "member", "bundle")));
    }

    /** Only what the scenario has learnt about its source, which it then reads from the start. */
    public void copyWhatIsLearnt(Ledger from, String scenario) {
        LedgerCopier.copyScenario(from.database(), ledger.database(), scenario, List.of("target", "source_field"));
        ledger.database().update("update scenario set watermark = null");
    }

    @Override
    public void close() {
        ledger.close();
        Backups.removeQuietly(folder);
    }
}
