package io.bactrian.routes.aggregate;

import io.bactrian.ledger.GroupStore;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.process.MappedRecord;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.steps.GroupStep;
import io.bactrian.transforms.steps.StepRecord;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Turns the groups that are due into rows, a little at a time, so that no group need fit in memory whole. */
final class GroupAggregator {
    private static final int LINES_IN_A_ROUND = 10_000;
    private static final int ROWS_IN_A_ROUND = 1000;

    record Gathered(RecordGroup group, int number, Row row) {}

    /** @param finished the groups whose last row is among these, or came before */
    record Round(List<Gathered> rows, List<RecordGroup> finished) {
        /** @param pieces what the last steps made of each row */
        List<MappedRecord> describe(List<List<StepRecord>> pieces) {
            List<MappedRecord> described = new ArrayList<>();
            for (int index = 0; index < rows.size(); index++) {
                described.add(describe(rows.get(index).group, rows.get(index).row, pieces.get(index)));
            }
            finished.stream()
                    .filter(group -> group.hasFailed() && group.rows() == 0)
                    .forEach(group -> described.add(describe(group, Row.of(Map.of()), List.of())));
            return described;
        }

        private static MappedRecord describe(RecordGroup group, Row row, List<StepRecord> pieces) {
            MappedRecord.Verdict verdict = group.hasFailed()
                    ? new MappedRecord.Failed(group.outcome().reason())
                    : new MappedRecord.Pieces(pieces);
            return new MappedRecord(SourceRecord.fresh(row), group.key(), TargetKey.UNKNOWN, verdict);
        }
    }

    private final GroupStore stored;
    private final List<GroupStep> groups;
    private final Set<RunOption> options;
    private final BiFunction<Integer, List<Row>, List<StepRecord>> between;
    private final Deque<String> due = new ArrayDeque<>();
    private String lastKey = "";
    private @Nullable RecordGroup group;
    private GroupStep.Gathering gathering;
    private final List<Row> held = new ArrayList<>();
    private long lastLine;

    /** @param between runs the steps that follow the group of this place */
    GroupAggregator(
            GroupStore stored,
            List<GroupStep> groups,
            Set<RunOption> options,
            BiFunction<Integer, List<Row>, List<StepRecord>> between) {
        this.stored = stored;
        this.options = options;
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
        return group != null || !due.isEmpty();
    }

    private boolean hasNext() {
        if (group == null && due.isEmpty()) {
            due.addAll(stored.due(lastKey));
        }
        return group != null || !due.isEmpty();
    }

    Round next() {
        Round round = new Round(new ArrayList<>(), new ArrayList<>());
        for (int lines = 0; lines < LINES_IN_A_ROUND && round.rows.size() < ROWS_IN_A_ROUND && hasNext(); ) {
            RecordGroup current = group == null ? open() : group;
            List<GroupStore.Line> page = current.hasFailed() ? List.of() : stored.lines(current.key(), lastLine);
            page.forEach(line -> gather(line, current));
            if (page.isEmpty()) {
                held.addAll(gathering.finish());
                regroup(current);
                round.finished.add(current);
                group = null;
            }
            if (page.isEmpty() || groups.size() == 1) {
                held.forEach(row -> round.rows.add(new Gathered(current, current.nextRow(), row)));
                held.clear();
            }
            lines += page.size() + 1;
        }
        return round;
    }

    private void gather(GroupStore.Line line, RecordGroup current) {
        lastLine = line.id();
        try {
            gathering.add(Row.fromJson(line.content())).ifPresent(held::add);
        } catch (RecordException e) {
            current.fail(Message.of("delivery.steps-changed-since-some"));
        }
    }

    private RecordGroup open() {
        lastKey = due.pop();
        RecordGroup opened = new RecordGroup(lastKey);
        stored.obstacle(lastKey)
                .or(() -> stored.unfinishedMove(lastKey).flatMap(this::objection))
                .ifPresent(opened::fail);
        group = opened;
        gathering = groups.get(0).gather();
        lastLine = 0;
        return opened;
    }

    /** An old bill that was only reported is a person's to delete, and a replay by id is their word that they have. */
    private Optional<Message> objection(GroupStore.Move move) {
        if (!move.refusal().isEmpty()) {
            return Optional.of(
                    Message.of("delivery.group-waits-until-record", move.sourceKey(), move.from(), move.refusal()));
        }
        return Optional.of(Message.of("delivery.group-waits-since-target", move.sourceKey(), move.from()))
                .filter(any -> !options.contains(RunOption.RELEASE_HELD));
    }

    /** The later groups, which see only what the first has made of this group. */
    private void regroup(RecordGroup current) {
        try {
            for (int place = 1; place < groups.size(); place++) {
                GroupStep step = groups.get(place);
                GroupStep.Gathering later = step.gather();
                List<StepRecord> pieces = between.apply(place, List.copyOf(held));
                held.clear();
                pieces.forEach(piece -> piece.failure().ifPresent(current::fail));
                pieces.stream()
                        .filter(StepRecord::isLive)
                        .forEach(piece -> later.add(step.member(piece.row())).ifPresent(held::add));
                held.addAll(later.finish());
            }
        } catch (RecordException e) {
            current.fail(e.reason());
        }
    }
}
