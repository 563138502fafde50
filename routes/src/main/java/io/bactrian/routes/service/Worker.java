package io.bactrian.routes.service;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.Subscription;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioBusy;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.project.Scenario;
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
final class Worker {
    private static final Logger LOG = LoggerFactory.getLogger(Worker.class);
    private static final Duration GLANCE = Duration.ofMillis(100);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);
    private static final Duration BETWEEN_FAILED_REPLAYS = Duration.ofMinutes(5);

    /** What a person has asked for. */
    private record Job(RunRequest request, CompletableFuture<RunReport> report) {}

    private final Premises premises;
    private final Mailroom mailroom;
    private final Triggers triggers;
    private final Leaders leaders;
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

    Worker(Premises premises, Mailroom mailroom, Scenario scenario) {
        this.premises = premises;
        this.mailroom = mailroom;
        this.triggers = new Triggers(premises);
        this.leaders = new Leaders(premises);
        this.scenario = scenario;
        this.thread = premises.camel()
                .getExecutorServiceManager()
                .newSingleThreadScheduledExecutor(this, ConnectorEndpoint.plain(scenario.name()));
    }

    Scenario scenario() {
        return scenario;
    }

    /** Sets its triggers. What they ask for waits until it starts. */
    synchronized void arm() {
        arm(scenario);
    }

    /** Another process may fill the inbox or end a pause, so it also looks every second. */
    void start() {
        polling = thread.scheduleWithFixedDelay(this::work, 0, 1, TimeUnit.SECONDS);
    }

    /** A run that is under way finishes with the old version. */
    synchronized void change(Scenario changed) {
        triggers.clear();
        try {
            arm(changed);
        } catch (ConfigException e) {
            arm(scenario);
            throw e;
        }
        scenario = changed;
        nudge();
    }

    private void arm(Scenario version) {
        watchedSince = Instant.now();
        if (!version.timing().enabled()) {
            return;
        }
        if (version.input().origin() instanceof Subscription subscription) {
            triggers.subscribe(version, subscription, mailroom);
        }
        version.timing().schedule().ifPresent(schedule -> {
            Instant now = Instant.now();
            Instant served = premises.ledger().ticks().lastOr(version.name(), schedule.baseline(now));
            Optional<Instant> missed = schedule.lastMissed(served, now, version.zone());
            missed.ifPresent(this::ring);
            triggers.schedule(version, schedule, schedule.next(missed.orElse(served), version.zone()), this::ring);
        });
    }

    private void ring(Instant due) {
        tick.set(due);
        nudge();
    }

    /** It goes before anything else, even while the scenario is paused. */
    CompletableFuture<RunReport> submit(RunRequest request) {
        Job job = new Job(request, new CompletableFuture<>());
        jobs.add(job);
        nudge();
        return job.report;
    }

    private boolean isActive(Scenario current) {
        return current.timing().enabled() && !premises.ledger().ticks().isPaused(current.name());
    }

    private static boolean replays(Scenario current) {
        return current.timing().replaysByItself() && !current.replaces();
    }

    boolean hasDied() {
        Future<?> task = polling;
        return !stopped && task != null && task.isDone();
    }

    void nudge() {
        if (polling != null && !stopped && woken.compareAndSet(false, true)) {
            thread.execute(this::work);
        }
    }

    private void work() {
        woken.set(false);
        if (!stopped && (resting.isDone() || !jobs.isEmpty()) && doNext()) {
            nudge();
        }
    }

    /** @return whether there was anything to do */
    private boolean doNext() {
        Scenario current = scenario;
        Job job = jobs.poll();
        if (job != null) {
            try {
                job.report.complete(tell(premises.engine().run(current, job.request)));
            } catch (RuntimeException | VirtualMachineError e) {
                job.report.completeExceptionally(e);
            }
            return true;
        }
        try {
            return isActive(current) && doWhatIsDue(current);
        } catch (ScenarioBusy e) {
            rest(Duration.ofMillis(500));
        } catch (RuntimeException | VirtualMachineError e) {
            LOG.error("{} cannot run", current.name(), e);
            Message words = current.secrets()
                    .mask(
                            e instanceof LedgerException
                                    ? Message.from(e)
                                    : Message.of("delivery.unexpected-failure-log-details", e));
            premises.listener().notice(Message.text(current.name(), ": ", words));
            alertIfPossible(current, words);
            rest(e instanceof LedgerException ? Duration.ofSeconds(5) : LONGEST_PAUSE);
        }
        return true;
    }

    /** @return whether anything was */
    private boolean doWhatIsDue(Scenario current) {
        if (replays(current) && leaders.makeLettersDue(current)) {
            lettersAreDue = true;
            noReplayBefore = Instant.EPOCH;
        }
        Instant due = tick.get();
        boolean hasCalls = current.isPushed() && premises.ledger().inbox().backlog(current.name()) > 0;
        if ((due != null || hasCalls) && leaders.holdBack(current)) {
            rest(leaders.isMissingOne() ? Duration.ofSeconds(1) : GLANCE);
        } else if (due != null) {
            succeeds(current, () -> premises.engine().tick(current, due));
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
            premises.alerts().failing(current.name(), words);
        } catch (LedgerException e) {
            LOG.warn("{}: no alert could be stored", current.name());
        }
    }

    private void drain(Scenario current) {
        boolean done = run(current, RunRequest.Pull.ORDINARY);
        pause = done ? Duration.ZERO : ObjectUtils.min(pause.multipliedBy(2).plusSeconds(1), LONGEST_PAUSE);
        if (!done || premises.ledger().inbox().backlog(current.name()) > 0) {
            // Even when all is well, long enough for a command that is waiting for the lock.
            rest(pause.plus(GLANCE));
        }
    }

    /** @return whether it went well */
    private boolean run(Scenario current, RunRequest request) {
        return succeeds(current, () -> Optional.of(premises.engine().run(current, request)));
    }

    private boolean succeeds(Scenario current, Supplier<Optional<RunReport>> run) {
        try {
            return run.get()
                    .map(this::tell)
                    .filter(report -> report.summary().status() != RunSummary.Status.DONE)
                    .isEmpty();
        } catch (ConfigException e) {
            premises.listener().notice(Message.from(e));
            premises.alerts().failing(current.name(), Message.from(e));
            return false;
        }
    }

    private RunReport tell(RunReport report) {
        premises.listener().ran(report);
        premises.alerts().afterRun(report.summary());
        return report;
    }

    /** By the clock, since two triggers for one moment ring in either order. */
    boolean owesRunDueBy(Instant time) {
        Scenario current = scenario;
        if (!isActive(current) || stopped || leaders.isMissingOne()) {
            return false;
        }
        return current.timing()
                .schedule()
                .flatMap(schedule -> premises.ledger()
                        .ticks()
                        .last(current.name())
                        .map(last -> schedule.next(last, current.zone()))
                        .or(() -> Optional.of(Instant.EPOCH)))
                .filter(next -> !next.isAfter(time))
                .isPresent();
    }

    private void rest(Duration time) {
        if (!stopped) {
            resting = thread.schedule(this::nudge, time.toMillis(), TimeUnit.MILLISECONDS);
        }
    }

    /** Looks for what no trigger announces: dead letters that are due or gone, and silence. */
    void tidy() {
        triggers.review();
        Scenario current = scenario;
        if (replays(current)
                && !premises.ledger()
                        .deadLetters()
                        .due(current.name(), Instant.now(), 0, 1)
                        .isEmpty()) {
            lettersAreDue = true;
            nudge();
        }
        premises.alerts().review(current.name());
        if (isActive(current)) {
            Silence.check(current, premises.ledger(), premises.alerts(), watchedSince);
        } else {
            watchedSince = Instant.now();
        }
    }

    synchronized void stop() {
        stopped = true;
        triggers.clear();
        resting.cancel(false);
        premises.camel().getExecutorServiceManager().shutdown(thread);
    }

    void awaitEnd(Instant deadline) throws InterruptedException {
        thread.awaitTermination(Duration.between(Instant.now(), deadline).toMillis(), TimeUnit.MILLISECONDS);
    }
}
