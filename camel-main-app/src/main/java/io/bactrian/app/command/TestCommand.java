package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Session;
import io.bactrian.routes.workbench.ProjectTests;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.Faults;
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
public final class TestCommand implements Action {
    private record TestView(String scenario, String name, String at, List<Message> differences) {}

    private record View(String status, long passed, long failed, List<TestView> tests) {}

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Override
    public Exit perform(Session session) {
        Optional<String> chosen = Optional.ofNullable(name).map(session.project()::scenarioName);
        Map<String, TextFile> files = session.folder().testFiles();
        chosen.ifPresent(one -> files.keySet().retainAll(Set.of(one)));
        if (files.isEmpty()) {
            throw new ConfigException(Message.of("cli.no-test-yet-write", chosen.orElse("NAME")));
        }
        ProjectTests tests = new ProjectTests(
                session.project(), session.startCamel(Faults.mapAll(files.keySet(), session.project()::scenario)));
        List<TestView> results =
                Faults.mapAll(files.entrySet(), file -> tests.run(file.getKey(), file.getValue())).stream()
                        .flatMap(List::stream)
                        .map(result -> new TestView(
                                result.scenario(),
                                result.name(),
                                result.location().toString(),
                                result.differences()))
                        .toList();
        List<TestView> failed = results.stream()
                .filter(result -> !result.differences().isEmpty())
                .toList();
        List<Message> lines = new ArrayList<>();
        for (TestView test : failed) {
            lines.add(Message.text(test.at() + ": " + test.name()));
            test.differences().forEach(difference -> lines.add(Message.text("  ", difference)));
        }
        lines.add(Message.text(
                session.output().label("label.passed-failed", results.size() - failed.size(), failed.size())));
        session.output()
                .answer(
                        new View(
                                failed.isEmpty() ? "done" : "failed",
                                results.size() - failed.size(),
                                failed.size(),
                                results),
                        lines);
        return failed.isEmpty() ? Exit.DONE : Exit.ATTENTION;
    }
}
