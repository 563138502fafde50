package io.bactrian.routes.recheck;

import io.bactrian.connectors.Source;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.KnownRecords;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.ledger.ScratchLedger;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.TimeWindowRule;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.RecordMapper;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A recheck's read of the source. It is an ordinary run on a scratch ledger, so the scenario's own runs go on meanwhile. */
final class SourceRereading {
    private final RunLauncher launcher;
    private final ScratchLedger scratch;
    private final Scenario unsliced;
    private final Scenario scenario;
    private final Window span;
    private final ChangeTimeFields changeTimes;
    private final ChangeTimeFields mappedChangeTimes;
    private Optional<Message> cutShort = Optional.empty();
    private Instant readFrom;
    private Instant readUpTo;
    private long count;
    private boolean hasNameless;
    private @Nullable Boolean reachesNow;

    SourceRereading(RunLauncher launcher, ScratchLedger scratch, Scenario sparing, Window span) {
        Target target = sparing.outputs().get(0).target();
        TimeWindowRule rule = sparing.input()
                .window()
                .startingAt(span.start())
                .endingAt(span.end(), launcher.clock().instant());
        this.launcher = launcher;
        this.scratch = scratch;
        this.span = span;
        this.readFrom = span.start();
        this.readUpTo = span.start();
        this.unsliced =
                sparing.aimedAt(new NoWriteTarget(target, target.spec().has(TargetSpec.Feature.FETCHES_RECORDS)));
        // By days, so that a read that runs out of calls has finished some.
        this.scenario = unsliced.withWindow(
                sparing.input().origin().uses(AllowedNames.WINDOW_END) ? rule.slicedBy(Duration.ofDays(1)) : rule);
        this.changeTimes = new ChangeTimeFields(
                sparing.input().connection().zone().own(),
                span,
                launcher.clock().instant());
        this.mappedChangeTimes = new ChangeTimeFields(
                sparing.outputs().get(0).connection().zone().own(),
                span,
                launcher.clock().instant());
        scratch.copyWhatIsLearnt(launcher.ledger(), sparing.name());
    }

    /** @param onRead is given each page, and how far the source had been read completely before it */
    void read(RunRequest request, BiConsumer<List<MappedRecord>, Instant> onRead) {
        RunReport report = launcher.runOn(scratch, scenario, request, records -> {
            records.forEach(this::note);
            onRead.accept(records, watermark());
        });
        count = report.summary().counts().read();
        readUpTo = watermark();
        cutShort = report.summary().error().filter(error -> error.has(NamedConnection.SHARE_USED));
        if (cutShort.isEmpty()) {
            report.requireDone();
        }
    }

    private void note(MappedRecord record) {
        hasNameless |= record.sourceKey().startsWith(RecordMapper.NO_KEY)
                || record.source().source().fields().containsKey(Source.Detail.REFUSAL);
        if (scenario.isIncremental()) {
            changeTimes.learnFrom(record.source().source());
            record.send().map(MappedRecord.Send::row).ifPresent(mappedChangeTimes::learnFrom);
        }
    }

    private Instant watermark() {
        return scratch.ledger()
                .history()
                .state(scenario.name())
                .flatMap(ScenarioState::watermark)
                .orElse(span.start());
    }

    <T> T retrying(Supplier<T> call) {
        return launcher.lookUp(scenario, call);
    }

    Window span() {
        return span;
    }

    long count() {
        return count;
    }

    Instant readUpTo() {
        return readUpTo;
    }

    /** Present if it ran out of calls. */
    Optional<Message> cutShort() {
        return cutShort;
    }

    ChangeTimeFields changeTimes() {
        return changeTimes;
    }

    /** In the records as they are sent. */
    ChangeTimeFields mappedChangeTimes() {
        return mappedChangeTimes;
    }

    /** @param name of the scenario, or of its parts */
    KnownRecords records(String name) {
        return scratch.ledger().records(name);
    }

    /**
     * Whether a record of the span that this read lacks has left the source. It may only have changed since, so the first such question
     * reads on up to now.
     */
    boolean showsWhatIsGone() {
        if (reachesNow == null) {
            reachesNow = cutShort.isEmpty()
                    && !scenario.isPushed()
                    && scenario.input().origin().isRepeatable()
                    && (!scenario.isIncremental() || readsOn());
        }
        return reachesNow && !hasNameless;
    }

    /** Reads the time before its span too, as far as it has not yet. */
    boolean reachesBackTo(Instant time) {
        if (time.isBefore(readFrom)) {
            RunRequest earlier = new RunRequest.Pull(
                    Optional.of(time),
                    Optional.of(readFrom),
                    Optional.empty(),
                    Set.of(RunOption.DRY_RUN),
                    RunRequest.Relocation.REFUSE);
            readFrom = launcher.runOn(scratch, unsliced, earlier, records -> {})
                                    .summary()
                                    .status()
                            == RunSummary.Status.DONE
                    ? time
                    : readFrom;
        }
        return !time.isBefore(readFrom);
    }

    private boolean readsOn() {
        Scenario toNow = scenario.withWindow(scenario.input().window().reachingNow());
        return launcher.runOn(scratch, toNow, RunRequest.Pull.ORDINARY, records -> records.forEach(this::note))
                        .summary()
                        .status()
                == RunSummary.Status.DONE;
    }
}
