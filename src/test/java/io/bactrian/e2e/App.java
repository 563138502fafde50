package io.bactrian.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.bactrian.app.Bactrian;
import io.bactrian.app.bootstrap.Terminal;
import io.bactrian.transforms.data.Json;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The packaged app in a project folder, started through its launcher under the C locale. */
public record App(Path folder, Map<String, String> environment) {
    public static final Path CHECKOUT = Path.of(System.getProperty("checkout"));

    public record Result(int exit, String out, String err) {
        public JsonNode json() throws IOException {
            return Json.MAPPER.readTree(out);
        }

        /** Read, filtered, unchanged, delivered and dead, of a run's JSON. */
        public List<Integer> counts() throws IOException {
            JsonNode run = json();
            return Stream.of("read", "filtered", "unchanged", "delivered", "dead")
                    .map(name -> run.required(name).asInt())
                    .toList();
        }
    }

    public record Running(Process process, Path out, Path err) {
        public Result await() throws IOException, InterruptedException {
            try {
                assertThat(process.waitFor(3, TimeUnit.MINUTES))
                        .as("the command ends")
                        .isTrue();
                Result result = new Result(process.exitValue(), Files.readString(out), Files.readString(err));
                assertThat(result.out + result.err).doesNotContain("\tat ", "\u001b", "\r");
                return result;
            } finally {
                process.destroyForcibly();
            }
        }
    }

    public App(Path folder) {
        this(folder, Map.of());
    }

    public void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }

    public void edit(String name, String before, String after) throws IOException {
        String text = Files.readString(folder.resolve(name));
        assertThat(text).contains(before);
        write(name, text.replace(before, after));
    }

    /** The launcher's first use takes long and says so, which no test should have to expect. */
    private static final class Launcher {
        static final String PATH = prepared(CHECKOUT.resolve("bactrian").toString());

        private static String prepared(String path) {
            try {
                new ProcessBuilder(path, "--version")
                        .redirectErrorStream(true)
                        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                        .start()
                        .onExit()
                        .join();
                return path;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    public Running start(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(Launcher.PATH, "-C", folder.toString()));
        command.addAll(List.of(arguments));
        Path out = Files.createTempFile(folder.getParent(), "out", ".txt");
        Path err = Files.createTempFile(folder.getParent(), "err", ".txt");
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectOutput(out.toFile()).redirectError(err.toFile());
        builder.environment().putAll(Map.of("LC_ALL", "C", "JAVA_OPTS", "-XX:TieredStopAtLevel=1"));
        builder.environment().putAll(environment);
        return new Running(builder.start(), out, err);
    }

    public Result run(String... arguments) throws IOException, InterruptedException {
        return start(arguments).await();
    }

    /** In this JVM, without the launcher. */
    public Result runHere(String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        List<String> all = new ArrayList<>(List.of("-C", folder.toString()));
        all.addAll(List.of(arguments));
        int exit = Bactrian.execute(new Terminal(new PrintWriter(out), new PrintWriter(err), false), all);
        return new Result(exit, out.toString(), err.toString());
    }

    /** Every byte that the app has stored, as text. */
    public String stored() throws IOException {
        StringBuilder all = new StringBuilder();
        try (Stream<Path> files = Files.walk(folder.resolve(".bactrian"))) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                all.append(new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return all.toString();
    }
}
