package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Session;
import io.bactrian.routes.workbench.LiveCheck;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "check", description = "Validate every file of the project.")
public final class CheckCommand implements Action {
    private record View(String status, List<String> scenarios, List<Message> errors, List<Message> advice) {}

    @Option(
            names = "--connect",
            description = "Also log in, read a page of each source, and compare the mapped fields with the target's.")
    private boolean connect;

    @Override
    public Exit perform(Session session) {
        List<Message> advice = new ArrayList<>();
        List<Message> faults = new ArrayList<>(session.faults(scenario -> advice.addAll(scenario.advice())));
        Exit exit = faults.isEmpty() ? Exit.DONE : Exit.WRONG;
        if (connect && faults.isEmpty()) {
            LiveCheck check = new LiveCheck(session.project(), session.startCamel());
            check.run(session.output()::line);
            advice.addAll(check.advice());
            faults.addAll(check.faults());
            faults.addAll(check.failures());
            exit = check.failures().isEmpty() ? exit : Exit.FAILED;
            exit = check.faults().isEmpty() ? exit : Exit.WRONG;
        }
        List<String> names = session.project().scenarioNames();
        advice.forEach(words -> session.output().line(Message.of("cli.advice", words)));
        faults.forEach(session.output()::aside);
        Message verdict = names.isEmpty()
                ? Message.of("cli.settings-fine-no-scenario")
                : Message.text(session.output()
                        .label(
                                names.size() == 1
                                        ? "label.no-fault-settings-scenario"
                                        : "label.no-fault-settings-scenarios",
                                names.size(),
                                String.join(", ", names)));
        session.output()
                .answer(
                        new View(faults.isEmpty() ? "done" : "failed", names, faults, advice),
                        faults.isEmpty() ? List.of(verdict) : List.of());
        return exit;
    }
}
