package io.bactrian.routes.delivery;

import io.bactrian.connectors.TargetSpec;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.routes.project.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Group;
import io.bactrian.transforms.steps.Piece;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Records of one reply that have one key and different results. Unless they are versions, keeping one would lose the rest. */
final class RepeatedKeys {
    static final Message REASON = Message.of("delivery.one-reply-key-more");

    private final Desk desk;
    private final Set<String> straddledBefore = new HashSet<>();
    private Register.Place place = Register.Place.NEW_PASS;
    private Optional<String> lastKey = Optional.empty();
    private Optional<String> sharedKey = Optional.empty();

    /** The key that ended one page and begins the next, as when a page break falls among an order's lines. */
    private Optional<String> straddling = Optional.empty();

    RepeatedKeys(Desk desk) {
        this.desk = desk;
    }

    /** The first key that the source gave to records of different content, which may mean that the key is too short. */
    Optional<String> sharedKey() {
        return sharedKey;
    }

    /** Whether a key should come only once in a reply. */
    private boolean expectsOne(Mapped mapped) {
        return mapped.source().identity().isEmpty() && !hasVersions(mapped);
    }

    private boolean hasVersions(Mapped mapped) {
        return mapped.version().isPresent() || desk.scenario().input().records() == Scenario.Records.VERSIONS;
    }

    List<Mapped> checkPage(List<Mapped> mapped, Register.Place where) {
        place = where;
        straddling = lastKey.filter(key -> where == Register.Place.SHIFTING_REPLY
                        && !mapped.isEmpty()
                        && mapped.get(0).sourceKey().equals(key))
                // A record that was edited between two pages does not do it again.
                .filter(key -> !straddledBefore.add(key));
        lastKey = mapped.isEmpty()
                ? Optional.empty()
                : Optional.of(mapped.get(mapped.size() - 1).sourceKey());
        Map<String, Mapped> first = new HashMap<>(2 * mapped.size());
        Set<String> repeated = new HashSet<>();
        for (Mapped record : mapped) {
            Mapped earlier = expectsOne(record) ? first.putIfAbsent(record.sourceKey(), record) : null;
            if (earlier != null && !result(earlier).equals(result(record))) {
                repeated.add(record.sourceKey());
            }
        }
        return mapped.stream()
                .map(record ->
                        repeated.contains(record.sourceKey()) ? record.judged(new Mapped.Failed(REASON)) : record)
                .toList();
    }

    /**
     * A letter holds only one of the records, so its replay is refused, and so is another of them in the same run.
     *
     * @param differs whether an earlier page of this run had its key, with another result
     */
    Parcel check(Parcel parcel, boolean differs) {
        Optional<String> key = Optional.of(parcel.record().sourceKey());
        boolean repeats = differs && expectsOne(parcel.mapped());
        Optional<DeadLetter> letter = parcel.replayed()
                .or(() -> parcel.record()
                        .letter()
                        .filter(open -> open.readIn() == desk.log().id()));
        if ((repeats && (place == Register.Place.SAME_REPLY || straddling.equals(key)))
                || (!hasVersions(parcel.mapped())
                        && letter.filter(open -> open.reason().has(REASON.code()))
                                .isPresent())) {
            return parcel.failed(REASON);
        }
        if (repeats
                && sharedKey.isEmpty()
                && parcel.mapped().verdict().failure().isEmpty()) {
            sharedKey = key;
        }
        return parcel;
    }

    /** Where records are added up or only added, two that differ in the source count twice, even if they map alike. */
    private List<String> result(Mapped record) {
        List<String> mapped = mappedResult(record);
        boolean counted = (desk.spec().keying() == TargetSpec.Keying.NONE && !desk.replaces())
                || desk.scenario().groups().stream().anyMatch(Group::countsMembers);
        return counted && !mapped.isEmpty() && record.verdict().failure().isEmpty()
                ? List.of(record.sourceDigest())
                : mapped;
    }

    private static List<String> mappedResult(Mapped record) {
        if (record.verdict().failure().isPresent()) {
            return List.of("failed");
        }
        if (record.verdict() instanceof Mapped.Pieces pieces) {
            return pieces.pieces().stream()
                    .filter(Piece::isLive)
                    .map(piece -> piece.row().toJson())
                    .toList();
        }
        return record.send().map(Mapped.Send::digest).stream().toList();
    }
}
