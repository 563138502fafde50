package io.bactrian.routes.plan;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.RecordComparisonResult;
import io.bactrian.connectors.Replacing;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.UnknownField;
import io.bactrian.connectors.Withdrawing;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/** Takes a target's place in a plan. It makes the target's look-ups, and counts each write in place of making it. */
record PlanOnlyTarget(Target real, TargetSpec spec, ChangeTally tally) implements Target {
    PlanOnlyTarget(Target real, ChangeTally tally) {
        this(real, real.spec().withConcurrency(1), tally);
    }

    @Override
    public TargetKey key(Row row) {
        return real.key(row);
    }

    @Override
    public Row rowOf(TargetKey key) {
        return real.rowOf(key);
    }

    @Override
    public String comparedPart(Row row, String json) {
        return real.comparedPart(row, json);
    }

    @Override
    public TargetSession open() {
        return new Session(real.open());
    }

    private final class Session implements TargetSession, Withdrawing, Replacing, Comparing {
        private final TargetSession session;

        Session(TargetSession session) {
            this.session = session;
        }

        @Override
        public Contents load(Optional<String> state, Shape shape) {
            return session.load(state, shape);
        }

        @Override
        public List<UnknownField> unknownIn(Row row) {
            return session.unknownIn(row);
        }

        @Override
        public boolean earlierWritesHaveEnded() {
            return true;
        }

        @Override
        public List<RecordComparisonResult> compare(List<Row> rows) {
            return ((Comparing) session).compare(rows);
        }

        @Override
        public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
            WritePlan found = session.plan(rows, earlier);
            // A table would add its missing columns before it looks.
            IntPredicate exists = spec.has(TargetSpec.Feature.FETCHES_RECORDS) ? index -> true : found::exists;
            return accepting(found, exists, earlier, () -> count(rows, earlier, exists));
        }

        @Override
        public WritePlan planWithdrawal(List<Row> keys, List<EarlierWrites> earlier) {
            return accepting(((Withdrawing) session).planWithdrawal(keys, earlier), index -> true, earlier, () -> {});
        }

        private WritePlan accepting(WritePlan found, IntPredicate exists, List<EarlierWrites> earlier, Runnable count) {
            return new WritePlan() {
                @Override
                public boolean exists(int index) {
                    return spec.has(TargetSpec.Feature.REPLACES) || exists.test(index);
                }

                @Override
                public Optional<Message> refusal(int index) {
                    return found.refusal(index);
                }

                @Override
                public List<Outcome> write() {
                    if (!spec.has(TargetSpec.Feature.REPLACES)) {
                        count.run();
                    }
                    return earlier.stream()
                            .<Outcome>map(past -> new Outcome.Accepted(
                                    Message.NONE, past.result().fields()))
                            .toList();
                }
            };
        }

        private void count(List<Row> rows, List<EarlierWrites> earlier, IntPredicate exists) {
            boolean compares = spec.has(TargetSpec.Feature.COMPARES);
            List<Integer> toAsk = IntStream.range(0, rows.size())
                    .filter(index -> compares
                            && exists.test(index)
                            && (earlier.get(index).sent().isEmpty() || spec.has(TargetSpec.Feature.FETCHES_RECORDS)))
                    .boxed()
                    .toList();
            List<RecordComparisonResult> held = toAsk.isEmpty()
                    ? List.of()
                    : ((Comparing) session)
                            .compareAsSent(toAsk.stream().map(rows::get).toList());
            for (int index = 0; index < rows.size(); index++) {
                Row row = rows.get(index);
                EarlierWrites past = earlier.get(index);
                int asked = Collections.binarySearch(toAsk, index);
                // The target knows best, as after a delete that had no answer.
                boolean isThere = compares
                        ? exists.test(index) && (asked < 0 || held.get(asked).present())
                        : past.delivered() && spec.keying() != TargetSpec.Keying.NONE;
                if (!isThere) {
                    tally.create(key(row), row, spec.keyFields());
                } else if (!past.sent().isEmpty()) {
                    tally.update(key(row), past.sent().get(0), row, spec.keyFields());
                } else if (asked >= 0) {
                    tally.update(key(row), held.get(asked));
                } else {
                    tally.update(key(row));
                }
            }
        }

        @Override
        public OptionalLong countRows() {
            return ((Replacing) session).countRows();
        }

        @Override
        public boolean hasValuesIn(String field) {
            return ((Replacing) session).hasValuesIn(field);
        }

        @Override
        public void replaceWith(Iterable<List<Row>> batches) {
            // The run's own counts say how many.
        }

        @Override
        public void close() {
            session.close();
        }
    }
}
