package io.bactrian.routes.delivery;

import io.bactrian.ledger.Bundles;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Group;
import io.bactrian.transforms.steps.Piece;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Works out which groups a source record's pieces belong to. */
public final class Enrolment {
    private Enrolment() {}

    /**
     * A record that has failed blocks every group that it is or was in; one that has left a group stays on its books, to
     * hear whether the group could be sent without it.
     */
    public static List<Bundles.Member> members(Mapped.Verdict verdict, List<Group> groups, Set<String> before) {
        Group last = groups.get(groups.size() - 1);
        Optional<Message> failure = failure(verdict, groups.get(0));
        List<Bundles.Member> members = new ArrayList<>();
        Set<String> others = new LinkedHashSet<>(before);
        for (Piece piece : verdict instanceof Mapped.Pieces pieces ? pieces.pieces() : List.<Piece>of()) {
            if (piece.isLive() && failure.isEmpty()) {
                members.add(new Bundles.Member(
                        last.keyOf(piece.row()),
                        Optional.of(Json.keep(groups.get(0).member(piece.row()).fields())),
                        failure));
            } else if (piece.isLive() || piece.failure().isPresent()) {
                keyIfAny(last, piece.row()).ifPresent(others::add);
            }
        }
        members.forEach(member -> others.remove(member.bundle()));
        others.forEach(bundle -> members.add(new Bundles.Member(bundle, Optional.empty(), failure)));
        return members;
    }

    public static Optional<Message> failure(Mapped.Verdict verdict, Group first) {
        try {
            if (verdict instanceof Mapped.Pieces pieces) {
                pieces.pieces().stream().filter(Piece::isLive).forEach(piece -> first.member(piece.row()));
            }
            return verdict.failure();
        } catch (RecordException e) {
            return verdict.failure().or(() -> Optional.of(e.reason()));
        }
    }

    private static Optional<String> keyIfAny(Group group, Row row) {
        try {
            return Optional.of(group.keyOf(row));
        } catch (RecordException e) {
            return Optional.empty();
        }
    }
}
