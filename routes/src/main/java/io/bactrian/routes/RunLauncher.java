package io.bactrian.routes;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSession;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.RunSummary.Status;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.Schedule;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.steps.LookupCache;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.ProducerTemplate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs scenarios on a started Camel context that has the {@link RouteTemplates}. */
public final class RunLauncher {
    private static final Logger LOG = LoggerFactory.getLogger(RunLauncher.class);

    /** How long a replay waits for its turn while the service keeps writing what is pushed. */
    private static final Duration BETWEEN_DRAINS = Duration.ofSeconds(20);

    /** How long records that have been read already wait for their turn. */
    private static final Duration BEHIND_A_RUN = Duration.ofMinutes(5);

    private final CamelContext camel;
    private final ProducerTemplate producer;
    private final Ledger ledger;

    private final InstantSource clock;
    private final RunListener listener;
    private final ScenarioRoutes scenarioRoutes;
    private final ScenarioRoutes scratchRoutes;

    /** The runs under way on the ledger, by id, and whether a person has asked each to stop. */
    private final Map<Long, AtomicBoolean> underWay = new ConcurrentHashMap<>();

    private volatile boolean stopping;

    public RunLauncher(CamelContext camel, Ledger ledger, InstantSource clock, RunListener listener) {

        this.camel = camel;
        this.scenarioRoutes = new ScenarioRoutes(camel, "");
        this.scratchRoutes = new ScenarioRoutes(camel, ".scratch");
        this.producer = camel.createProducerTemplate();
        this.ledger = ledger;
        this.clock = clock;
        this.listener = listener;
    }

    public Ledger ledger() {
        return ledger;
    }

    public InstantSource clock() {
        return clock;
    }

    /**
     * A run whose records go to another ledger, on routes of its own. Its calls count against their rates as any others do. A scenario has
     * one such run at a time.
     */
    public RunReport runOn(
            ScratchLedger scratch, Scenario scenario, RunRequest request, Consumer<List<MappedRecord>> onRead) {
        RunListener tap = new RunListener() {
            @Override
            public void read(List<MappedRecord> records) {
                onRead.accept(records);
            }

            @Override
            public void progress(RunCounts counts) {
                listener.progress(counts);
            }

            @Override
            public void notice(Message words) {
                listener.notice(words);
            }
        };
        try (LockedScenario lock = scratch.ledger().lock(scenario.name())) {
            return run(scenario, request, new Place(scratch.ledger(), lock, scratchRoutes, tap));
        }
    }

    /** A call that writes nothing, outside any run. It is retried as the scenario's look-ups are. */
    public <T> T lookUp(Scenario scenario, Supplier<T> call) {
        AtomicReference<@Nullable T> answer = new AtomicReference<>();
        new RouteCaller(producer, scratchRoutes.of(scenario), scenario).lookUp(() -> answer.set(call.get()));
        return requireNonNull(answer.get());
    }

    /** Where a run keeps its records, and who hears of it. */
    private record Place(Ledger ledger, LockedScenario lock, ScenarioRoutes routes, RunListener listener) {}

    /**
     * A run that fails says so in its report.
     *
     * @throws ConfigException if the request does not suit the scenario
     * @throws LedgerException if the scenario is running already, or the ledger cannot be written
     */
    public RunReport run(Scenario scenario, RunRequest request) {
        try (LockedScenario lock =
                request instanceof RunRequest.Given ? ledger.lock(scenario.name(), BEHIND_A_RUN) : lock(scenario)) {
            return run(scenario, request, lock);
        }
    }

    /** Nothing if the tick has had its run, here or on another node. One that is cut off is left for the next try. */
    public Optional<RunReport> tick(Scenario scenario, Instant due) {
        try (LockedScenario lock = lock(scenario)) {
            Optional<Instant> last = ledger.ticks().last(scenario.name());
            Optional<Schedule> schedule = scenario.timing().schedule();
            if (last.isPresent() && schedule.isPresent() && schedule.get().isServed(due, last.get())) {
                return Optional.empty();
            }
            try {
                RunReport report = run(scenario, new RunRequest.Tick(due), lock);
                if (report.summary().status() != Status.INTERRUPTED) {
                    lock.served(due);
                }
                return Optional.of(report);
            } catch (ConfigException e) {
                lock.served(due);
                throw e;
            }
        }
    }

    private LockedScenario lock(Scenario scenario) {
        return scenario.isPushed() ? ledger.lock(scenario.name(), BETWEEN_DRAINS) : ledger.lock(scenario.name());
    }

    private RunReport run(Scenario scenario, RunRequest request, LockedScenario lock) {
        return run(scenario, request, new Place(ledger, lock, scenarioRoutes, listener));
    }

    private RunReport run(Scenario scenario, RunRequest request, Place place) {
        RouteCaller routes = new RouteCaller(producer, place.routes.of(scenario), scenario);
        attach(scenario);
        Instant now = clock.instant();
        RunPlan plan = new RunPlan(scenario, request, place.lock, place.ledger, now);
        RunStore store = plan.start();
        List<TargetSession> sessions = scenario.outputs().stream()
                .map(output -> output.target().open())
                .toList();
        LookupCache lookups = new LookupCache(call -> {
            // A scenario may look in its own records.
            store.awaitCommit();
            routes.lookUp(call);
        });
        TargetContext context =
                new TargetContext(scenario, 0, store, now, plan.scheduled(), plan.options(), clock, lookups, sessions);
        RunProgressReporter reporter = new RunProgressReporter(scenario, store, place.listener);
        AtomicBoolean stopped = new AtomicBoolean();
        if (place.ledger == ledger) {
            underWay.put(store.id(), stopped);
        }
        RunContext run = new RunContext(plan, context, routes, reporter, () -> stopping || stopped.get());
        ProcessRouteSteps pages = run.steps();
        Optional<Throwable> failure = routes.run(run)
                .or(() -> run.isFinished() ? Optional.empty() : Optional.of(ProcessRouteSteps.skipped()));
        Status status = failure.map(cause -> cause instanceof RunContext.Stopped ? Status.INTERRUPTED : Status.FAILED)
                .orElse(Status.DONE);
        RunSummary summary;
        List<Message> notices = sessions.stream()
                .flatMap(session -> session.notices().stream())
                .distinct()
                .toList();
        try {
            Optional<Message> error =
                    failure.filter(any -> status == Status.FAILED).map(reporter::cause);
            summary = store.finish(status, error, RecordMapper.passed(pages.mappers()), clock.instant());
        } finally {
            underWay.remove(store.id(), stopped);
            // Last, since it may wait for a page that nobody wants any more.
            run.close();
        }
        log(summary);
        notices.forEach(listener::notice);
        return new RunReport(
                summary,
                failure.filter(ConfigException.class::isInstance).isPresent(),
                pages.someParked(),
                pages.someWithdrawn(),
                scenario.withdrawal(),
                RecordMapper.fieldsNeverFound(pages.mappers()),
                pages.sharedKey().map(key -> Message.of("delivery.key-came-more-once", key)).stream()
                        .toList(),
                place.ledger.outstanding(scenario.name()));
    }

    /** A run adds each route when it needs it. A test adds them all first, to advise them. */
    public void addRoutes(Scenario scenario) {
        scenarioRoutes.of(scenario).addAll();
    }

    public void attach(Scenario scenario) {
        for (NamedConnection connection : scenario.connections()) {
            connection.attach(camel);
            connection.countCallsIn(ledger.calls(), listener::notice);
        }
    }

    /** Has every run end at its next page or batch. */
    public void stop() {
        stopping = true;
    }

    /** As {@link #stop}, for one run. False if this process is not doing that run. */
    public boolean stop(long run) {
        Optional<AtomicBoolean> stopped = Optional.ofNullable(underWay.get(run));
        stopped.ifPresent(flag -> flag.set(true));
        return stopped.isPresent();
    }

    public boolean isStopping() {
        return stopping;
    }

    /** Takes its routes out of a context that lives on. */
    public void close() {
        producer.stop();
        scenarioRoutes.removeAll();
        scratchRoutes.removeAll();
    }

    private static void log(RunSummary run) {
        LOG.info(
                "{}: {} {} is {}; {} {}",
                run.scenario(),
                Message.state(run.kind()),
                run.id(),
                Message.state(run.status()),
                run.counts(),
                run.error().orElse(Message.NONE));
    }
}
