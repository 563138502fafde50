package io.bactrian.routes.aggregate;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.process.TargetContext;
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
final class GroupPartSequencer {
    private final TargetContext parts;
    private final List<ReshapedRecord> waiting = new ArrayList<>();
    private final List<RecordGroup> unfinished = new ArrayList<>();

    GroupPartSequencer(TargetContext parts) {
        this.parts = parts;
    }

    boolean hasWaiting() {
        return !waiting.isEmpty();
    }

    /** Takes the new parts of groups that have old ones out of this round. */
    void holdBack(List<ReshapedRecord> round, List<RecordGroup> finished) {
        List<ReshapedRecord> numbered =
                round.stream().filter(part -> part.group().rows() > 1).toList();
        Map<String, TrackedRecord> known =
                parts.store().load(0, numbered.stream().map(ReshapedRecord::key).toList());
        Map<Boolean, List<ReshapedRecord>> byOld = numbered.stream()
                .collect(Collectors.partitioningBy(part ->
                        requireNonNull(known.get(part.key())).targetState().inTarget()));
        Set<RecordGroup> old = requireNonNull(byOld.get(true)).stream()
                .map(ReshapedRecord::group)
                .collect(Collectors.toSet());
        requireNonNull(byOld.get(false)).stream()
                .filter(part ->
                        old.contains(part.group()) || part.group().outcome().state() == RecordStatus.DEAD)
                .forEach(waiting::add);
        Set<String> keys = waiting.stream().map(ReshapedRecord::key).collect(Collectors.toSet());
        Set<RecordGroup> held = waiting.stream().map(ReshapedRecord::group).collect(Collectors.toSet());
        round.removeIf(part -> keys.contains(part.key()));
        finished.stream().filter(held::contains).forEach(unfinished::add);
        finished.removeIf(held::contains);
    }

    /** Makes a round of those that were held back. */
    void release(List<ReshapedRecord> round, List<RecordGroup> finished) {
        waiting.stream()
                .map(ReshapedRecord::group)
                .filter(group -> group.outcome().state() == RecordStatus.DEAD)
                .forEach(group -> group.fail(group.outcome().reason()));
        round.addAll(waiting);
        finished.addAll(unfinished);
        waiting.clear();
        unfinished.clear();
    }

    /** A replay by id is a person's word that they have deleted them. */
    void refuseLeftOver(RecordGroup group, List<String> gone) {
        if (group.rows() == 0
                || parts.spec().withdraws()
                || parts.spec().keying() != TargetSpec.Keying.EXCLUSIVE
                || parts.has(RunOption.RELEASE_HELD)) {
            return;
        }
        parts.store().load(0, gone).values().stream()
                .filter(TrackedRecord::isLiveInTarget)
                .findFirst()
                .ifPresent(part -> group.fail(Message.of("delivery.group-no-longer-needs", part.targetKey())));
    }
}
