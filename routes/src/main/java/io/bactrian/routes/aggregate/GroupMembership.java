package io.bactrian.routes.aggregate;

import io.bactrian.connectors.RecordOrigin;
import io.bactrian.ledger.GroupStore;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.process.PendingWrite;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.GroupStep;
import io.bactrian.transforms.steps.StepRecord;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out which groups a source record's pieces belong to. */
public final class GroupMembership {
    private final List<GroupStep> groups;
    private final RecordOrigin origin;
    private Optional<String> groupAbove = Optional.empty();

    GroupMembership(List<GroupStep> groups, RecordOrigin origin) {
        this.groups = groups;
        this.origin = origin;
    }

    /** Asked of each record in the order of the source. */
    List<GroupStore.Member> of(PendingWrite write, Set<String> before) {
        MappedRecord.Verdict verdict = write.mapped().verdict();
        List<GroupStore.Member> members = members(verdict, groups, before);
        boolean isRowOfSheet =
                origin.isEditedByHand() && write.input().identity().isEmpty();
        return (isRowOfSheet ? orOfRowAbove(members, verdict) : members)
                .stream().map(member -> withPlace(member, write)).toList();
    }

    GroupStore.Origin originOf(PendingWrite write) {
        if (write.replayed().isPresent() || write.context().has(RunOption.CHOSEN_KEYS)) {
            return GroupStore.Origin.SINGLE;
        }
        return origin.isEditedByHand() ? GroupStore.Origin.SHEET : GroupStore.Origin.SOURCE;
    }

    /** In a sheet, a bad row that names no group is most likely a line of the bill above. That bill must wait for it. */
    private List<GroupStore.Member> orOfRowAbove(List<GroupStore.Member> members, MappedRecord.Verdict verdict) {
        Optional<Message> failure = failure(verdict, groups.get(0));
        if (members.isEmpty() && failure.isPresent()) {
            return groupAbove.map(group -> new GroupStore.Member(group, Optional.empty(), failure)).stream()
                    .toList();
        }
        groupAbove = members.stream().map(GroupStore.Member::group).findFirst().or(() -> groupAbove);
        return members;
    }

    /** The other members' letters must say where the bad one is. */
    private GroupStore.Member withPlace(GroupStore.Member member, PendingWrite write) {
        return new GroupStore.Member(
                member.group(),
                member.content(),
                member.failure()
                        .map(reason -> origin.placeOf(write.input().json())
                                .map(place -> Message.of(GroupStore.MEMBER_AT_PLACE, place, reason))
                                .orElse(reason)));
    }

    /**
     * A record that has failed blocks every group that it is or was in; one that has left a group stays listed in it, to
     * hear whether the group could be sent without it.
     */
    public static List<GroupStore.Member> members(
            MappedRecord.Verdict verdict, List<GroupStep> groups, Set<String> before) {
        GroupStep last = groups.get(groups.size() - 1);
        Optional<Message> failure = failure(verdict, groups.get(0));
        List<GroupStore.Member> members = new ArrayList<>();
        Set<String> others = new LinkedHashSet<>(before);
        for (StepRecord piece :
                verdict instanceof MappedRecord.Pieces pieces ? pieces.pieces() : List.<StepRecord>of()) {
            if (piece.isLive() && failure.isEmpty()) {
                String group = last.keyOf(piece.row());
                Row line = groups.get(0).member(piece.row());
                members.add(new GroupStore.Member(group, Optional.of(Json.keep(line.fields())), failure));
            } else if (piece.isLive() || piece.failure().isPresent()) {
                keyIfAny(last, piece.row()).ifPresent(others::add);
            }
        }
        members.forEach(member -> others.remove(member.group()));
        others.forEach(group -> members.add(new GroupStore.Member(group, Optional.empty(), failure)));
        return members;
    }

    public static Optional<Message> failure(MappedRecord.Verdict verdict, GroupStep first) {
        try {
            if (verdict instanceof MappedRecord.Pieces pieces) {
                pieces.pieces().stream().filter(StepRecord::isLive).forEach(piece -> first.member(piece.row()));
            }
            return verdict.failure();
        } catch (RecordException e) {
            return verdict.failure().or(() -> Optional.of(e.reason()));
        }
    }

    private static Optional<String> keyIfAny(GroupStep group, Row row) {
        try {
            return Optional.of(group.keyOf(row));
        } catch (RecordException e) {
            return Optional.empty();
        }
    }
}
