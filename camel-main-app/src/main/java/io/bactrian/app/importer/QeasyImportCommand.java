package io.bactrian.app.importer;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.transforms.message.Message;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "qeasy", description = "Print a scenario for a Qeasy job's two metadata files.")
final class QeasyImportCommand implements CommandAction {
    private record View(String scenario, List<Message> warnings) {}

    @Parameters(index = "0", paramLabel = "SOURCE.json", description = "The job's source metadata.")
    private String source = "";

    @Parameters(index = "1", paramLabel = "TARGET.json", description = "The job's target metadata.")
    private String target = "";

    @Override
    public ExitCode perform(CommandSession session) {
        ImportProblems notes = new ImportProblems();
        String scenario =
                YamlWriter.of(JobTranslator.translate(QeasyMetadata.read(source), QeasyMetadata.read(target), notes));
        CommandOutput output = session.output();
        notes.lines().forEach(output::aside);
        if (output.wantsJson()) {
            output.answer(new View(scenario, notes.lines()), List.of());
        } else {
            output.terminal().out().print(scenario);
            output.terminal().out().flush();
        }
        return ExitCode.DONE;
    }
}
