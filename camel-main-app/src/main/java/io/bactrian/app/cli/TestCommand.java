package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.preview.ProjectTestRunner;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.TextFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "test",
        description = "Put the sample records in tests/ through the steps, and compare. Writes nothing.")
public final class TestCommand implements CommandAction {
    private record TestView(String scenario, String name, String at, List<Message> differences) {}

    private record View(String status, long passed, long failed, List<TestView> tests) {}

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Override
    public ExitCode perform(CommandSession session) {
        Optional<String> chosen = Optional.ofNullable(name).map(session.project()::scenarioName);
        Map<String, TextFile> files = session.folder().testFiles();
        chosen.ifPresent(one -> files.keySet().retainAll(Set.of(one)));
        if (files.isEmpty()) {
            throw new ConfigException("cli.no-test-yet-write", chosen.orElse("NAME"));
        }
        List<Scenario> scenarios = ConfigErrors.mapAll(files.keySet(), session.project()::scenario);
        ProjectTestRunner tests = new ProjectTestRunner(session.project(), session.startCamel(scenarios));
        List<TestView> results =
                ConfigErrors.mapAll(files.entrySet(), file -> tests.run(file.getKey(), file.getValue())).stream()
                        .flatMap(List::stream)
                        .map(one -> new TestView(
                                one.scenario(), one.name(), one.location().toString(), one.differences()))
                        .toList();
        List<TestView> failed = results.stream()
                .filter(result -> !result.differences().isEmpty())
                .toList();
        List<Message> lines = new ArrayList<>();
        for (TestView test : failed) {
            lines.add(Message.text(test.at() + ": " + test.name()));
            test.differences().forEach(difference -> lines.add(Message.text("  ", difference)));
        }
        int passed = results.size() - failed.size();
        lines.add(Message.of("label.passed-failed", passed, failed.size()));
        session.output().answer(new View(failed.isEmpty() ? "done" : "failed", passed, failed.size(), results), lines);
        return failed.isEmpty() ? ExitCode.DONE : ExitCode.ATTENTION;
    }
}
