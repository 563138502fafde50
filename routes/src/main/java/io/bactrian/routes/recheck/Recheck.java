package io.bactrian.routes.recheck;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.NodeLease;
import io.bactrian.ledger.RecheckStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioBusyException;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.RecheckRule;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.TimeWindowRule;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.ConfigException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.commons.lang3.ObjectUtils;

/** Reads a scenario's last days again, sends what its runs have missed, and compares its target with what that was sent. */
public record Recheck(RunLauncher launcher, Scenario scenario, Path stateFolder) {
    private static final Duration DAY = Duration.ofDays(1);
    private static final Duration AFTER_FAILURE = Duration.ofHours(1);
    private static final int MANY_LATE = 3;

    /** A recheck that comes longer than this after the last run sends nothing that is the next run's to send. */
    private static final Duration SOON_AFTER = Duration.ofHours(1);

    /** The first is due a day after this is first asked of a scenario that has run. Once a row has left a file, one is due at once. */
    public static boolean isDue(Scenario scenario, Ledger ledger, Instant now) {
        RecheckRule rule = scenario.timing().recheck();
        if (!rule.automatic()
                || scenario.replaces()
                || !(scenario.isIncremental() || TargetComparison.isPossible(scenario))) {
            return false;
        }
        Optional<RecheckStore.State> state = ledger.rechecks().find(scenario.name());
        if (state.isEmpty() && ledger.history().lastSuccess(scenario.name(), 0).isPresent()) {
            ledger.rechecks().save(scenario.name(), first(now));
        }

        RecheckStore.State known = state.orElseGet(() -> first(now));
        Instant checked = known.checkedAt().orElse(Instant.EPOCH);
        boolean mayBegin = !now.isBefore(known.notBefore());
        if (mayBegin && checked.isBefore(rule.lastTime(now, scenario.zone()))) {
            return true;
        }
        // A code that is corrected in a file makes a second record. Only a recheck names the first, whose row is gone.
        return scenario.input().origin().isEditedByHand()
                && (mayBegin || known.remarks().stream().noneMatch(remark -> remark.has("recheck.failed")))
                && ledger.rechecks().hasRecordGoneSince(scenario.name(), checked);
    }

    private static RecheckStore.State first(Instant now) {
        return new RecheckStore.State(now.plus(DAY), Optional.empty(), Optional.empty(), List.of());
    }

    /** What no recheck of this scenario can see. */
    public static Optional<Message> blindSpot(Scenario scenario) {
        if (scenario.replaces()) {
            return Optional.empty();
        }
        if (!TargetComparison.isPossible(scenario)) {
            return Optional.of(Message.of("recheck.target-cannot-be-read"));
        }
        return Optional.of(Message.of("recheck.only-first-target"))
                .filter(any -> scenario.outputs().size() > 1);
    }

    /**
     * A failure is kept for {@code status}, and thrown.
     *
     * @param sparing the same scenario, loaded again with connections that keep to a recheck's share of their calls
     */
    public RecheckReport run(Supplier<Scenario> sparing) {
        ScenarioState progress = ledger().history()
                .state(scenario.name())
                .orElseThrow(() -> new ConfigException("recheck.has-not-run", scenario.name()));
        if (scenario.replaces()) {
            throw new ConfigException("recheck.target-is-replaced-whole", scenario.name());
        }
        NodeLease lease = ledger().lease("recheck " + scenario.name());
        if (!lease.hold()) {
            throw new ScenarioBusyException(scenario.name());
        }
        RecheckStore.State before = ledger().rechecks().find(scenario.name()).orElseGet(() -> first(now()));
        try (ScratchLedger scratch = ScratchLedger.open(stateFolder)) {
            if (!scenario.identity().keepsTargetsOf(progress.identity())) {
                throw new ConfigException("check.target-changed-since-last");
            }
            return run(sparing.get(), scratch, progress, before);
        } catch (MessageException e) {
            List<Message> remarks =
                    List.of(Message.of("recheck.failed", scenario.secrets().mask(e.message())));
            Instant next = ObjectUtils.max(before.notBefore(), now().plus(AFTER_FAILURE));
            ledger().rechecks()
                    .save(scenario.name(), new RecheckStore.State(next, before.checkedAt(), before.lateBy(), remarks));
            throw e;
        } finally {
            lease.release();
        }
    }

    private RecheckReport run(
            Scenario sparing, ScratchLedger scratch, ScenarioState progress, RecheckStore.State before) {
        Instant began = now();
        long newestFinding = ledger().findings().newestId();
        Window span = span(began, progress);
        SourceRereading read = new SourceRereading(launcher, scratch, sparing, span);
        MissedRecords missed = new MissedRecords(launcher, scenario, progress, read, scratch.folder());
        if (scenario.isPushed()) {
            read.read(storedRecords(span), (records, readUpTo) -> {});
        } else {
            read.read(RunRequest.Pull.ORDINARY, missed::note);
        }
        // With no window a run misses nothing, so what is new waits for the schedule.
        boolean maySend = scenario.isIncremental()
                || ledger().history()
                        .lastSuccess(scenario.name(), 0)
                        .filter(began.minus(SOON_AFTER)::isBefore)
                        .isPresent();
        Optional<RunReport> delivery = maySend ? missed.deliver() : Optional.empty();
        LongSummaryStatistics late = delivery.map(run -> missed.lateOnes(
                        run.summary().id(), scenario.input().window().startAfter(progress.watermark())))
                .orElseGet(LongSummaryStatistics::new);
        Optional<Duration> lateBy = Optional.of(late)
                .filter(some -> some.getCount() > 0)
                .map(some -> Duration.between(Instant.ofEpochMilli(some.getMax()), began))
                .map(delay -> ObjectUtils.min(delay, before.lateBy().orElse(delay)));
        List<Message> remarks = new ArrayList<>();
        read.cutShort()
                .ifPresent(why -> remarks.add(
                        scenario.isIncremental()
                                ? Message.of(
                                        "recheck.not-read-from", why, Times.print(read.readUpTo(), scenario.zone()))
                                : Message.of("recheck.not-read-whole", why)));
        if (missed.unsure() > 0) {
            remarks.add(Message.of("recheck.edit-hides-changes", missed.unsure()));
        }
        lateBy.filter(any -> before.lateBy().isPresent()
                        || (late.getCount() >= MANY_LATE && 2 * late.getCount() >= read.count()))
                .map(Recheck::cure)
                .ifPresent(remarks::add);
        long compared = TargetComparison.isPossible(scenario) ? compare(sparing, read, remarks) : 0;
        ledger().rechecks()
                .save(scenario.name(), new RecheckStore.State(before.notBefore(), Optional.of(began), lateBy, remarks));
        return new RecheckReport(
                scenario.name(),
                Optional.of(span).filter(any -> scenario.isIncremental()),
                read.count(),
                delivery,
                compared,
                ledger().findings().countOpen(scenario.name()),
                !ledger().findings().open(scenario.name(), newestFinding, 1).isEmpty(),
                remarks);
    }

    private Window span(Instant now, ScenarioState progress) {
        TimeWindowRule rule = scenario.input().window();
        Instant end = progress.watermark()
                .filter(rule.endAt(now).minus(SOON_AFTER)::isAfter)
                .orElse(rule.endAt(now));
        return scenario.timing().recheck().lastDays(rule, end);
    }

    /** Pushed records cannot be read again. The stored ones still show what a table should hold. */
    private RunRequest storedRecords(Window span) {
        Iterator<SourceRecord> records = ledger().records(scenario.name())
                .since(span.start())
                .filter(any -> scenario.outputs().get(0).spec().has(TargetSpec.Feature.FETCHES_RECORDS))
                .flatMap(page -> page.stream().flatMap(record -> RecordResender.lastDelivered(record).stream()))
                .iterator();
        return new RunRequest.Given(
                RunSummary.Kind.RECHECK, records, Optional.empty(), Long.MAX_VALUE, Set.of(), Set.of());
    }

    private long compare(Scenario sparing, SourceRereading read, List<Message> remarks) {
        try (TargetComparison comparison = new TargetComparison(launcher, sparing, read)) {
            try {
                comparison.compareAll();
            } catch (FatalFailure e) {
                if (!e.message().has(NamedConnection.SHARE_USED)) {
                    throw e;
                }
                remarks.add(Message.of("recheck.compared-only", e.message(), comparison.compared()));
            }
            if (comparison.manyGone() > 0) {
                remarks.add(Message.of("recheck.most-are-gone", comparison.manyGone()));
            }
            if (comparison.unverified() > 0) {
                remarks.add(Message.of("recheck.only-checked-for-being-there", comparison.unverified()));
            }
            return comparison.compared();
        }
    }

    /** The delay is the longest that the newest late record can have had. */
    private static Message cure(Duration lateBy) {
        long hours = lateBy.toHours() + 1;
        return Message.text(
                Message.of("recheck.records-come-late", Durations.print(lateBy.truncatedTo(ChronoUnit.MINUTES)), hours),
                lateBy.toMinutes() >= 55 ? Message.of("recheck.may-be-time-zone") : "");
    }

    private Ledger ledger() {
        return launcher.ledger();
    }

    private Instant now() {
        return launcher.clock().instant();
    }
}
