package io.bactrian.routes.simulation;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Fetching;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.TargetSpec.Recovery;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.Withdrawing;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.Values;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A target with no upsert and no unique index, which refuses, times out, loses replies and lands writes late. */
final class Erp implements SingleSessionTarget, Withdrawing, Comparing, Fetching {
    /** @param value null for a deletion */
    record Write(String key, Integer value) {}

    /** The value of a record that came without one. */
    static final Integer CLEARED = -1;

    private final World world;
    private final Recovery recovery;
    private final boolean withdraws;
    private final TargetSpec spec;
    private final int flakiness;

    /** Every row of each key. */
    final Map<String, List<Integer>> rows = new TreeMap<>();

    final List<Write> landed = new ArrayList<>();

    /** What the current run has sent, whatever became of it. */
    final List<Write> sent = new ArrayList<>();

    /** Whether a write may land long after it was given up for lost. */
    boolean isSlow;

    Erp(World world, Job job) {
        this.world = world;
        this.recovery = job.recovery;
        this.withdraws = job.withdraws;
        this.spec = new TargetSpec(
                        "erp",
                        recovery == Recovery.NONE ? List.of() : List.of("key"),
                        1 + world.dice.nextInt(4),
                        recovery)
                .withConcurrency(1 + world.dice.nextInt(3) / 2)
                .with(TargetSpec.Feature.DELETES, withdraws)
                .with(TargetSpec.Feature.COMPARES, recovery == Recovery.REPEAT)
                .with(TargetSpec.Feature.FETCHES_RECORDS, job == Job.TABLE || (withdraws && world.dice.nextBoolean()));
        this.flakiness = world.dice.nextInt(4) * 80;
    }

    @Override
    public TargetSpec spec() {
        return spec;
    }

    @Override
    public Contents load(Optional<String> state, Shape shape) {
        return recovery == Recovery.REPEAT && rows.isEmpty() ? Contents.EMPTY : Contents.KEPT;
    }

    @Override
    public WritePlan planWithdrawal(List<Row> keys, List<EarlierWrites> earlier) {
        return plan(keys, earlier);
    }

    @Override
    public WritePlan plan(List<Row> batch, List<EarlierWrites> earlier) {
        call("a look-up");
        List<Write> writes = batch.stream()
                .map(row -> new Write(
                        Values.text(row.fields().get("key")),
                        row.valueOf("value")
                                .map(value -> Values.number(value).intValue())
                                .orElse(row.fields().size() > 1 || !withdraws ? CLEARED : null)))
                .toList();
        List<Boolean> found = writes.stream()
                .map(write -> recovery != Recovery.NONE && rows.containsKey(write.key))
                .toList();
        world.moment("after a look-up");
        return new WritePlan() {
            @Override
            public boolean exists(int index) {
                return found.get(index);
            }

            @Override
            public List<Outcome> write() {
                return send(writes, found);
            }
        };
    }

    @Override
    public List<RecordComparisonResult> compare(List<Row> batch) {
        call("a comparison");
        return batch.stream()
                .map(row -> {
                    List<Integer> held =
                            rows.getOrDefault(Values.text(row.fields().get("key")), List.of());
                    String value = Values.text(row.fields().get("value"));
                    return new RecordComparisonResult(
                            held.size(),
                            held.stream()
                                    .map(String::valueOf)
                                    .filter(other -> !other.equals(value))
                                    .map(other -> RecordComparisonResult.Difference.of("value", value, other))
                                    .toList(),
                            Map.of(),
                            Map.of());
                })
                .toList();
    }

    @Override
    public List<Optional<Row>> fetch(List<Row> keys) {
        return keys.stream()
                .map(key -> Optional.of(key)
                        .filter(row -> rows.containsKey(Values.text(row.fields().get("key")))))
                .toList();
    }

    @Override
    public boolean keepsSpellingOf(String field) {
        return true;
    }

    private void call(String what) {
        world.moment("before " + what);
        world.pass(Duration.ofMillis(world.dice.nextInt(2)));
        if (world.mischance(flakiness / 3)) {
            world.tell(what + " gets no connection");
            throw new TransientFailure(Message.text("no connection"));
        }
    }

    private List<Outcome> send(List<Write> writes, List<Boolean> found) {
        call("a write");
        sent.addAll(writes);
        List<Outcome> outcomes = writes.stream()
                .<Outcome>map(write -> {
                    if (world.mischance(flakiness)) {
                        return world.dice.nextBoolean()
                                ? new Outcome.Rejected(Message.text("refused"), false)
                                : new Outcome.Busy(Message.text("locked"), false);
                    }
                    return new Outcome.Accepted(Message.text("saved"), null);
                })
                .toList();
        Runnable landing = () -> IntStream.range(0, writes.size())
                .filter(index -> outcomes.get(index) instanceof Outcome.Accepted)
                .forEach(index -> land(writes.get(index), found.get(index)));
        boolean unanswered = world.mischance(2 * flakiness);
        int fate = unanswered ? world.dice.nextInt(3) : 0;
        world.tell("sent " + writes + ", as " + outcomes
                + (unanswered
                        ? List.of(", reply lost", ", to land late", ", request lost")
                                .get(fate)
                        : ""));
        if (fate < 2) {
            world.later(
                    fate == 0
                            ? Duration.ZERO
                            : Duration.ofMillis(
                                    1 + world.dice.nextInt(isSlow ? 3_600_000 : (int) World.SETTLE.toMillis())),
                    landing);
        }
        world.pass(Duration.ZERO);
        world.moment("after a write");
        return unanswered
                ? Collections.nCopies(writes.size(), new Outcome.Unknown(Message.text("no answer"), Optional.empty()))
                : outcomes;
    }

    /** What the look-up found decides between an update and a new row, as it does for Kingdee. */
    private void land(Write write, boolean found) {
        if (found && !rows.containsKey(write.key)) {
            return;
        }
        if (write.value == null) {
            rows.keySet().removeIf(key -> found && key.equals(write.key));
        } else if (found) {
            rows.get(write.key).set(0, write.value);
        } else {
            rows.computeIfAbsent(write.key, any -> new ArrayList<>()).add(write.value);
        }
        landed.add(write);
        world.tell("landed " + write);
    }
}
