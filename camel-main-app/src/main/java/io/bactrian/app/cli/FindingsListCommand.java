package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.FindingStore;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "list", description = "List the open findings, oldest first.")
final class FindingsListCommand implements CommandAction {
    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Override
    public ExitCode perform(CommandSession session) {
        CommandOutput output = session.output();
        List<String> scenarios = (name == null ? session.shown().scenarioNames() : List.of(session.knownScenario(name)))
                .stream()
                        .filter(scenario -> session.ledger().findings().countOpen(scenario) > 0)
                        .toList();
        if (output.wantsJson()) {
            output.array(scenarios.stream()
                    .map(scenario -> session.ledger().findings().allOpen(scenario))
                    .reduce(Stream.empty(), Stream::concat)
                    .flatMap(List::stream)
                    .map(finding -> FindingJson.of(finding, session)));
        } else if (scenarios.isEmpty()) {
            output.line(Message.of("recheck.no-findings"));
        } else {
            for (String scenario : scenarios) {
                session.ledger()
                        .findings()
                        .allOpen(scenario)
                        .forEach(page -> table(page, session).lines().forEach(output::line));
                output.line(cure(session, scenario));
            }
        }
        return ExitCode.DONE;
    }

    static TextTable table(List<FindingStore.Stored> findings, CommandSession session) {
        CommandOutput output = session.output();
        TextTable table = output.table(
                "label.column-id",
                "label.column-scenario",
                "label.column-kind",
                "label.column-target-key",
                "label.column-reason");
        findings.forEach(stored -> table.row(
                stored.id(),
                stored.scenario(),
                output.state(stored.finding().kind()),
                stored.finding().shownKey(),
                output.say(stored.finding().detail())));
        return table;
    }

    static Message cure(CommandSession session, String scenario) {
        return Message.of(
                "recheck.what-to-do",
                session.command("recheck", scenario),
                session.command("run", scenario),
                session.command("findings accept", "ID"));
    }
}
