package io.bactrian.e2e.benchmark;

import static org.awaitility.Awaitility.await;

import io.bactrian.e2e.Api;
import io.bactrian.e2e.App;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.stream.Stream;

/** How long commands take that have nothing to do. */
record Starts(Path folder) {
    void measure() throws Exception {
        try (Api api = new Api()) {
            App one = project(api, 1);
            App many = project(api, 200);
            Benchmark.run(one, "done", "run", "s1");
            Benchmark.run(many, "done", "run", "s1");
            Duration bare = Benchmark.median(
                    () -> Benchmark.time(() -> Benchmark.plainCamel("bare").waitFor()));
            Benchmark.report(
                    "check",
                    Benchmark.median(() -> Benchmark.run(one, "No fault", "check")),
                    "a bare Camel Main",
                    bare);
            Benchmark.report(
                    "a run with nothing to do",
                    Benchmark.median(() -> Benchmark.run(one, "done", "run", "s1")),
                    "a bare Camel Main",
                    bare);
            Benchmark.report(
                    "serve, 200 scenarios",
                    Benchmark.median(() -> serve(many, api)),
                    "1 scenario",
                    Benchmark.median(() -> serve(one, api)));
        }
    }

    private App project(Api api, int scenarios) throws IOException {
        App app = Benchmark.project(folder, "api: { type: http, url: '" + api.url() + "' }");
        for (int number = 1; number <= scenarios; number++) {
            app.write(
                    "scenarios/s" + number + ".yaml",
                    "schedule: every 5s\nsource: { connection: api, path: /s" + number
                            + " }\nsteps: [ map: { id: '${id}', name: '${trim(name)}' } ]\ntarget: { connection: api, key: id }");
        }
        return app;
    }

    /** Then every scenario must run, on the same heap. */
    private static Duration serve(App app, Api api) throws Exception {
        long start = System.nanoTime();
        int before = api.asked().size();
        App.Running service = app.start("serve", "--port", "0", "--hook-port", "0");
        try (Stream<Path> files = Files.list(app.folder().resolve("scenarios"))) {
            Benchmark.awaitServing(service);
            Duration taken = Duration.ofNanos(System.nanoTime() - start);
            long scenarios = files.count();
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> api.asked().stream()
                                    .skip(before)
                                    .map(Api.Asked::path)
                                    .distinct()
                                    .count()
                            == scenarios);
            return taken;
        } finally {
            service.process().destroyForcibly().waitFor();
        }
    }
}
