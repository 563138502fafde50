package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.LogSetup;
import io.bactrian.app.export.DoctorResultRow;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.routes.check.DoctorCheckRunner;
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
public final class DoctorCommand implements CommandAction {
    private record View(String connection, String status, List<DoctorResultRow> assumptions) {}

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
    public ExitCode perform(CommandSession session) {
        CommandOutput output = session.output();
        Optional<Path> file = Optional.ofNullable(reportFile).map(NoOverwriteCheck::require);
        DoctorReport report = new DoctorReport(
                session.project().connection(name), session.project().secrets());
        DoctorCheckRunner doctor = new DoctorCheckRunner(session.project(), name, session.startCamel());
        doctor.faults().forEach(fault -> output.aside(Message.of("cli.scenario-left-out", fault)));
        file.ifPresent(any -> session.onClose(LogSetup.listen(ConnectionContext.OUTLINE_LOG, report::addCall)));
        List<DoctorResultRow> results = new ArrayList<>();
        doctor.run(write, result -> {
            results.add(DoctorResultRow.of(result));
            report.add(result);
            print(DoctorResultRow.of(result), output);
        });
        output.answer(
                new View(name, doctor.hasFailed() ? "failed" : "done", results),
                results.isEmpty() ? List.of(Message.of("cli.nothing-try-connector-assumes")) : List.of());
        file.ifPresent(path -> {
            report.writeTo(path);
            output.aside(Message.of("cli.wrote", path));
        });
        if (doctor.hasFailed()) {
            return ExitCode.FAILED;
        }
        return results.stream().anyMatch(DoctorResultRow::differs) ? ExitCode.ATTENTION : ExitCode.DONE;
    }

    private static void print(DoctorResultRow view, CommandOutput output) {
        String indent = " ".repeat(4);
        output.line(Message.text(output.say(CommonMessages.label(view.result())) + ": " + output.say(view.statement())
                + " (" + view.id() + ")"));
        output.line(Message.text(indent, view.evidence()));
        if (!view.cure().isEmpty()) {
            output.line(Message.of("cli.what-to-do", indent, view.cure()));
        }
    }
}
