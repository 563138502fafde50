package io.bactrian.routes.aggregate;

import io.bactrian.ledger.GroupStore;
import io.bactrian.routes.process.MappedRecord;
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
    private GroupMembership() {}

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
