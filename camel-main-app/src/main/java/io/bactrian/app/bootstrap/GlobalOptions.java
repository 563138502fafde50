package io.bactrian.app.bootstrap;

import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.transforms.message.Language;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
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

    @Option(
            names = "--language",
            paramLabel = "TAG",
            scope = ScopeType.INHERIT,
            converter = LanguageConverter.class,
            description = "Of messages: en or zh-CN. By default the project's, or else the machine's.")
    private @Nullable Language language;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print one JSON value.")
    private boolean json;

    @Option(
            names = "--wire",
            scope = ScopeType.INHERIT,
            description = "Print each request and reply on stderr. Secrets are masked, and records are not.")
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

    public Language language() {
        Path root = Objects.requireNonNullElse(folder, Path.of(""));
        return Optional.ofNullable(language)
                .orElseGet(() -> Files.exists(root.resolve(ProjectFolder.SETTINGS))
                        ? new ProjectFolder(root, Optional.empty()).language()
                        : Language.ofHost());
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

    static final class LanguageConverter implements CommandLine.ITypeConverter<Language> {
        @Override
        public Language convert(String tag) {
            return Language.find(tag)
                    .orElseThrow(() -> new CommandLine.TypeConversionException("it must be en or zh-CN"));
        }
    }
}
