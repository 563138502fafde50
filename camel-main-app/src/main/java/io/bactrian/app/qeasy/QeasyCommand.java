package io.bactrian.app.qeasy;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Output;
import io.bactrian.app.shell.Session;
import io.bactrian.transforms.message.Message;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(name = "qeasy", description = "Print a scenario for a Qeasy job's two metadata files.")
final class QeasyCommand implements Action {
    private record View(String scenario, List<Message> warnings) {}

    @Parameters(index = "0", paramLabel = "SOURCE.json", description = "The job's source metadata.")
    private String source = "";

    @Parameters(index = "1", paramLabel = "TARGET.json", description = "The job's target metadata.")
    private String target = "";

    @Override
    public Exit perform(Session session) {
        Notes notes = new Notes();
        String scenario = YamlText.of(Job.translate(Metadata.read(source), Metadata.read(target), notes));
        Output output = session.output();
        notes.lines().forEach(output::aside);
        if (output.wantsJson()) {
            output.answer(new View(scenario, notes.lines()), List.of());
        } else {
            output.terminal().out().print(scenario);
            output.terminal().out().flush();
        }
        return Exit.DONE;
    }
}
