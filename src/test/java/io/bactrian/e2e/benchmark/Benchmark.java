package io.bactrian.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.App;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.camel.util.FileUtil;

/** Measures each workload beside its baseline, in one run. It is no part of the test suite. */
public final class Benchmark {
    private static final int REPEATS = Integer.getInteger("repeats", 3);

    private Benchmark() {}

    interface Work {
        void run() throws Exception;
    }

    /** @param arguments some of bulk, scale, erp, webhooks, console and start; all of them by default */
    public static void main(String[] arguments) throws Exception {
        Path folder = Files.createTempDirectory("bactrian-benchmark");
        List<String> chosen =
                Stream.of(arguments).filter(word -> !word.isBlank()).toList();
        Predicate<String> wanted = name -> chosen.isEmpty() || chosen.contains(name);
        System.out.printf(
                "%d cores, Java %s; medians of %d, and one run of what takes minutes%n",
                Runtime.getRuntime().availableProcessors(), Runtime.version().feature(), REPEATS);
        try {
            if (wanted.test("start")) {
                new Starts(folder).measure();
            }
            if (wanted.test("bulk") || wanted.test("scale")) {
                new Bulk(folder).measure(wanted.test("scale"));
            }
            if (wanted.test("webhooks")) {
                new Flood(folder).measure();
            }
            if (wanted.test("console")) {
                new ConsolePages(folder).measure();
            }
            if (wanted.test("erp")) {
                new Erp(folder).measure();
            }
        } finally {
            FileUtil.removeDir(folder.toFile());
        }
        System.exit(0);
    }

    static Duration time(Work work) throws Exception {
        long start = System.nanoTime();
        work.run();
        return Duration.ofNanos(System.nanoTime() - start);
    }

    static Duration median(Callable<Duration> trial) throws Exception {
        List<Duration> times = new ArrayList<>();
        while (times.size() < REPEATS) {
            times.add(trial.call());
        }
        return times.stream().sorted().toList().get(REPEATS / 2);
    }

    static void report(String workload, Duration ours, String baseline, Duration theirs) {
        System.out.printf(
                "%-44s %8s s   %-34s %8s s   x %s%n",
                workload,
                BigDecimal.valueOf(ours.toMillis(), 3),
                baseline,
                BigDecimal.valueOf(theirs.toMillis(), 3),
                ratio(ours.toNanos(), theirs.toNanos()));
    }

    static BigDecimal ratio(long ours, long theirs) {
        return BigDecimal.valueOf(ours).divide(BigDecimal.valueOf(theirs), 2, RoundingMode.HALF_UP);
    }

    /** A new project, run by the launcher as a user would run it. */
    static App project(Path folder, String connections) throws IOException {
        App app = new App(
                Files.createTempDirectory(folder, "project"),
                Map.of("JAVA_OPTS", "-Xmx256m " + System.getProperty("options", "")));
        app.write("bactrian.yaml", "timezone: Asia/Shanghai\nconnections:\n" + connections.indent(2));
        return app;
    }

    static Duration run(App app, String expected, String... words) throws Exception {
        long start = System.nanoTime();
        App.Running running = app.start(words);
        running.process().waitFor();
        Duration taken = Duration.ofNanos(System.nanoTime() - start);
        assertThat(running.await().out()).contains(expected);
        return taken;
    }

    /** One of the {@link PlainCamel} programs, on the app's own libraries and heap. */
    static Process plainCamel(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                "java",
                "-Xmx256m",
                "-cp",
                App.CHECKOUT.resolve("camel-main-app/target/bactrian.jar")
                        + File.pathSeparator
                        + App.CHECKOUT.resolve("src/test/target/test-classes"),
                PlainCamel.class.getName()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).inheritIO().start();
    }

    static void awaitServing(App.Running service) {
        await().atMost(Duration.ofMinutes(3))
                .pollInterval(Duration.ofMillis(20))
                .until(() -> Files.readString(service.err()).contains("Serving"));
    }
}
