package io.bactrian.app.bootstrap;

import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.transforms.message.Language;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** Options that may stand before or after any command. */
public final class GlobalOptions {
    @Option(
            names = "-C",
            paramLabel = "DIR",
            scope = ScopeType.INHERIT,
            description = "The project folder; by default the current one.")
    private @Nullable Path folder;

    @Option(
            names = "--env",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Read .env.NAME, and keep a ledger apart.")
    private @Nullable String environment;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON value.")
    private boolean json;

    @Option(
            names = "--wire",
            scope = ScopeType.INHERIT,
            description = "Print each request and reply on stderr, secrets masked.")
    private boolean wire;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            scope = ScopeType.INHERIT,
            description = "Show this help.")
    boolean help;

    ProjectFolder folder() {
        return new ProjectFolder(Objects.requireNonNullElse(folder, Path.of("")), Optional.ofNullable(environment));
    }

    Language language() {
        return new ProjectFolder(Objects.requireNonNullElse(folder, Path.of("")), Optional.empty()).language();
    }

    GlobalOptions in(Path other) {
        GlobalOptions options = new GlobalOptions();
        options.folder = other;
        options.json = json;
        return options;
    }

    boolean json() {
        return json;
    }

    boolean wire() {
        return wire;
    }
}
