package io.bactrian.routes.service;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Hook;
import io.bactrian.ledger.Ledger;
import io.bactrian.routes.Engine;
import io.bactrian.routes.Observer;
import io.bactrian.routes.RouteCopies;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.alert.Alerts;
import io.bactrian.routes.project.Project;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.model.RouteDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a whole project unattended: schedules, hooks, subscriptions, replays and alerts. */
public final class Service {
    private static final Logger LOG = LoggerFactory.getLogger(Service.class);
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** Hears what the service does, for a screen and for metrics. */
    public interface Listener extends Observer {
        void ran(RunReport report);

        void called(String scenario, int status);
    }

    private final Premises premises;
    private final Map<String, Worker> workers = new ConcurrentHashMap<>();
    private final Mailroom mailroom;
    private final Reception reception;
    private final Watcher watcher;
    private final Health health;
    private final List<ConsumerPolicy> plainRoutes = new CopyOnWriteArrayList<>();
    private final Triggers timers;
    private volatile boolean started;

    public Service(Project project, Ledger ledger, CamelContext camel, Listener listener) {
        InstantSource clock = InstantSource.system();
        this.premises = new Premises(
                project,
                ledger,
                camel,
                new Engine(camel, ledger, clock, listener),
                new Alerts(project, ledger, camel, clock, listener::notice),
                listener,
                name -> Optional.ofNullable(workers.get(name)));
        this.mailroom = new Mailroom(premises);
        this.reception = new Reception(
                premises,
                mailroom,
                workers.values(),
                camel.getExecutorServiceManager().newScheduledThreadPool(this, "webhook-replies", 2));
        this.timers = new Triggers(premises);
        this.health = new Health(ledger, mailroom);
        this.watcher = new Watcher(project, this::install, this::remove, this::report);
    }

    /** @throws ConfigException if a scenario cannot be started */
    public void start() {
        mailroom.start();
        watcher.loadAll();
        reportOrphans();
        reception.start();
        // Only now, so that none runs before a scenario that it is to follow is known.
        workers.values().forEach(Worker::arm);
        workers.values().forEach(Worker::start);
        timers.every(Duration.ofMillis(500), watcher::look);
        timers.every(Duration.ofSeconds(1), premises.alerts()::send);
        timers.every(Duration.ofSeconds(2), () -> workers.values().forEach(Worker::tidy));
        timers.every(Duration.ofSeconds(2), () -> plainRoutes.forEach(ConsumerPolicy::reviewQuietly));
        timers.every(
                Duration.ofHours(1),
                () -> premises.ledger()
                        .retention()
                        .forgetBefore(
                                Instant.now().minus(premises.project().retention()),
                                scenarios().stream()
                                        .filter(scenario -> scenario.isPushed() && scenario.isKeyless())
                                        .map(Scenario::name)
                                        .toList()));
        started = true;
    }

    /** Whether a call would be stored now, and every scenario still has its thread. It may take three seconds. */
    public boolean isHealthy() {
        return health.takesCalls() && workers.values().stream().noneMatch(Worker::hasDied);
    }

    /**
     * Adds one of the project's own routes, to run on one node at a time where it must.
     *
     * @param place among the routes of its file
     */
    public void addRoute(String file, int place, RouteDefinition route) throws Exception {
        ConsumerPolicy policy = new ConsumerPolicy(premises, file, file + " " + place);
        synchronized (RouteCopies.CHANGING_ROUTES) {
            requireNonNull(premises.camel().getCamelContextExtension().getContextPlugin(Model.class))
                    .addRouteDefinition(route.routePolicy(policy));
        }
        policy.review();
        plainRoutes.add(policy);
    }

    private void install(Scenario scenario) {
        Project.refuseSharedHook(
                scenario, workers.values().stream().map(Worker::scenario).toList());
        premises.engine().attach(scenario);
        Worker worker = workers.get(scenario.name());
        if (worker != null) {
            worker.change(scenario);
            return;
        }
        worker = new Worker(premises, mailroom, scenario);
        if (started) {
            worker.arm();
            worker.start();
        }
        workers.put(scenario.name(), worker);
    }

    private void remove(String name) {
        Optional.ofNullable(workers.remove(name)).ifPresent(Worker::stop);
        premises.listener().notice(Message.of("service.file-gone-stopped", name));
        reportOrphans();
    }

    private void reportOrphans() {
        List<String> names = premises.project().scenarioNames();
        premises.ledger().inbox().backlogs().forEach((name, calls) -> {
            if (!names.contains(name)) {
                premises.listener().notice(Message.text(name, " ", Alerts.stranded(name, calls)));
                premises.alerts().orphaned(name, calls);
            }
        });
    }

    private void report(String name, Optional<Message> fault) {
        if (started) {
            fault.ifPresent(premises.listener()::notice);
            premises.listener()
                    .notice(
                            fault.isPresent()
                                    ? Message.of("service.keeps-last-good-version", name)
                                    : Message.of("service.changed-file-loaded", name));
        }
        premises.alerts().edit(name, fault);
    }

    public CompletableFuture<Hook.Reply> receive(Hook.Call call) {
        return reception.receive(call);
    }

    /** A call as if from the hook's sender. It really writes. */
    public CompletableFuture<Hook.Reply> testCall(Scenario scenario, String body) {
        return reception.test(scenario, body);
    }

    /** Runs it in its turn, with its file as that is now. */
    public CompletableFuture<RunReport> submit(String name, RunRequest request) {
        watcher.lookNow();
        return Optional.ofNullable(workers.get(name))
                .orElseThrow(() -> new ConfigException(Message.of("service.not-loaded-see-what", name)))
                .submit(request);
    }

    public List<Scenario> scenarios() {
        return workers.values().stream()
                .map(Worker::scenario)
                .sorted(Comparator.comparing(Scenario::name))
                .toList();
    }

    /** Takes no more calls, and gives the runs a little time to reach the end of a batch. */
    public void stop() throws InterruptedException {
        Instant deadline = Instant.now().plus(GRACE);
        reception.close();
        premises.engine().stop();
        workers.values().forEach(Worker::stop);
        for (Worker worker : workers.values()) {
            worker.awaitEnd(deadline);
        }
        mailroom.close();
        health.close();
        timers.clear();
    }
}
