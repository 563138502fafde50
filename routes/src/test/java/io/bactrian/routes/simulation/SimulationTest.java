package io.bactrian.routes.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import io.bactrian.routes.RouteTemplates;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadFactory;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.support.DefaultThreadPoolFactory;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.apache.camel.util.concurrent.SynchronousExecutorService;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Plays seeded histories of faults on the real routes and a real ledger. {@code -Dhistories=10000} plays more, and
 * {@code -Dseed=N} starts at that one.
 */
class SimulationTest extends CamelTestSupport {
    private static final int HISTORIES = Integer.getInteger("histories", 100);
    private static final int FIRST_SEED = Integer.getInteger("seed", 1);
    private static final int ROUNDS = 8;

    /** Each must happen often, or the histories prove little. */
    private static final List<String> EVENTS = List.of(
            "CRASH",
            "reply lost",
            "to land late",
            "Rejected",
            "source removes",
            "EDIT filter",
            "EDIT mapping",
            "EDIT typo",
            "EDIT name",
            "EMPTY",
            "RESTORE",
            "--yes for",
            "PLAN",
            "RECHECK delivers",
            "FINDING MISSING",
            "FINDING DIFFERENT",
            "FINDING DOUBLED",
            "FINDING EXTRA");

    private World world = new World(0);

    /** With no second thread, so that a seed always plays the same history. */
    @Override
    protected CamelContext createCamelContext() throws Exception {
        CamelContext camel = super.createCamelContext();
        camel.getExecutorServiceManager().setThreadPoolFactory(new DefaultThreadPoolFactory() {
            @Override
            public ExecutorService newCachedThreadPool(ThreadFactory threads) {
                return new SynchronousExecutorService() {
                    private final Deque<Runnable> queue = new ArrayDeque<>();

                    /** Camel's own work runs in turn. Nested, it would deepen the stack with each page, as a pool does not. */
                    @Override
                    public Future<?> submit(Runnable work) {
                        queue.add(work);
                        if (queue.size() == 1) {
                            for (; !queue.isEmpty(); queue.remove()) {
                                queue.element().run();
                            }
                        }
                        return CompletableFuture.completedFuture(null);
                    }

                    /** A commit in the background may be made as late as when it is awaited. */
                    @Override
                    public void execute(Runnable work) {
                        if (!(work instanceof FutureTask) || world.dice.nextBoolean()) {
                            super.execute(work);
                        }
                    }
                };
            }
        });
        return camel;
    }

    @Override
    protected RouteBuilder createRouteBuilder() {
        return new RouteTemplates();
    }

    @Test
    void noRecordIsLostDoubledOrOverwrittenByAnOlderOne(@TempDir Path folder) throws IOException {
        Files.writeString(
                folder.resolve("bactrian.yaml"),
                "timezone: UTC\nretry: { attempts: 3, delay: 0 }\nconnections: { world: { type: simulated, settle: "
                        + World.SETTLE.toMillis() + "ms } }");
        Map<String, Long> faults = new TreeMap<>();
        try (Operator operator = new Operator(context, folder)) {
            for (int seed = FIRST_SEED; seed < FIRST_SEED + HISTORIES; seed++) {
                play(seed, operator);
                EVENTS.forEach(event -> faults.merge(
                        event,
                        world.story.stream()
                                .filter(line -> line.contains(event))
                                .count(),
                        Long::sum));
            }
        }

        System.out.println(HISTORIES + " histories, with " + faults);
        assertThat(faults.values()).allMatch(count -> HISTORIES < 100 || count > HISTORIES / 20);
    }

    private void play(int seed, Operator operator) {
        world = new World(seed);
        Job job = Job.values()[seed % Job.values().length];
        Model model = new Model(job, new Shop(world, job != Job.GROUPS), new Erp(world, job));
        WorldConnector.STAGE.set(Map.entry(model.shop, model.erp));
        operator.begin(world, model);
        User user = new User(world, model, operator.backup());
        try {
            for (int round = 0; round < ROUNDS; round++) {
                IntStream.range(0, world.dice.nextInt(round == 0 ? 12 : 4)).forEach(any -> model.shop.change());
                world.pass(Duration.ofSeconds(List.of(0, 0, 2, 90, 700, 4000).get(world.dice.nextInt(6))));
                world.withoutFaults(user::act);
                operator.run(operator.anyRequest());
            }
            world.stopFaults();
            world.pass(Duration.ofMinutes(10));
            model.file = model.file.spelling(ScenarioText.FIRST.field());
            // A backfill would also mend what the runs have lost, so most histories end without one.
            if (world.dice.nextInt(4) == 0) {
                operator.checkPlan();
            }
            operator.finish();
            model.checkEnd(operator.letters());
            world.withoutFaults(user::edit);
            model.shop.change();
            world.pass(Duration.ofSeconds(2));
            operator.checkPlan();
            operator.finish();
            new LateDays(world, model, operator).play();
        } catch (AssertionError | RuntimeException e) {
            throw new AssertionError(
                    "seed " + seed + ", " + job + ": " + e.getMessage() + "\n" + String.join("\n", world.story), e);
        }
    }
}
