package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RunLog;
import io.bactrian.routes.project.Link;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Lookups;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * What one run's work for one of its targets needs.
 *
 * @param leg the target's place in the scenario's list, from 0
 * @param scheduled the tick that started the run
 * @param sessions of all the scenario's targets
 */
public record Desk(
        Scenario scenario,
        int leg,
        RunLog log,
        Instant started,
        Instant scheduled,
        Set<Licence> licences,
        InstantSource clock,
        Lookups lookups,
        List<TargetSession> sessions) {
    /** That of what is sent: the source's own records, or the parts that they are split or grouped into. */
    public Desk forSentRecords() {
        return scenario.reshaping().isEmpty()
                ? this
                : new Desk(scenario.parts(), 0, log.parts(), started, scheduled, licences, clock, lookups, sessions);
    }

    /** One for each target. */
    public List<Desk> forEachTarget() {
        return IntStream.range(0, scenario.outputs().size())
                .mapToObj(
                        index -> new Desk(scenario, index, log, started, scheduled, licences, clock, lookups, sessions))
                .toList();
    }

    public Instant now() {
        return clock.instant();
    }

    public Scenario.Output output() {
        return scenario.outputs().get(leg);
    }

    public TargetSpec spec() {
        return output().spec();
    }

    public TargetSession session() {
        return sessions.get(leg);
    }

    public Link link() {
        return output().link();
    }

    public boolean has(Licence option) {
        return licences.contains(option);
    }

    public boolean isLast() {
        return leg == scenario.outputs().size() - 1;
    }

    public boolean replaces() {
        return scenario.replaces();
    }

    /** Whether the steps may give another result at another time, though nothing has changed. */
    public boolean stepsUseTheTime() {
        return scenario.steps().usesVariable(Vocabulary.RUN_SCHEDULED);
    }

    /** If not, a write that had no answer can be settled only by a person. */
    public boolean canRecover() {
        return spec().recovery() != TargetSpec.Recovery.NONE;
    }

    public Duration settle() {
        return link().settle();
    }

    /** Words about this target, which name it if it is one of several. */
    public Message about(Message words) {
        return scenario.outputs().size() > 1 && !words.has("delivery.target")
                ? Message.of("delivery.target", (leg + 1), words)
                : words;
    }
}
