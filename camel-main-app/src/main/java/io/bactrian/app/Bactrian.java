package io.bactrian.app;

import static java.util.Objects.requireNonNull;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.GlobalOptions;
import io.bactrian.app.bootstrap.Terminal;
import io.bactrian.app.cli.BackupCommand;
import io.bactrian.app.cli.CheckCommand;
import io.bactrian.app.cli.DeadLetterCommand;
import io.bactrian.app.cli.DoctorCommand;
import io.bactrian.app.cli.FindingsCommand;
import io.bactrian.app.cli.PlanCommand;
import io.bactrian.app.cli.PreviewCommand;
import io.bactrian.app.cli.PromoteCommand;
import io.bactrian.app.cli.RecheckCommand;
import io.bactrian.app.cli.ReconcileCommand;
import io.bactrian.app.cli.RenameCommand;
import io.bactrian.app.cli.RestoreCommand;
import io.bactrian.app.cli.RunCommand;
import io.bactrian.app.cli.RunHistoryCommand;
import io.bactrian.app.cli.StatusCommand;
import io.bactrian.app.cli.TestCommand;
import io.bactrian.app.cli.TraceCommand;
import io.bactrian.app.cli.UserCommand;
import io.bactrian.app.cli.WebhookCallsCommand;
import io.bactrian.app.demo.DemoCommand;
import io.bactrian.app.importer.ImportCommand;
import io.bactrian.app.init.InitCommand;
import io.bactrian.app.init.SchemaCommand;
import io.bactrian.app.server.ServeCommand;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.SecretMasker;
import java.util.List;
import java.util.Locale;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The command line. */
@Command(
        name = "bactrian",
        description = "Moves records between ERPs: none lost, none written twice, none silently changed.",
        synopsisSubcommandLabel = "COMMAND",
        exitCodeListHeading = "%nExit codes:%n",
        exitCodeList = {
            "0:done",
            "1:failed, nothing lost",
            "2:wrong configuration or usage",
            "3:done, but with new dead letters, differences or something held"
        })
public final class Bactrian {
    private static final List<Class<?>> COMMANDS = List.of(
            DemoCommand.class,
            InitCommand.class,
            CheckCommand.class,
            DoctorCommand.class,
            PreviewCommand.class,
            TestCommand.class,
            PlanCommand.class,
            PromoteCommand.class,
            RunCommand.class,
            ServeCommand.class,
            UserCommand.class,
            StatusCommand.class,
            RunHistoryCommand.class,
            TraceCommand.class,
            RecheckCommand.class,
            FindingsCommand.class,
            ReconcileCommand.class,
            WebhookCallsCommand.class,
            DeadLetterCommand.class,
            RenameCommand.class,
            BackupCommand.class,
            RestoreCommand.class,
            SchemaCommand.class,
            ImportCommand.class,
            CompletionCommand.class);

    @Mixin
    private final GlobalOptions options = new GlobalOptions();

    @Option(names = "--version", versionHelp = true, description = "Show the version.")
    boolean version;

    public static void main(String[] arguments) {
        // Some drivers change letter case by the host's language; Hive's then fails in Turkish.
        Locale.setDefault(Locale.ROOT);
        System.exit(execute(Terminal.ofProcess(), List.of(arguments)));
    }

    public static int execute(Terminal terminal, List<String> arguments) {
        Bactrian root = new Bactrian();
        return root.with(commandsFor(arguments))
                // A key or a name may start with @.
                .setExpandAtFiles(false)
                .setOut(terminal.out())
                .setErr(terminal.err())
                .setParameterExceptionHandler((wrong, all) -> usageError(
                        new CommandOutput(
                                terminal, arguments.contains("--json"), new SecretMasker(), root.options.language()),
                        wrong))
                .setExecutionStrategy(parsed -> dispatch(parsed, terminal, root.options))
                .execute(arguments.toArray(String[]::new));
    }

    /** With every command, for those who describe them. */
    public static CommandLine commandLine() {
        return new Bactrian().with(COMMANDS);
    }

    /** With its help in this language. */
    public static CommandLine speaking(Language language, CommandLine line) {
        return line.setResourceBundle(ResourceBundle.getBundle("io.bactrian.app.commands", language.locale()));
    }

    private CommandLine with(List<Class<?>> commands) {
        CommandLine line = new CommandLine(this);
        line.getCommandSpec().version("Bactrian " + Bactrian.class.getPackage().getImplementationVersion());
        commands.forEach(line::addSubcommand);
        return line;
    }

    /** Picocli takes a while over each command, so it gets only the one that is plainly meant. */
    private static List<Class<?>> commandsFor(List<String> arguments) {
        int first = !arguments.isEmpty() && arguments.get(0).equals("-C") ? 2 : 0;
        for (Class<?> type : COMMANDS) {
            String name = requireNonNull(type.getAnnotation(Command.class)).name();
            if (arguments.size() > first && name.equals(arguments.get(first))) {
                return List.of(type);
            }
        }
        return COMMANDS;
    }

    private static int dispatch(CommandLine.ParseResult parsed, Terminal terminal, GlobalOptions options) {
        List<CommandLine> path = parsed.asCommandLineList();
        CommandLine last = path.get(path.size() - 1);
        if (path.stream().anyMatch(CommandLine::isUsageHelpRequested)
                || !(last.getCommand() instanceof CommandAction)) {
            speaking(options.language(), path.get(0));
        }
        if (CommandLine.printHelpIfRequested(parsed)) {
            return ExitCode.DONE.code();
        }
        if (last.getCommand() instanceof CommandAction action) {
            return CommandSession.perform(action, terminal, options).code();
        }
        last.usage(terminal.err());
        return ExitCode.WRONG.code();
    }

    private static int usageError(CommandOutput output, CommandLine.ParameterException wrong) {
        output.failure(usageFault(wrong));
        output.aside(Message.of(
                "cli.see-help", wrong.getCommandLine().getCommandSpec().qualifiedName()));
        return ExitCode.WRONG.code();
    }

    private static Message usageFault(CommandLine.ParameterException wrong) {
        if (wrong instanceof CommandLine.UnmatchedArgumentException unmatched) {
            Message hint = unmatched.getSuggestions().stream()
                    .findFirst()
                    .map(near -> Message.of("check.did-you-mean", near))
                    .orElse(Message.NONE);
            return Message.of("cli.not-a-command-or-option", String.join(" ", unmatched.getUnmatched()), hint);
        }
        if (wrong instanceof CommandLine.MissingParameterException missing) {
            return Message.of(
                    "cli.argument-is-missing",
                    missing.getMissing().stream()
                            .map(part -> (part instanceof CommandLine.Model.OptionSpec option
                                            ? option.longestName() + " "
                                            : "")
                                    + part.paramLabel())
                            .collect(Collectors.joining(", ")));
        }
        return Message.of("cli.wrong-usage", Message.from(wrong));
    }
}
