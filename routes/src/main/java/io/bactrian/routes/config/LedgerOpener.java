package io.bactrian.routes.config;

import io.bactrian.connectors.JdbcLogin;
import io.bactrian.ledger.EmbeddedStore;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerLocationMarker;
import io.bactrian.ledger.LedgerStore;
import io.bactrian.ledger.SharedStore;
import io.bactrian.transforms.settings.Settings;
import java.nio.file.Files;
import java.util.Optional;

/** Where a project's ledger is: in its own folder, or in the PostgreSQL that {@code state} names. */
record LedgerOpener(Settings settings, Project project) {
    void check() {
        settings.find("state").ifPresent(reference -> login(reference));
    }

    private JdbcLogin login(Settings reference) {
        settings.find("stateSchema")
                .filter(schema -> !schema.text().matches("[a-z][a-z0-9_]{0,30}"))
                .ifPresent(schema -> {
                    throw schema.error("project.must-short-name-small");
                });
        return project.connectionFor(reference).opened().postgres(reference);
    }

    /** Each environment has a schema of its own. */
    LedgerStore store() {
        return settings.find("state")
                .<LedgerStore>map(reference -> {
                    JdbcLogin login = login(reference);
                    String schema =
                            settings.find("stateSchema").map(Settings::text).orElse("bactrian")
                                    + project.folder()
                                            .environment()
                                            .map(name -> "_" + name)
                                            .orElse("");
                    return new SharedStore(reference.text(), login.url(), login.properties(), schema);
                })
                .orElseGet(() -> new EmbeddedStore(project.folder().stateFolder()));
    }

    /** An empty ledger in place of one that is in use would send everything again. */
    Ledger open() {
        Ledger ledger = Ledger.open(store());
        Optional<Settings> state = settings.find("state");
        if (state.isPresent()
                && Files.exists(project.folder().stateFolder().resolve(EmbeddedStore.FILE))
                && ledger.isNew()) {
            try (Ledger embedded = Ledger.open(project.folder().stateFolder())) {
                if (!embedded.isNew()) {
                    ledger.close();
                    throw state.get().error("project.names-empty-ledger-folder");
                }
            }
        }
        if (!LedgerLocationMarker.agree(project.folder().stateFolder(), ledger, state.isPresent())) {
            ledger.close();
            throw state.orElse(settings).error("project.leads-another-ledger-one");
        }
        return ledger;
    }
}
