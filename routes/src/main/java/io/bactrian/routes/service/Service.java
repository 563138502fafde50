package io.bactrian.routes.service;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.WebhookSource;
import io.bactrian.ledger.Ledger;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunListener;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.ScenarioRoutes;
import io.bactrian.routes.alert.IncidentAlerter;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectCheck;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.schedule.QuartzRouteGuard;
import io.bactrian.routes.schedule.ScenarioWorker;
import io.bactrian.routes.schedule.TriggerRoutes;
import io.bactrian.routes.webhook.InboxWriter;
import io.bactrian.routes.webhook.WebhookHandler;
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
import java.util.concurrent.ScheduledExecutorService;
import org.apache.camel.CamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.model.RouteDefinition;

/** Runs a whole project unattended: schedules, hooks, subscriptions, replays and alerts. */
public final class Service {
    private static final Duration GRACE = Duration.ofSeconds(10);

    /** How often it looks whether the day's work is due. */
    private static final Duration DAILY_WORK = Duration.ofSeconds(10);

    /** Hears what the service does, for a screen and for metrics. */
    public interface Listener extends RunListener {
        void ran(RunReport report);

        void called(String scenario, int status);
    }

    private final ServiceContext context;
    private final Map<String, ScenarioWorker> workers = new ConcurrentHashMap<>();
    /** Of the files that could not be loaded again, by scenario. */
    private final Map<String, Message> faults = new ConcurrentHashMap<>();

    private final InboxWriter inboxWriter;
    private final WebhookHandler webhooks;
    private final ScenarioFileWatcher watcher;
    private final InboxHealthCheck health;
    private final List<SingleNodePolicy> plainRoutes = new CopyOnWriteArrayList<>();
    private final TriggerRoutes timers;
    private volatile boolean started;

    public Service(Project project, Ledger ledger, CamelContext camel, Listener listener) {
        InstantSource clock = InstantSource.system();
        RunLauncher launcher = new RunLauncher(camel, ledger, clock, listener);
        IncidentAlerter alerts = new IncidentAlerter(project, ledger, camel, clock, listener::notice);
        this.context = new ServiceContext(
                project, ledger, camel, launcher, alerts, listener, name -> Optional.ofNullable(workers.get(name)));
        this.inboxWriter = new InboxWriter(context);
        ScheduledExecutorService replies =
                camel.getExecutorServiceManager().newScheduledThreadPool(this, "webhook-replies", 2);
        this.webhooks = new WebhookHandler(context, inboxWriter, workers.values(), replies);
        this.timers = new TriggerRoutes(context);
        this.health = new InboxHealthCheck(ledger, inboxWriter);
        this.watcher = new ScenarioFileWatcher(project, this::install, this::remove, this::report, listener::notice);
    }

    /** @throws ConfigException if a scenario cannot be started */
    public void start() {
        QuartzRouteGuard.install(context.camel());
        inboxWriter.start();
        watcher.loadAll();
        reportOrphans();
        webhooks.start();
        // Only now, so that none runs before a scenario that it is to follow is known.
        workers.values().forEach(ScenarioWorker::addTriggers);
        timers.every(Duration.ofMillis(500), watcher::look);
        timers.every(Duration.ofSeconds(1), context.alerts()::send);
        timers.every(Duration.ofSeconds(2), () -> workers.values().forEach(ScenarioWorker::review));
        timers.every(Duration.ofSeconds(2), () -> plainRoutes.forEach(SingleNodePolicy::reviewQuietly));
        if (!context.ledger().search().isComplete()) {
            timers.every(Duration.ofMillis(200), this::indexOlderEvents);
        }
        timers.every(Duration.ofHours(1), this::forgetOldHistory);
        timers.every(DAILY_WORK, new RecheckScheduler(context, this::scenarios)::doWhatIsDue);
        context.project()
                .backups()
                .ifPresent(rule -> timers.every(DAILY_WORK, new DailyBackups(context, rule)::makeIfDue));
        context.project().summary().ifPresent(at -> timers.every(DAILY_WORK, new DailySummary(context, at)::sendIfDue));
        workers.values().forEach(ScenarioWorker::start);
        started = true;
    }

    private void indexOlderEvents() {
        if (!context.ledger().search().isComplete()) {
            context.ledger().search().indexOlderEvents();
        }
    }

    private void forgetOldHistory() {
        List<String> keyless = scenarios().stream()
                .filter(scenario -> scenario.isPushed() && scenario.isKeyless())
                .map(Scenario::name)
                .toList();
        Instant oldest = Instant.now().minus(context.project().retention());
        context.ledger().retention().forgetBefore(oldest, keyless);
    }

    /** Whether a call would be stored now, and every scenario still has its thread. It may take three seconds. */
    public boolean isHealthy() {
        return health.takesCalls() && workers.values().stream().noneMatch(ScenarioWorker::hasDied);
    }

    /**
     * Adds one of the project's own routes, to run on one node at a time where it must.
     *
     * @param place among the routes of its file
     */
    public void addRoute(String file, int place, RouteDefinition route) throws Exception {
        SingleNodePolicy policy = new SingleNodePolicy(context, file, file + " " + place);
        synchronized (ScenarioRoutes.CHANGING_ROUTES) {
            requireNonNull(context.camel().getCamelContextExtension().getContextPlugin(Model.class))
                    .addRouteDefinition(route.routePolicy(policy));
        }
        policy.review();
        plainRoutes.add(policy);
    }

    private void install(Scenario scenario) {
        ProjectCheck.refuseSharedHook(
                scenario,
                workers.values().stream().map(ScenarioWorker::scenario).toList());
        context.launcher().attach(scenario);
        ScenarioWorker worker = workers.get(scenario.name());
        if (worker != null) {
            worker.change(scenario);
            return;
        }
        worker = new ScenarioWorker(context, inboxWriter, scenario);
        if (started) {
            worker.addTriggers();
            worker.start();
        }
        workers.put(scenario.name(), worker);
    }

    private void remove(String name) {
        Optional.ofNullable(workers.remove(name)).ifPresent(ScenarioWorker::remove);
        context.listener().notice(Message.of("service.file-gone-stopped", name));
        reportOrphans();
    }

    private void reportOrphans() {
        List<String> names = context.project().scenarioNames();
        context.ledger().inbox().backlogs().forEach((name, calls) -> {
            if (!names.contains(name)) {
                context.listener().notice(Message.text(name, " ", IncidentAlerter.orphanedCalls(name, calls)));
                context.alerts().orphaned(name, calls);
            }
        });
    }

    private void report(String name, Optional<Message> fault) {
        fault.ifPresentOrElse(words -> faults.put(name, words), () -> faults.remove(name));
        if (started) {
            fault.ifPresent(context.listener()::notice);
            String code = fault.isPresent() ? "service.keeps-last-good-version" : "service.changed-file-loaded";
            context.listener().notice(Message.of(code, name));
        }
        context.alerts().edit(name, fault);
    }

    public CompletableFuture<WebhookSource.Reply> receive(WebhookSource.Call call) {
        return webhooks.receive(call);
    }

    /** A call as if from the hook's sender. It really writes. */
    public CompletableFuture<WebhookSource.Reply> testCall(Scenario scenario, String body) {
        return webhooks.test(scenario, body);
    }

    /**
     * For what a person asks of a scenario, with its file as that is now.
     *
     * @param goesBack whether it sends records that the source has not changed, as a person asks after an edit
     */
    public ScenarioWorker worker(String name, boolean goesBack) {
        watcher.lookNow();
        Message fault = faults.get(name);
        if (fault != null) {
            throw new ConfigException(List.of(Message.of("service.file-is-broken", name), fault));
        }
        context.project().promoted().filter(any -> goesBack).ifPresent(copies -> copies.requireSame(name));
        return Optional.ofNullable(workers.get(name))
                .orElseThrow(() -> new ConfigException("service.not-loaded-see-what", name));
    }

    /** Has a run end at its next page or batch. False if this service is not doing it. */
    public boolean stopRun(long run) {
        return context.launcher().stop(run);
    }

    public List<Scenario> scenarios() {
        return workers.values().stream()
                .map(ScenarioWorker::scenario)
                .sorted(Comparator.comparing(Scenario::name))
                .toList();
    }

    /** Takes no more calls, and gives the runs a little time to reach the end of a batch. */
    public void stop() throws InterruptedException {
        Instant deadline = Instant.now().plus(GRACE);
        webhooks.close();
        context.launcher().stop();
        workers.values().forEach(ScenarioWorker::stop);
        for (ScenarioWorker worker : workers.values()) {
            worker.awaitEnd(deadline);
        }
        inboxWriter.close();
        health.close();
        timers.stop();
    }
}
