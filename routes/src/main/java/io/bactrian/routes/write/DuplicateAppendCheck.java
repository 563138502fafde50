package io.bactrian.routes.write;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.MappingDigests;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.ledger.RecordTransition;
import io.bactrian.ledger.TargetState;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.aggregate.RecordGroup;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;

/** A target with no key cannot update, so whatever it is sent again stands there twice. */
public record DuplicateAppendCheck(TargetContext context) {
    private static final Message REMAPPED = Message.of("delivery.source-not-changed-steps");

    private static final Message GROUP_CHANGED = Message.of("delivery.group-changed-since-added");

    /** An edit of the steps, of .env or of a look-up is no news of a record that the source has not changed. */
    void skipIfOnlyRemapped(PendingWrite write) {
        TrackedRecord record = write.record();
        MappingDigests now = write.mappedWith();
        if (context.targetIndex() == 0
                && wouldAddAgain(write)
                && record.mappedWith().hasSourceOf(now)
                && !context.stepsUseTheTime()) {
            record.apply(new RecordTransition.Written(write.content().digest()));
        }
    }

    /** A table that had both of a group's sums would count its members twice. */
    Optional<Message> objection(PendingWrite write) {
        return Optional.of(GROUP_CHANGED)
                .filter(any -> context.targetIndex() == 0
                        && context.scenario().isParts()
                        && context.has(TargetSpec.Feature.KEEPS_ABSENT_FIELDS)
                        && wouldAddAgain(write)
                        && !write.record().mappedWith().hasSourceOf(write.mappedWith())
                        && !context.stepsUseTheTime());
    }

    /** Whether a record that is split has been sent just as the source has it now. */
    public boolean hasAddedLinesOf(PendingWrite write) {
        return onlyAdds()
                && context.scenario().groups().isEmpty()
                && !context.stepsUseTheTime()
                && write.previous()
                        .filter(last -> last.isOf(write.mapped().sourceDigest()))
                        .filter(last -> last.state() == RecordStatus.DELIVERED
                                || last.state() == RecordStatus.UNCHANGED
                                || write.record()
                                        .letter()
                                        .filter(letter -> letter.reason().has(REMAPPED.code()))
                                        .isPresent())
                        .isPresent();
    }

    /** Lines are known by their content, so a new mapping makes each of them go, and come again as a new one. */
    public void refuseRemappedLines(RecordGroup group, List<String> gone) {
        boolean someGo = context.store().load(0, gone).values().stream().anyMatch(TrackedRecord::isLiveInTarget);
        if (someGo
                && context.store().load(0, group.partKeys()).values().stream()
                        .anyMatch(part -> !part.targetState().inTarget())) {
            group.fail(REMAPPED);
        }
    }

    private boolean onlyAdds() {
        return context.spec().keying() == TargetSpec.Keying.NONE
                && !context.replaces()
                && !context.has(RunOption.RESEND);
    }

    private boolean wouldAddAgain(PendingWrite write) {
        TargetState targetState = write.targetState();
        return onlyAdds()
                && targetState.inTarget()
                && targetState.doubt().isEmpty()
                && targetState
                        .digest()
                        .filter(held -> !held.endsWith(write.content().digest()))
                        .isPresent();
    }
}
