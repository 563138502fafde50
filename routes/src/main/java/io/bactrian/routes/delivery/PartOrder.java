package io.bactrian.routes.delivery;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Lines shift between the parts of a group that has a {@code max}. So that none is in the target twice, a new part waits
 * until the old ones have changed, and the others wait until a part that is no longer needed has gone.
 */
final class PartOrder {
    private final Desk parts;
    private final List<Part> waiting = new ArrayList<>();
    private final List<Bundle> unfinished = new ArrayList<>();

    PartOrder(Desk parts) {
        this.parts = parts;
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    /** Takes the new parts of groups that have old ones out of this round. */
    void holdBack(List<Part> round, List<Bundle> finished) {
        List<Part> numbered =
                round.stream().filter(part -> part.bundle().rows() > 1).toList();
        Map<String, TrackedRecord> known =
                parts.log().recall(0, numbered.stream().map(Part::key).toList());
        Map<Boolean, List<Part>> byOld = numbered.stream()
                .collect(Collectors.partitioningBy(
                        part -> requireNonNull(known.get(part.key())).holding().inTarget()));
        Set<Bundle> old =
                requireNonNull(byOld.get(true)).stream().map(Part::bundle).collect(Collectors.toSet());
        requireNonNull(byOld.get(false)).stream()
                .filter(part ->
                        old.contains(part.bundle()) || part.bundle().fate().state() == State.DEAD)
                .forEach(waiting::add);
        Set<String> keys = waiting.stream().map(Part::key).collect(Collectors.toSet());
        Set<Bundle> held = waiting.stream().map(Part::bundle).collect(Collectors.toSet());
        round.removeIf(part -> keys.contains(part.key()));
        finished.stream().filter(held::contains).forEach(unfinished::add);
        finished.removeIf(held::contains);
    }

    /** Makes a round of those that were held back. */
    void release(List<Part> round, List<Bundle> finished) {
        waiting.stream()
                .map(Part::bundle)
                .filter(bundle -> bundle.fate().state() == State.DEAD)
                .forEach(bundle -> bundle.breakOff(bundle.fate().reason()));
        round.addAll(waiting);
        finished.addAll(unfinished);
        waiting.clear();
        unfinished.clear();
    }

    /** A replay by id is a person's word that they have deleted them. */
    void refuseLeftOver(Bundle bundle, List<String> gone) {
        if (bundle.rows() == 0
                || parts.spec().withdraws()
                || parts.spec().keying() != TargetSpec.Keying.EXCLUSIVE
                || parts.has(Licence.RELEASE_HELD)) {
            return;
        }
        parts.log().recall(0, gone).values().stream()
                .filter(TrackedRecord::isLiveInTarget)
                .findFirst()
                .ifPresent(part -> bundle.breakOff(Message.of("delivery.group-no-longer-needs", part.targetKey())));
    }
}
