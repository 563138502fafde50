package io.bactrian.routes.config;

import io.bactrian.connectors.JdbcLogin;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerLocationMarker;
import io.bactrian.ledger.LedgerStore;
import io.bactrian.ledger.PostgresLedgerStore;
import io.bactrian.ledger.SqliteLedgerStore;
import io.bactrian.transforms.settings.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Where a project's ledger is: in its own folder, or in the PostgreSQL that {@code state} names. */
record LedgerOpener(Settings settings, Project project) {
    void check() {
        settings.find("state").ifPresent(reference -> login(reference));
    }

    private JdbcLogin login(Settings reference) {
        Optional<Settings> schema = settings.find("stateSchema");
        if (schema.isPresent() && !schema.get().text().matches("[a-z][a-z0-9_]{0,30}")) {
            throw schema.get().error("project.must-short-name-small");
        }
        return project.connectionFor(reference).opened().postgres(reference);
    }

    /** Each environment has a schema of its own. */
    LedgerStore store() {
        Optional<Settings> state = settings.find("state");
        if (state.isEmpty()) {
            return new SqliteLedgerStore(project.folder().stateFolder());
        }
        JdbcLogin login = login(state.get());
        String schema = settings.find("stateSchema").map(Settings::text).orElse("bactrian");
        String suffix = project.folder().environment().map(name -> "_" + name).orElse("");
        return new PostgresLedgerStore(
                state.get().text(),
                login.url(),
                login.properties(),
                schema + suffix,
                project.folder().stateFolder());
    }

    /** An empty ledger in place of one that is in use would send everything again. */
    Ledger open() {
        Ledger ledger = Ledger.open(store());
        Optional<Settings> state = settings.find("state");
        Path folder = project.folder().stateFolder();
        if (state.isPresent() && Files.exists(folder.resolve(SqliteLedgerStore.FILE)) && ledger.isNew()) {
            try (Ledger embedded = Ledger.open(folder)) {
                if (!embedded.isNew()) {
                    ledger.close();
                    throw state.get().error("project.names-empty-ledger-folder");
                }
            }
        }
        if (!LedgerLocationMarker.agree(folder, ledger, state.isPresent())) {
            ledger.close();
            throw state.orElse(settings).error("project.leads-another-ledger-one");
        }
        return ledger;
    }
}
