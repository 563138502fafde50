package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "replay", description = "Put dead letters through today's steps, and send them again.")
final class DeadLetterReplayCommand implements CommandAction {
    @Parameters(
            paramLabel = "NAME|ID",
            arity = "1..*",
            description = "A scenario, for all its letters but the held ones; or the ids of some, such as 3 5-90.")
    private List<String> arguments = List.of();

    @Option(
            names = "--claim",
            description = "With ids: let a record take a target key that is new to it, or was another record's.")
    private boolean claim;

    @Override
    public ExitCode perform(CommandSession session) {
        List<String> scenarios = session.running().scenarioNames();
        Map<Boolean, List<String>> byIsId = DeadLetterIdParser.expand(arguments, scenarios).stream()
                .collect(Collectors.partitioningBy(
                        word -> word.matches("\\d{1,18}") && !(arguments.size() == 1 && scenarios.contains(word))));
        List<DeadLetter> letters = byIsId.getOrDefault(true, List.of()).stream()
                .map(id -> DeadLetterCommand.findOpen(session, Long.parseLong(id)))
                .toList();
        Set<String> names = new TreeSet<>();
        byIsId.getOrDefault(false, List.of()).forEach(name -> names.add(scenarioName(session, name)));
        letters.forEach(letter -> names.add(letter.scenario()));
        if (names.size() > 1) {
            throw new ConfigException("cli.replay-one-scenario-time", Message.join(Message.of("cli.and"), names));
        }
        if (claim && letters.isEmpty()) {
            throw new ConfigException("cli.claim-needs-ids-letters");
        }
        Set<RunOption> options = EnumSet.noneOf(RunOption.class);
        if (!letters.isEmpty()) {
            options.add(RunOption.RELEASE_HELD);
        }
        if (claim) {
            options.add(RunOption.CLAIM_KEY);
        }
        Scenario scenario = session.scenarioToRun(names.iterator().next(), true);
        Set<Long> ids = letters.stream().map(DeadLetter::id).collect(Collectors.toSet());
        RunReport report = session.run(scenario, new RunRequest.Replay(ids, options));
        ExitCode exit = RunReportPrinter.report(session, scenario, report, Optional.empty());
        long left = session.ledger().deadLetters().countOpen(scenario.name())
                - report.summary().counts().dead();
        if (letters.isEmpty() && exit != ExitCode.FAILED && left > 0) {
            session.output().aside(Message.of("cli.held-not-replayed-each", left));
        }
        return exit;
    }

    /** People also type a record's number here. */
    private static String scenarioName(CommandSession session, String word) {
        try {
            return session.running().scenarioName(word);
        } catch (ConfigException e) {
            throw session.ledger().history().trace(word).stream()
                    .flatMap(trace -> trace.record().letter().stream())
                    .findFirst()
                    .map(letter -> new ConfigException(
                            "cli.replay-takes-id", word, session.command("dead replay", Long.toString(letter.id()))))
                    .orElse(e);
        }
    }
}
