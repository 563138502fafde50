package io.bactrian.routes.config;

import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.TextFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a project's files are, and which set of secrets and which ledger {@code --env} chooses. */
public record ProjectFolder(Path root, Optional<String> environment) implements ProjectFiles {
    public static final String SETTINGS = "bactrian.yaml";

    private static final String SCENARIOS = "scenarios";
    private static final Pattern SCENARIO_FILE = Pattern.compile("([^.~].*)\\.ya?ml", Pattern.CASE_INSENSITIVE);
    private static final Pattern SAVED_AS_TEXT = Pattern.compile(".*\\.ya?ml\\.txt", Pattern.CASE_INSENSITIVE);

    public ProjectFolder {
        if (!environment.orElse("none").matches("[\\p{L}\\d_-]{1,50}")) {
            throw new ConfigException("project.env-takes-name-such");
        }
    }

    /** Holds the ledger and the logs. */
    public Path stateFolder() {
        Path own = root.resolve(".bactrian");
        return environment.map(name -> own.resolve("env-" + name)).orElse(own);
    }

    public TextFile settings() {
        return find(SETTINGS).orElseThrow(() -> missing(SETTINGS, Message.of("project.run-project-folder-name")));
    }

    public String secretsName() {
        return environment.map(chosen -> ".env." + chosen).orElse(".env");
    }

    /** A named one must exist, or a slip in the name would run with no secrets and an empty ledger. */
    TextFile secrets() {
        String name = secretsName();
        if (environment.isEmpty() && !Files.exists(root.resolve(name + ".txt"))) {
            return find(name).orElse(new TextFile(name, ""));
        }
        return find(name).orElseThrow(() -> missing(name, Message.of("project.make-even-if-empty")));
    }

    private ConfigException missing(String name, Message cure) {
        Message words = Files.exists(root.resolve(name + ".txt"))
                ? Message.of("project.file-saved-txt-take", name)
                : Message.of("project.no-such-file", root.toAbsolutePath().normalize(), cure);
        return new FileLocation(name, 1).error(words);
    }

    /** Each scenario's file, by the scenario's name, in order of name. */
    Map<String, String> scenarioFiles() {
        return yamlFiles(SCENARIOS);
    }

    @Override
    public Map<String, String> templateFiles() {
        return yamlFiles("templates");
    }

    @Override
    public Map<String, String> vendorFiles() {
        return yamlFiles("vendors");
    }

    Map<String, String> gatewayFiles() {
        return yamlFiles("vendors/gateways");
    }

    private Map<String, String> yamlFiles(String folder) {
        Map<String, String> files = new TreeMap<>();
        for (String name : list(folder)) {
            Matcher file = SCENARIO_FILE.matcher(name);
            String other = file.matches() ? files.put(file.group(1), folder + "/" + name) : null;
            if (other != null) {
                throw new FileLocation(other, 1).error("project.same-name-keep-one", name);
            }
        }
        return files;
    }

    /** For each scenario, something that changes whenever its file does, or a template that it may use. */
    public Map<String, String> scenarioStamps() {
        Map<String, String> templates = templateFiles();
        Map<String, String> stamps = scenarioFiles();
        stamps.replaceAll(
                (name, file) -> stamp(file) + (templates.isEmpty() ? List.of() : stampsOfNamed(templates, file)));
        return stamps;
    }

    private String stamp(String file) {
        try {
            return Files.getLastModifiedTime(root.resolve(file)) + " " + Files.size(root.resolve(file));
        } catch (IOException e) {
            return "unreadable";
        }
    }

    /** Of the templates whose names the file has. */
    private List<String> stampsOfNamed(Map<String, String> templates, String file) {
        try {
            String text = read(file).text();
            return templates.entrySet().stream()
                    .filter(template ->
                            text.contains("template") && (text.contains(template.getKey()) || text.contains("${env.")))
                    .map(template -> template.getKey() + stamp(template.getValue()))
                    .toList();
        } catch (ConfigException toldOnLoading) {
            return List.of();
        }
    }

    /** A command to suggest, ready to paste, which reaches the same ledger. */
    public String command(String words, String argument) {
        return "bactrian " + environment.map(name -> "--env " + name + " ").orElse("") + words + " "
                + (argument.matches("[\\p{L}\\d_.-]+") ? argument : '"' + argument + '"');
    }

    /** Scenarios that Notepad has hidden by adding .txt to their names. */
    List<ConfigException> misnamedScenarios() {
        return list(SCENARIOS).stream()
                .filter(SAVED_AS_TEXT.asMatchPredicate())
                .map(name -> missing(
                        SCENARIOS + "/" + name.substring(0, name.length() - ".txt".length()),
                        Message.of("project.rename-it")))
                .toList();
    }

    List<Path> jars() {
        return list("lib").stream()
                .filter(name -> name.toLowerCase(Locale.ROOT).endsWith(".jar"))
                .map(root.resolve("lib")::resolve)
                .toList();
    }

    List<TextFile> routeFiles() {
        return list("routes").stream()
                .filter(name -> name.endsWith(".camel.yaml"))
                .map(name -> read("routes/" + name))
                .toList();
    }

    private List<String> list(String folder) {
        if (!Files.isDirectory(root.resolve(folder))) {
            return List.of();
        }
        try (Stream<Path> files = Files.list(root.resolve(folder))) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        } catch (IOException e) {
            throw unreadable(folder);
        }
    }

    /** By the name of the scenario that each is for. */
    public Map<String, TextFile> testFiles() {
        Map<String, TextFile> files = new TreeMap<>();
        yamlFiles("tests").forEach((name, file) -> files.put(name, read(file)));
        return files;
    }

    /** In one step, with the byte order mark that it had. */
    public void rewrite(TextFile file) {
        Path path = root.resolve(file.name());
        try {
            Path real = path.toRealPath();
            Path draft = real.resolveSibling("." + real.getFileName() + ".new");
            Files.copy(real, draft, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            boolean marked = Files.readString(real, StandardCharsets.ISO_8859_1).matches("(?s)[\u00ef\u00fe\u00ff].*");
            Files.writeString(draft, (marked ? "\uFEFF" : "") + file.text());
            Files.move(draft, real, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new FileLocation(file.name(), 1).error("project.cannot-written-check-permissions");
        }
    }

    /** It never takes the place of a file. */
    public void create(TextFile file) {
        try {
            Files.createDirectories(root.resolve(file.name()).toAbsolutePath().resolveSibling("."));
            Files.writeString(root.resolve(file.name()), file.text(), StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new FileLocation(file.name(), 1).error("project.cannot-written-check-permissions");
        }
    }

    /** Even where the settings have faults, so that those can be told in it. */
    public Language language() {
        try {
            return Pattern.compile("(?m)^language:\\s*[\"']?([\\w-]+)")
                    .matcher(settings().text())
                    .results()
                    .findFirst()
                    .flatMap(line -> Language.find(line.group(1)))
                    .orElse(Language.ENGLISH);
        } catch (ConfigException toldLater) {
            return Language.ENGLISH;
        }
    }

    @Override
    public Optional<TextFile> find(String name) {
        try {
            Path file = root.resolve(name);
            if (!Files.exists(file)) {
                return Optional.empty();
            }
            try (InputStream bytes = Files.newInputStream(file)) {
                return Optional.of(TextFile.decode(name, bytes.readNBytes(TextFile.MAX_BYTES + 1)));
            }
        } catch (IOException | InvalidPathException e) {
            throw unreadable(name);
        }
    }

    static ConfigException unreadable(String name) {
        return new FileLocation(name, 1).error("cli.cannot-read-check-file");
    }
}
