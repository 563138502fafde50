package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.Holding;
import io.bactrian.ledger.MappedWith;
import io.bactrian.ledger.RecordEvent;
import io.bactrian.ledger.State;
import io.bactrian.ledger.TrackedRecord;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;

/** A target with no key cannot update, so whatever it is sent again stands there twice. */
record RepeatedAppends(Desk desk) {
    private static final Message REMAPPED = Message.of("delivery.source-not-changed-steps");

    /** An edit of the steps is no news of a record that the source has not changed. */
    void skipIfOnlyRemapped(Parcel parcel) {
        TrackedRecord record = parcel.record();
        MappedWith now = parcel.mappedWith();
        if (desk.leg() == 0
                && wouldAddAgain(parcel)
                && record.mappedWith().hasSourceOf(now)
                && !record.mappedWith().hasStepsOf(now)
                && !desk.stepsUseTheTime()) {
            record.apply(new RecordEvent.Written(parcel.content().digest()));
        }
    }

    /** A table that had both of a group's sums would count its members twice. */
    Optional<Message> objection(Parcel parcel) {
        return Optional.of(Message.of("delivery.group-changed-since-added"))
                .filter(any -> desk.leg() == 0
                        && desk.scenario().isParts()
                        && desk.spec().has(TargetSpec.Feature.KEEPS_ABSENT_FIELDS)
                        && wouldAddAgain(parcel)
                        && !parcel.record().mappedWith().hasSourceOf(parcel.mappedWith())
                        && !desk.stepsUseTheTime());
    }

    /** Whether a record that is split has been sent just as the source has it now. */
    boolean hasAddedLinesOf(Parcel parcel) {
        return onlyAdds()
                && desk.scenario().groups().isEmpty()
                && !desk.stepsUseTheTime()
                && parcel.previous()
                        .filter(last ->
                                last.sourceDigest().equals(parcel.mapped().sourceDigest()))
                        .filter(last -> last.state() == State.DELIVERED
                                || last.state() == State.UNCHANGED
                                || parcel.record()
                                        .letter()
                                        .filter(letter -> letter.reason().has(REMAPPED.code()))
                                        .isPresent())
                        .isPresent();
    }

    /** Lines are known by their content, so a new mapping makes each of them go, and come again as a new one. */
    void refuseRemappedLines(Bundle bundle, List<String> gone) {
        boolean someGo = desk.log().recall(0, gone).values().stream().anyMatch(TrackedRecord::isLiveInTarget);
        if (someGo
                && desk.log().recall(0, bundle.partKeys()).values().stream()
                        .anyMatch(part -> !part.holding().inTarget())) {
            bundle.breakOff(REMAPPED);
        }
    }

    private boolean onlyAdds() {
        return desk.spec().keying() == TargetSpec.Keying.NONE && !desk.replaces() && !desk.has(Licence.RESEND);
    }

    private boolean wouldAddAgain(Parcel parcel) {
        Holding holding = parcel.record().holding();
        return onlyAdds()
                && holding.inTarget()
                && holding.doubt().isEmpty()
                && holding.digest()
                        .filter(held -> !held.endsWith(parcel.content().digest()))
                        .isPresent();
    }
}
