package io.bactrian.app.demo;

import io.bactrian.app.Bactrian;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.Terminal;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.message.Message;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;

/** Runs real commands in the sandbox's project, and shows them as a person would type them. */
record DemoRunner(DemoEnvironment sandbox, CommandOutput output) {
    /** The same, with nothing on the screen. */
    DemoRunner silent() {
        return new DemoRunner(
                sandbox,
                new CommandOutput(
                        printingTo(new PrintWriter(new StringWriter())), false, output.secrets(), output.language()));
    }

    /** Begins a chapter. */
    void say(String code, Object... values) {
        output.line(Message.NONE);
        show(code, values);
    }

    void show(String code, Object... values) {
        output.line(Message.of(code, values));
    }

    /** @throws FatalFailure if the command ends in any other way, so that the demo never tells more than happened */
    void command(ExitCode expected, String words) {
        output.line(Message.text("$ bactrian " + words));
        Terminal screen = output.terminal();
        execute(expected, words, output.wantsJson() ? printingTo(screen.err()) : screen);
    }

    void quietly(ExitCode expected, String words) {
        execute(expected, words, printingTo(new PrintWriter(new StringWriter())));
    }

    private Terminal printingTo(PrintWriter out) {
        return new Terminal(out, output.terminal().err(), false);
    }

    private void execute(ExitCode expected, String words, Terminal terminal) {
        List<String> arguments = new ArrayList<>(List.of("-C", sandbox.folder().toString()));
        arguments.addAll(List.of(words.split(" ", -1)));
        int code = Bactrian.execute(terminal, arguments);
        if (code != expected.code()) {
            throw new FatalFailure("cli.demo-stops-ended-exit", words, code);
        }
    }
}
