package io.bactrian.routes.schedule;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.ConsumerSource;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioBusyException;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.alert.InactivityCheck;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.Schedule;
import io.bactrian.routes.service.ServiceContext;
import io.bactrian.routes.webhook.InboxWriter;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does one scenario's runs, one at a time, on a thread of its own. Ticks that come during a run make one more. */
public final class ScenarioWorker {
    private static final Logger LOG = LoggerFactory.getLogger(ScenarioWorker.class);
    private static final Duration SHORT_WAIT = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration BETWEEN_FAILED_REPLAYS = Duration.ofMinutes(5);

    /** What a person has asked for. It is given the scenario as that is when its turn comes. */
    public interface Work {
        RunReport run(RunLauncher launcher, Scenario scenario);
    }

    /** Work that waits for its turn, or has had it. */
    public record Job(Work work, CompletableFuture<RunReport> report) {}

    private final ServiceContext service;
    private final InboxWriter inboxWriter;
    private final TriggerRoutes triggers;
    private final ScenarioDependencies dependencies;
    private final ScheduledExecutorService thread;
    private final AtomicBoolean woken = new AtomicBoolean();
    private final AtomicReference<@Nullable Instant> tick = new AtomicReference<>();
    private final Queue<Job> jobs = new ConcurrentLinkedQueue<>();
    private volatile Scenario scenario;
    private volatile Instant watchedSince = Instant.now();
    private volatile boolean lettersAreDue;
    private volatile boolean stopped;
    private Instant noReplayBefore = Instant.EPOCH;
    private Duration pause = Duration.ZERO;
    private volatile @Nullable Future<?> polling;
    private volatile Future<?> resting = CompletableFuture.completedFuture(true);

    public ScenarioWorker(ServiceContext service, InboxWriter inboxWriter, Scenario scenario) {
        this.service = service;
        this.inboxWriter = inboxWriter;
        this.triggers = new TriggerRoutes(service);
        this.dependencies = new ScenarioDependencies(service);
        this.scenario = scenario;
        this.thread = service.camel()
                .getExecutorServiceManager()
                .newSingleThreadScheduledExecutor(this, ConnectorEndpoint.plain(scenario.name()));
    }

    public Scenario scenario() {
        return scenario;
    }

    /** Sets its triggers. What they ask for waits until it starts. */
    public synchronized void addTriggers() {
        addTriggers(scenario);
    }

    /** Another process may fill the inbox or end a pause, so it also looks every second. */
    public void start() {
        polling = thread.scheduleWithFixedDelay(this::work, 0, 1, TimeUnit.SECONDS);
    }

    /** A run that is under way finishes with the old version. */
    public synchronized void change(Scenario changed) {
        triggers.clear();
        try {
            addTriggers(changed);
        } catch (ConfigException e) {
            addTriggers(scenario);
            throw e;
        }
        scenario = changed;
        wake();
    }

    private void addTriggers(Scenario version) {
        watchedSince = Instant.now();
        if (!version.timing().enabled()) {
            return;
        }
        if (version.input().origin() instanceof ConsumerSource subscription) {
            triggers.subscribe(version, subscription, inboxWriter);
        }
        version.timing().schedule().ifPresent(schedule -> {
            Instant now = Instant.now();
            Instant served = service.ledger().ticks().lastOr(version.name(), schedule.baseline(now));
            Optional<Instant> missed = schedule.lastMissed(served, now, version.zone());
            missed.ifPresent(this::onTick);
            Instant last = missed.orElse(served);
            triggers.schedule(version, schedule, schedule.next(last, version.zone()), this::onTick);
            // One may have fallen due while the trigger was being made.
            schedule.lastMissed(last, Instant.now(), version.zone()).ifPresent(this::onTick);
        });
    }

    private void onTick(Instant due) {
        tick.set(due);
        wake();
    }

    /** It goes before anything else, even while the scenario is paused. */
    public Job submit(Work work) {
        Job job = new Job(work, new CompletableFuture<>());
        jobs.add(job);
        wake();
        return job;
    }

    /** False if its turn has come already. */
    public boolean cancel(Job job) {
        return jobs.remove(job) && job.report.cancel(false);
    }

    private boolean isActive(Scenario current) {
        return current.timing().enabled() && !service.ledger().ticks().isPaused(current.name());
    }

    private static boolean replays(Scenario current) {
        return current.timing().replaysByItself() && !current.replaces();
    }

    public boolean hasDied() {
        Future<?> task = polling;
        return !stopped && task != null && task.isDone();
    }

    public void wake() {
        if (polling != null && !stopped && woken.compareAndSet(false, true)) {
            thread.execute(this::work);
        }
    }

    private void work() {
        woken.set(false);
        if (!stopped && (resting.isDone() || !jobs.isEmpty()) && doNext()) {
            wake();
        }
    }

    /** @return whether there was anything to do */
    private boolean doNext() {
        Scenario current = scenario;
        Job job = jobs.poll();
        if (job != null) {
            try {
                job.report.complete(tell(job.work.run(service.launcher(), current)));
            } catch (RuntimeException | VirtualMachineError e) {
                job.report.completeExceptionally(e);
            }
            return true;
        }
        try {
            return isActive(current) && doWhatIsDue(current);
        } catch (ScenarioBusyException e) {
            rest(Duration.ofMillis(500));
        } catch (RuntimeException | VirtualMachineError e) {
            LOG.error("{} cannot run", current.name(), e);
            Message cause = e instanceof LedgerException
                    ? Message.from(e)
                    : Message.of("delivery.unexpected-failure-log-details", e);
            Message words = current.secrets().mask(cause);
            service.listener().notice(Message.text(current.name(), ": ", words));
            alertIfPossible(current, words);
            rest(e instanceof LedgerException ? Duration.ofSeconds(5) : LONGEST_PAUSE);
        }
        return true;
    }

    /** @return whether anything was */
    private boolean doWhatIsDue(Scenario current) {
        if (replays(current) && dependencies.makeLettersDue(current)) {
            lettersAreDue = true;
            noReplayBefore = Instant.EPOCH;
        }
        Instant due = tick.get();
        boolean hasCalls = current.isPushed() && service.ledger().inbox().backlog(current.name()) > 0;
        if ((due != null || hasCalls) && dependencies.holdBack(current)) {
            rest(dependencies.isMissingOne() ? Duration.ofSeconds(1) : SHORT_WAIT);
        } else if (due != null) {
            succeeds(current, () -> service.launcher().tick(current, due));
            tick.compareAndSet(due, null);
        } else if (hasCalls) {
            drain(current);
        } else if (lettersAreDue && Instant.now().isAfter(noReplayBefore)) {
            noReplayBefore = run(current, new RunRequest.DueLetters())
                    ? Instant.EPOCH
                    : Instant.now().plus(BETWEEN_FAILED_REPLAYS);
            lettersAreDue = false;
        } else {
            return false;
        }
        return true;
    }

    private void alertIfPossible(Scenario current, Message words) {
        try {
            service.alerts().failing(current.name(), words);
        } catch (LedgerException e) {
            LOG.warn("{}: no alert could be stored", current.name());
        }
    }

    private void drain(Scenario current) {
        boolean done = run(current, RunRequest.Pull.ORDINARY);
        pause = done ? Duration.ZERO : ObjectUtils.min(pause.multipliedBy(2).plusSeconds(1), LONGEST_PAUSE);
        if (!done || service.ledger().inbox().backlog(current.name()) > 0) {
            // Even when all is well, long enough for a command that is waiting for the lock.
            rest(pause.plus(SHORT_WAIT));
        }
    }

    /** @return whether it went well */
    private boolean run(Scenario current, RunRequest request) {
        return succeeds(current, () -> Optional.of(service.launcher().run(current, request)));
    }

    private boolean succeeds(Scenario current, Supplier<Optional<RunReport>> run) {
        try {
            return run.get()
                    .map(this::tell)
                    .filter(report -> report.summary().status() != RunSummary.Status.DONE)
                    .isEmpty();
        } catch (ConfigException e) {
            service.listener().notice(Message.from(e));
            service.alerts().failing(current.name(), Message.from(e));
            return false;
        }
    }

    private RunReport tell(RunReport report) {
        service.listener().ran(report);
        service.alerts().afterRun(report.summary());
        return report;
    }

    /** By the clock, since two triggers for one moment fire in either order. */
    boolean owesRunDueBy(Instant time) {
        Scenario current = scenario;
        Optional<Schedule> schedule = current.timing().schedule();
        if (!isActive(current) || stopped || dependencies.isMissingOne() || schedule.isEmpty()) {
            return false;
        }
        Optional<Instant> last = service.ledger().ticks().last(current.name());
        Instant next = last.isPresent() ? schedule.get().next(last.get(), current.zone()) : Instant.EPOCH;
        return !next.isAfter(time);
    }

    private void rest(Duration time) {
        if (!stopped) {
            resting = thread.schedule(this::wake, time.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Looks for what no trigger announces: dead letters that are due or gone, and silence. */
    public void review() {
        triggers.review();
        Scenario current = scenario;
        DeadLetterStore letters = service.ledger().deadLetters();
        if (replays(current)
                && !letters.due(current.name(), Instant.now(), 0, 1).isEmpty()) {
            lettersAreDue = true;
            wake();
        }
        service.alerts().review(current.name());
        if (isActive(current)) {
            InactivityCheck.check(current, service.ledger(), service.alerts(), watchedSince);
        } else {
            watchedSince = Instant.now();
        }
    }

    public synchronized void stop() {
        stopped = true;
        triggers.stop();
        resting.cancel(false);
        service.camel().getExecutorServiceManager().shutdown(thread);
    }

    public synchronized void remove() {
        stop();
        triggers.clear();
    }

    public void awaitEnd(Instant deadline) throws InterruptedException {
        thread.awaitTermination(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
    }
}
