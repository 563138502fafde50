package io.bactrian.routes.process;

import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RunStore;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.LookupCache;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What one run's work for one of its targets needs.
 *
 * @param targetIndex the target's place in the scenario's list, from 0
 * @param scheduled the tick that started the run
 * @param sessions of all the scenario's targets
 */
public record TargetContext(
        Scenario scenario,
        int targetIndex,
        RunStore store,
        Instant started,
        Instant scheduled,
        Set<RunOption> options,
        InstantSource clock,
        LookupCache lookups,
        List<TargetSession> sessions) {
    /** That of what is sent: the source's own records, or the parts that they are split or grouped into. */
    public TargetContext forSentRecords() {
        return scenario.reshaping().isEmpty()
                ? this
                : new TargetContext(
                        scenario.parts(), 0, store.parts(), started, scheduled, options, clock, lookups, sessions);
    }

    /** One for each target. */
    public List<TargetContext> forEachTarget() {
        return IntStream.range(0, scenario.outputs().size())
                .mapToObj(index -> new TargetContext(
                        scenario, index, store, started, scheduled, options, clock, lookups, sessions))
                .toList();
    }

    public Instant now() {
        return clock.instant();
    }

    public Scenario.Output output() {
        return scenario.outputs().get(targetIndex);
    }

    public TargetSpec spec() {
        return output().spec();
    }

    public TargetSession session() {
        return sessions.get(targetIndex);
    }

    public NamedConnection connection() {
        return output().connection();
    }

    public boolean has(RunOption option) {
        return options.contains(option);
    }

    public boolean has(TargetSpec.Feature feature) {
        return spec().has(feature);
    }

    public boolean isLast() {
        return targetIndex == scenario.outputs().size() - 1;
    }

    public boolean replaces() {
        return scenario.replaces();
    }

    /** Whether the steps may give another result at another time, though nothing has changed. */
    public boolean stepsUseTheTime() {
        return scenario.steps().usesVariable(AllowedNames.RUN_SCHEDULED);
    }

    /** If not, a write that had no answer can be settled only by a person. */
    public boolean canRecover() {
        return spec().recovery() != TargetSpec.Recovery.NONE;
    }

    public Duration settle() {
        return connection().settle();
    }

    /** Words about this target, which name it if it is one of several. */
    public Message about(Message words) {
        return scenario.outputs().size() > 1 && !words.has("delivery.target")
                ? Message.of("delivery.target", (targetIndex + 1), words)
                : words;
    }

    /** Whether what is sent is read back from the target when it is wanted, and not kept in the ledger. */
    public boolean targetKeepsContent() {
        return targetIndex == 0 && has(TargetSpec.Feature.FETCHES_RECORDS);
    }

    /** Whether a later run must know each record as it was read: to complete a partial one, or to explain a delete. */
    public boolean needsSourceLater() {
        return scenario.input().sendsPartialRecords() || spec().withdraws();
    }

    /** Whether the ledger needs only each record's keys and digests. */
    public boolean keepsCompact() {
        return targetKeepsContent()
                && !needsSourceLater()
                && isLast()
                && !scenario.isParts()
                && scenario.reshaping().isEmpty();
    }
}
