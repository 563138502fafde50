package io.bactrian.routes.delivery;

import io.bactrian.ledger.Bundles;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.Group;
import io.bactrian.transforms.steps.Piece;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the groups that are due into rows, a little at a time, so that no group need fit in memory whole. */
final class Grouper {
    private static final int LINES_IN_A_ROUND = 10_000;
    private static final int ROWS_IN_A_ROUND = 1000;

    record Gathered(Bundle bundle, int number, Row row) {}

    /** @param finished the groups whose last row is among these, or came before */
    record Round(List<Gathered> rows, List<Bundle> finished) {
        /** @param pieces what the last steps made of each row */
        List<Mapped> describe(List<List<Piece>> pieces) {
            return Stream.concat(
                            IntStream.range(0, rows.size())
                                    .mapToObj(index ->
                                            describe(rows.get(index).bundle, rows.get(index).row, pieces.get(index))),
                            finished.stream()
                                    .filter(group -> group.isBroken() && group.rows() == 0)
                                    .map(group -> describe(group, Row.of(Map.of()), List.of())))
                    .toList();
        }

        private static Mapped describe(Bundle group, Row row, List<Piece> pieces) {
            return new Mapped(
                    Arrival.fresh(row),
                    group.key(),
                    TargetKey.UNKNOWN,
                    group.isBroken() ? new Mapped.Failed(group.fate().reason()) : new Mapped.Pieces(pieces));
        }
    }

    private final Bundles stored;
    private final List<Group> groups;
    private final Set<Licence> licences;
    private final BiFunction<Integer, List<Row>, List<Piece>> between;
    private final Deque<String> due = new ArrayDeque<>();
    private String lastKey = "";
    private @Nullable Bundle bundle;
    private Group.Gathering gathering;
    private final List<Row> held = new ArrayList<>();
    private long lastLine;

    /** @param between runs the steps that follow the group of this place */
    Grouper(
            Bundles stored,
            List<Group> groups,
            Set<Licence> licences,
            BiFunction<Integer, List<Row>, List<Piece>> between) {
        this.stored = stored;
        this.licences = licences;
        this.groups = groups;
        this.between = between;
        this.gathering = groups.get(0).gather();
    }

    /** Asked between rounds, when the ledger knows what became of each group so far. Those that waited may now be free. */
    boolean hasMore() {
        if (!hasNext()) {
            lastKey = "";
        }
        if (!hasNext()) {
            due.addAll(stored.firstOfRing());
        }
        return bundle != null || !due.isEmpty();
    }

    private boolean hasNext() {
        if (bundle == null && due.isEmpty()) {
            due.addAll(stored.due(lastKey));
        }
        return bundle != null || !due.isEmpty();
    }

    Round next() {
        Round round = new Round(new ArrayList<>(), new ArrayList<>());
        for (int lines = 0; lines < LINES_IN_A_ROUND && round.rows.size() < ROWS_IN_A_ROUND && hasNext(); ) {
            Bundle current = bundle == null ? open() : bundle;
            List<Bundles.Line> page = current.isBroken() ? List.of() : stored.lines(current.key(), lastLine);
            page.forEach(line -> gather(line, current));
            if (page.isEmpty()) {
                held.addAll(gathering.finish());
                regroup(current);
                round.finished.add(current);
                bundle = null;
            }
            if (page.isEmpty() || groups.size() == 1) {
                held.forEach(row -> round.rows.add(new Gathered(current, current.nextRow(), row)));
                held.clear();
            }
            lines += page.size() + 1;
        }
        return round;
    }

    private void gather(Bundles.Line line, Bundle current) {
        lastLine = line.id();
        try {
            gathering.add(Row.fromJson(line.content())).ifPresent(held::add);
        } catch (RecordException e) {
            current.breakOff(Message.of("delivery.steps-changed-since-some"));
        }
    }

    private Bundle open() {
        lastKey = due.pop();
        Bundle opened = new Bundle(lastKey);
        stored.obstacle(lastKey)
                .or(() -> stored.unfinishedMove(lastKey).flatMap(this::objection))
                .ifPresent(opened::breakOff);
        bundle = opened;
        gathering = groups.get(0).gather();
        lastLine = 0;
        return opened;
    }

    /** An old bill that was only reported is a person's to delete, and a replay by id is their word that they have. */
    private Optional<Message> objection(Bundles.Move move) {
        if (!move.refusal().isEmpty()) {
            return Optional.of(
                    Message.of("delivery.group-waits-until-record", move.sourceKey(), move.from(), move.refusal()));
        }
        return Optional.of(Message.of("delivery.group-waits-since-target", move.sourceKey(), move.from()))
                .filter(any -> !licences.contains(Licence.RELEASE_HELD));
    }

    /** The later groups, which see only what the first has made of this bundle. */
    private void regroup(Bundle current) {
        try {
            for (int place = 1; place < groups.size(); place++) {
                Group group = groups.get(place);
                Group.Gathering later = group.gather();
                List<Piece> pieces = between.apply(place, List.copyOf(held));
                held.clear();
                pieces.forEach(piece -> piece.failure().ifPresent(current::breakOff));
                pieces.stream()
                        .filter(Piece::isLive)
                        .forEach(piece -> later.add(group.member(piece.row())).ifPresent(held::add));
                held.addAll(later.finish());
            }
        } catch (RecordException e) {
            current.breakOff(e.reason());
        }
    }
}
