package io.bactrian.routes;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.DeadLetterStore;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.ledger.LockedScenario.Forget;
import io.bactrian.ledger.RecordKeySettings;
import io.bactrian.ledger.RunStore;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioIdentity;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.TimeWindowRule;
import io.bactrian.routes.process.KeyChangeCheck;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.routes.read.DeadLetterReader;
import io.bactrian.routes.read.GivenRecordReader;
import io.bactrian.routes.read.InboxReader;
import io.bactrian.routes.read.PageFetcher;
import io.bactrian.routes.read.RecordReader;
import io.bactrian.routes.read.SourceReader;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.steps.GroupStep;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What one run will read, worked out from the request and from what the ledger remembers. */
public final class RunPlan {
    private final Scenario scenario;
    private final RunRequest request;
    private final LockedScenario lock;
    private final Instant now;
    private final Forget forget;
    private final Ledger ledger;
    private final Instant scheduled;
    /** Present after a restore: the last call that waited in the backup. */
    private final Optional<Long> restored;

    private final Optional<RecordKeySettings> keys;
    private final Optional<String> selection;
    private final Optional<Instant> readFrom;
    private Optional<Instant> watermark;

    /** Whether the ledger says that all records have been through steps other than today's. */
    private boolean hasOtherSteps;

    RunPlan(Scenario scenario, RunRequest asked, LockedScenario lock, Ledger ledger, Instant now) {
        this.scenario = scenario;
        this.request = suit(scenario, asked instanceof RunRequest.Tick ? RunRequest.Pull.ORDINARY : asked);
        this.scheduled = asked instanceof RunRequest.Tick tick ? tick.due() : now;
        this.ledger = ledger;
        this.lock = lock;
        this.restored = ledger.restored().lastCall(scenario.name());
        this.now = now;
        Optional<ScenarioState> state = lock.state();
        if (state.isEmpty() && relocation() != RunRequest.Relocation.FRESH) {
            ScenarioRenameCheck.refuse(scenario, ledger);
        }
        this.keys = state.flatMap(ScenarioState::keys);
        this.selection = state.flatMap(ScenarioState::selection);
        this.readFrom = state.flatMap(ScenarioState::readFrom);
        this.forget = state.map(known -> forget(known.identity())).orElse(Forget.NOTHING);
        String steps = state.map(known -> known.identity().stepsDigest()).orElse("");
        this.hasOtherSteps = forget != Forget.EVERYTHING
                && !steps.isEmpty()
                && !steps.equals(scenario.identity().stepsDigest());
        this.watermark = state.flatMap(ScenarioState::watermark).filter(any -> forget == Forget.NOTHING);

        if (request instanceof RunRequest.Pull pull && pull.hasSpan()) {
            chosenSpan(scenario, pull.from(), pull.to(), now);
            if (pull.relocation() == RunRequest.Relocation.FRESH
                    && scenario.groups().stream().anyMatch(GroupStep::countsMembers)
                    && lock.remembersRecords()) {
                throw new ConfigException("delivery.fresh-forgets-members-each");
            }
            refuseOlderVersions(pull);
        }
    }

    /** With no version, an old one would stay in place of the newest, or be added a second time. */
    private void refuseOlderVersions(RunRequest.Pull pull) {
        boolean stopsShort = pull.to().isPresent()
                && watermark.filter(pull.to().get()::isBefore).isPresent();
        boolean onlyAdds =
                watermark.isPresent() && scenario.outputs().get(0).spec().keying() == TargetSpec.Keying.NONE;
        // A connector that knows its key lists each record once.
        if (scenario.input().records() == Scenario.Records.VERSIONS
                && scenario.input().origin().keyField().isEmpty()
                && scenario.input().version().isEmpty()
                && (stopsShort || onlyAdds)
                && !pull.options().contains(RunOption.DRY_RUN)) {
            throw scenario.input().location().error("delivery.backfill-needs-version");
        }
    }

    /** A target that is replaced whole can take no part of a read, so its replay is a run. */
    private static RunRequest suit(Scenario scenario, RunRequest asked) {
        if (scenario.isPushed() && asked instanceof RunRequest.Pull pull && pull.isBackfill()) {
            throw new ConfigException("delivery.pushed-records-nothing-read", scenario.name());
        }
        boolean limited = asked instanceof RunRequest.Pull pull && pull.limit().isPresent();
        if (limited && !scenario.groups().isEmpty()) {
            throw new ConfigException("delivery.limit-would-send-group");
        }
        if (!scenario.replaces()) {
            return asked;
        }
        if (asked instanceof RunRequest.Given) {
            throw new ConfigException("resend.target-is-replaced-whole");
        }
        if (limited) {
            throw new ConfigException("delivery.limit-would-replace-whole");
        }
        return asked instanceof RunRequest.Pull ? asked : RunRequest.Pull.ORDINARY;
    }

    Set<RunOption> options() {
        Set<RunOption> options = new HashSet<>(request.options());
        // An earlier backfill of the same span may be among what the restored ledger has forgotten.
        boolean reachesBack = request instanceof RunRequest.Pull pull
                && pull.hasSpan()
                && ledger.restored().happenedAfter(scenario.name(), pull.from().orElse(Instant.EPOCH));
        reachesBack |= request instanceof RunRequest.Given given
                && given.kind() == RunSummary.Kind.RECHECK
                && given.span()
                        .filter(span -> ledger.restored().happenedAfter(scenario.name(), span.start()))
                        .isPresent();
        if (restored.isPresent() || reachesBack) {
            options.add(RunOption.AFTER_RESTORE);
        }
        return options;
    }

    /** Called at the end of a run that went well. */
    void noteCatchingUp(RunStore store) {
        if (request instanceof RunRequest.Pull pull
                && !pull.isBackfill()
                && restored.filter(last -> !ledger.inbox().hasAnyUpTo(scenario.name(), last))
                        .isPresent()) {
            ledger.restored().caughtUp(store, scenario.name());
        }
    }

    DeadLetterStore letters() {
        return ledger.deadLetters();
    }

    Instant scheduled() {
        return scheduled;
    }

    void startOver() {
        watermark = Optional.empty();
    }

    private RunRequest.Relocation relocation() {
        return request instanceof RunRequest.Pull pull ? pull.relocation() : RunRequest.Relocation.REFUSE;
    }

    /** @param parts the context of what is sent */
    void checkKeys(TargetContext context, TargetContext parts) {
        RecordKeySettings today = KeyChangeCheck.keySettingsOf(scenario);
        if (!keys.equals(Optional.of(today))) {
            keys.filter(any -> relocation() == RunRequest.Relocation.REFUSE)
                    .ifPresent(before -> KeyChangeCheck.refuseDoubling(context, parts, before));
            context.store().applied().keysApplied(today);
        }
    }

    private Forget forget(ScenarioIdentity remembered) {
        RunRequest.Relocation relocation = relocation();
        if (relocation != RunRequest.Relocation.REFUSE) {
            return relocation == RunRequest.Relocation.FRESH ? Forget.EVERYTHING : Forget.NOTHING;
        }
        ScenarioIdentity identity = scenario.identity();
        if (identity.keepsTargetsOf(remembered)) {
            // A watermark says nothing about another server's rows.
            return identity.sourceAddress().equals(remembered.sourceAddress()) ? Forget.NOTHING : Forget.WATERMARK;
        }
        if (lock.remembersRecords()) {
            FileLocation target = scenario.outputs().get(0).location();
            throw target.error(
                    "delivery.target-now-ledger-remembers", identity.targetAddress(), remembered.targetAddress());
        }
        return Forget.EVERYTHING;
    }

    /** The span that {@code --from} and {@code --to} name; either may be left out. */
    public static Window chosenSpan(Scenario scenario, Optional<Instant> from, Optional<Instant> to, Instant now) {
        TimeWindowRule rule = scenario.input().window();
        if (!scenario.isIncremental()) {
            throw new ConfigException("delivery.need-source-uses-window", scenario.name());
        }
        Instant start = from.orElse(rule.from());
        Instant latest = rule.endAt(now);
        Instant end = to.orElse(latest);
        if (rule.wholeDays() && end.isAfter(latest)) {
            // A day that is not over would be sent in part.
            end = latest;
            if (!start.isBefore(end)) {
                throw new ConfigException("delivery.reads-only-whole-days", scenario.name());
            }
        }
        return rule.span(start, end).orElseThrow(() -> new ConfigException("delivery.must-earlier-now-unless"));
    }

    RunStore start() {
        RunSummary.Kind kind = request instanceof RunRequest.Given given ? given.kind() : RunSummary.Kind.REPLAY;
        if (request instanceof RunRequest.Pull pull) {
            RunSummary.Kind ordinary = scenario.isPushed() ? RunSummary.Kind.PUSH : RunSummary.Kind.RUN;
            kind = pull.isBackfill() ? RunSummary.Kind.BACKFILL : ordinary;
        }
        RunStore store = lock.start(kind, scenario.identity(), forget, now);
        if (!selection.equals(Optional.of(scenario.input().selection()))) {
            store.applied().selectionApplied(scenario.input().selection());
        }
        return store;
    }

    /** In order. Due dead letters come after the source, whose newer reads may supersede them. */
    List<RecordReader> readers(RunStore store, PageFetcher fetcher) {
        DeadLetterStore letters = ledger.deadLetters();
        if (request instanceof RunRequest.Given given) {
            given.span().ifPresent(span -> store.covers(span.start(), span.end()));
            return List.of(new GivenRecordReader(given, store));
        }
        if (request instanceof RunRequest.DueLetters) {
            return List.of(DeadLetterReader.due(letters, scenario.name(), now));
        }

        if (request instanceof RunRequest.Replay replay) {
            return List.of(
                    replay.ids().isEmpty()
                            ? DeadLetterReader.allButHeld(letters, scenario.name())
                            : DeadLetterReader.chosen(letters, scenario.name(), replay.ids()));
        }
        RunRequest.Pull pull = (RunRequest.Pull) request;
        boolean incremental = scenario.isIncremental();
        List<RecordReader> readers = new ArrayList<>();
        if (scenario.isPushed()) {
            readers.add(new InboxReader(ledger.inbox(), store, scenario.name(), restored.orElse(Long.MAX_VALUE)));
        }
        span(pull).filter(any -> !scenario.isPushed()).ifPresent(span -> {
            if (incremental) {
                store.covers(span.start(), span.end());
            }
            SourceReader.Watermark moves =
                    incremental && !pull.isBackfill() ? SourceReader.Watermark.FOLLOWS : SourceReader.Watermark.STAYS;
            long limit = pull.limit().orElse(Long.MAX_VALUE);
            readers.add(new SourceReader(scenario, fetcher, store, scheduled, span, moves, limit));
        });
        readers.addAll(replaysAfter(pull, store));
        return readers;
    }

    private List<RecordReader> replaysAfter(RunRequest.Pull pull, RunStore store) {
        List<RecordReader> readers = new ArrayList<>();
        // A held withdrawal ends as soon as the scenario is mended. Pushed records make too many runs to ask each time.
        if (pull.options().contains(RunOption.CONFIRM) || !(scenario.isPushed() || pull.isBackfill())) {
            readers.add(DeadLetterReader.braked(ledger.causes(), scenario.name(), store.id()));
        }
        if (scenario.timing().replaysByItself() && !pull.isBackfill() && !scenario.replaces()) {
            readers.add(DeadLetterReader.due(ledger.deadLetters(), scenario.name(), now));
        }
        return readers;
    }

    private Optional<Window> span(RunRequest.Pull pull) {
        TimeWindowRule rule = scenario.input().window();
        if (pull.hasSpan()) {
            return Optional.of(chosenSpan(scenario, pull.from(), pull.to(), now));
        }
        return rule.span(rule.startAfter(watermark.filter(any -> scenario.isIncremental())), rule.endAt(now));
    }

    /** Once a record has been through edited steps, undoing the edit does not spare the backfill. */
    void noteStepsUsed(RunStore store) {
        if (hasOtherSteps) {
            store.applied().stepsApplied("");
            hasOtherSteps = false;
        }
    }

    /** Called at the end of a run that went well. A read of all time counts even if the source has lost some records. */
    void noteBackfill(RunStore store) {
        if (!(request instanceof RunRequest.Pull pull) || pull.limit().isPresent()) {
            return;
        }
        noteStart(pull, store);
        String steps = scenario.identity().stepsDigest();
        Instant first = scenario.input().window().from();
        boolean allTime = pull.hasSpan()
                ? !pull.from().orElse(Instant.MIN).isAfter(first)
                        && !pull.to().orElse(Instant.MAX).isBefore(watermark.orElse(now))
                : watermark.isEmpty();
        boolean met = pull.hasSpan()
                ? (allTime && store.counts().read() > 0) || !store.applied().hasRecordsOfOtherSteps(steps)
                : allTime || !scenario.isIncremental();
        if (met) {
            store.applied().stepsApplied(steps);
        }
    }

    /** So that a window that is later made to start earlier asks for a backfill. */
    private void noteStart(RunRequest.Pull pull, RunStore store) {
        Instant first = scenario.input().window().from();
        Instant start = pull.from().orElse(first);
        Instant end = pull.to().orElse(now);
        if (!pull.hasSpan() && (watermark.isEmpty() || readFrom.isEmpty()) && scenario.isIncremental()) {
            store.applied().readFrom(first);
        } else if (pull.hasSpan() && readFrom.filter(start::isBefore).isPresent() && !end.isBefore(readFrom.get())) {
            store.applied().readFrom(start);
        }
    }
}
