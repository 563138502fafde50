package io.bactrian.app.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Console;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintWriter;
import java.nio.charset.Charset;

/** @param interactive whether a person is watching, so that a line may be redrawn */
public record Terminal(PrintWriter out, PrintWriter err, boolean interactive) {
    /** A console gets its own encoding, as Windows needs. Pipes and files get UTF-8, whatever the locale. */
    @SuppressWarnings("SystemConsoleNull")
    public static Terminal ofProcess() {
        // Otherwise Java 22 to 24 give a console even to a pipe.
        System.setProperty("jdk.console", "java.base");
        Console console = System.console();
        Charset charset = console != null && console.charset().newEncoder().canEncode('仓') ? console.charset() : UTF_8;
        return new Terminal(
                new PrintWriter(new FileOutputStream(FileDescriptor.out), true, charset),
                new PrintWriter(new FileOutputStream(FileDescriptor.err), true, charset),
                console != null && !"dumb".equals(System.getenv("TERM")));
    }
}
