package io.bactrian.app.init;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a project from a template, or add its scenario to the one that is here.")
public final class InitCommand implements CommandAction {
    private static final Pattern CONNECTIONS =
            Pattern.compile("(?m)^connections:[ \\t]*(?:#.*)?(?:\\R|\\z)(?=(?:[ \\t]*(?:#.*)?\\R)*( *))");

    private record View(List<String> written) {}

    @Parameters(
            paramLabel = "TEMPLATE",
            arity = "0..1",
            description =
                    "warehouses (the default), goods, shops, orders, shipments, deliveries, returns, refunds, purchase-orders, receipts, materials, vouchers, objects, leads, bi-refresh, daily-sales, taobao-orders, issues, transfers, yonsuite-returns, expenses, payments or suppliers.")
    private String template = "warehouses";

    /** By name; nothing is written until all are ready. */
    private final Map<String, String> files = new LinkedHashMap<>();

    @Override
    public ExitCode perform(CommandSession session) {
        if (!InitTemplates.NAMES.contains(template)) {
            throw new ConfigException(
                    "cli.not-template", template, SpellingSuggester.suggest(template, InitTemplates.NAMES));
        }
        ProjectFolder folder = session.folder();
        Language spoken = Files.exists(folder.root().resolve(ProjectFolder.SETTINGS))
                ? folder.language()
                : session.output().language();
        try {
            addScenarios(folder, spoken);
            addConnections(folder, spoken);
            addVariables(folder);
            for (Map.Entry<String, String> file : files.entrySet()) {
                Path path = folder.root().resolve(file.getKey());
                Files.createDirectories(path.toAbsolutePath().resolveSibling("."));
                boolean newSecrets = file.getKey().equals(folder.secretsName()) && !Files.exists(path);
                Files.writeString(path, file.getValue());
                if (newSecrets && Files.getFileStore(path).supportsFileAttributeView("posix")) {
                    Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rw-------"));
                }
            }
        } catch (IOException e) {
            throw new FatalFailure("cli.file-cannot-written", Message.from(e));
        }
        SchemaCommand.write(folder);
        List<String> written = List.copyOf(files.keySet());
        Message wrote = Message.of("cli.wrote", String.join(", ", written));
        Message next = Message.of("cli.fill-put-your-own", folder.secretsName(), folder.command("check", "--connect"));
        session.output().answer(new View(written), Message.text(wrote.in(spoken)), Message.text(next.in(spoken)));
        return ExitCode.DONE;
    }

    private void addScenarios(ProjectFolder folder, Language spoken) {
        Map<String, String> present = folder.scenarioStamps();
        if (present.containsKey(template)) {
            throw new ConfigException("cli.scenario-called-already-rename", template);
        }
        // A first run from the examples' own date could bring in years of orders.
        String firstDay =
                LocalDate.now(ZoneId.of("Asia/Shanghai")).withDayOfMonth(1).toString();
        for (String name : InitTemplates.withPredecessors(template)) {
            if (present.containsKey(name)) {
                continue;
            }
            String scenario = InitTemplates.scenario(name).replaceFirst("(?<=from: )2026-01-01", firstDay);
            files.put(
                    "scenarios/" + name + ".yaml",
                    SchemaCommand.hint("../" + SchemaCommand.SCENARIO) + ExampleWords.in(spoken, scenario));
            InitTemplates.find("tests/" + name + ".yaml")
                    .filter(any -> !Files.exists(folder.root().resolve("tests/" + name + ".yaml")))
                    .ifPresent(test -> files.put("tests/" + name + ".yaml", ExampleWords.in(spoken, test)));
        }
        if (!Files.exists(folder.root().resolve(".gitignore"))) {
            files.put(".gitignore", ".bactrian/\n.env\n.env.*\n");
        }
    }

    private void addConnections(ProjectFolder folder, Language spoken) {
        String settings = folder.find(ProjectFolder.SETTINGS)
                .map(TextFile::text)
                .orElse(SchemaCommand.hint(SchemaCommand.SETTINGS) + "timezone: Asia/Shanghai\nlanguage: "
                        + spoken.tag() + "\n");
        String wanted = InitTemplates.matches("connection: (\\w+)", String.join("", files.values()))
                .filter(name -> lacks(settings, "(?m)^\\s+" + name + ":"))
                .map(name -> ExampleWords.in(spoken, InitTemplates.connection(name)))
                .collect(Collectors.joining());
        String lineEnd = settings.contains("\r\n") ? "\r\n" : "\n";
        String whole = settings.contains("connections:")
                ? settings
                : settings.stripTrailing() + lineEnd + "connections:" + lineEnd;
        Matcher start = CONNECTIONS.matcher(whole);
        if (wanted.isEmpty()) {
            return;
        }
        if (!start.find()) {
            throw new FileLocation(ProjectFolder.SETTINGS, 1).error("cli.connection-added-connections-must");
        }
        int deeper = start.group(1).isEmpty() ? 0 : start.group(1).length() - 2;
        String head = whole.substring(0, start.end()).stripTrailing() + lineEnd;
        String added = wanted.indent(deeper).replace("\n", lineEnd);
        files.put(ProjectFolder.SETTINGS, head + added + whole.substring(start.end()));
    }

    private void addVariables(ProjectFolder folder) {
        String present = folder.find(folder.secretsName()).map(TextFile::text).orElse("");
        String wanted = InitTemplates.matches("\\$\\{env\\.(\\w+)}", String.join("", files.values()))
                .filter(name -> InitTemplates.find(".env.example").orElseThrow().contains("\n" + name + "="))
                .filter(name -> lacks(present, "\\b" + name + "\\s*="))
                .map(InitTemplates::variable)
                .collect(Collectors.joining());
        if (!wanted.isEmpty()) {
            files.put(folder.secretsName(), (present.isBlank() ? "" : present.stripTrailing() + "\n") + wanted);
        }
    }

    private static boolean lacks(String text, String pattern) {
        return !Pattern.compile(pattern).matcher(text).find();
    }
}
