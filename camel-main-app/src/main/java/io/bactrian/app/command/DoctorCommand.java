package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Logs;
import io.bactrian.app.shell.Output;
import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Words;
import io.bactrian.connectors.Site;
import io.bactrian.routes.workbench.Doctor;
import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "doctor", description = "Try, on your own account, what a connector assumes.", sortOptions = false)
public final class DoctorCommand implements Action {
    private record View(String connection, String status, List<AssumptionView> assumptions) {}

    @Parameters(paramLabel = "CONNECTION", description = "Its name in bactrian.yaml.")
    private String name = "";

    @Option(names = "--write", description = "Also make one marked record, and remove it again.")
    private boolean write;

    @Option(
            names = "--report",
            paramLabel = "FILE",
            description = "Write a new file to send to us, with no secret and no record's values.")
    private @Nullable Path reportFile;

    @Override
    public Exit perform(Session session) {
        Output output = session.output();
        Optional<Path> file = Optional.ofNullable(reportFile).map(NewFile::require);
        DoctorReport report = new DoctorReport(
                session.project().connection(name), session.project().secrets());
        Doctor doctor = new Doctor(session.project(), name, session.startCamel());
        doctor.faults().forEach(fault -> output.aside(Message.of("cli.scenario-left-out", fault)));
        file.ifPresent(any -> session.onClose(Logs.listen(Site.OUTLINE_LOG, report::addCall)));
        List<AssumptionView> results = new ArrayList<>();
        doctor.run(write, result -> {
            results.add(AssumptionView.of(result));
            report.add(result);
            print(AssumptionView.of(result), output);
        });
        output.answer(
                new View(name, doctor.hasFailed() ? "failed" : "done", results),
                results.isEmpty() ? List.of(Message.of("cli.nothing-try-connector-assumes")) : List.of());
        file.ifPresent(path -> {
            report.writeTo(path);
            output.aside(Message.of("cli.wrote", path));
        });
        if (doctor.hasFailed()) {
            return Exit.FAILED;
        }
        return results.stream().anyMatch(AssumptionView::differs) ? Exit.ATTENTION : Exit.DONE;
    }

    private static void print(AssumptionView view, Output output) {
        String indent = " ".repeat(4);
        output.line(Message.text(
                output.say(Words.label(view.result())) + ": " + output.say(view.statement()) + " (" + view.id() + ")"));
        output.line(Message.text(indent, view.evidence()));
        if (!view.cure().isEmpty()) {
            output.line(Message.of("cli.what-to-do", indent, view.cure()));
        }
    }
}
