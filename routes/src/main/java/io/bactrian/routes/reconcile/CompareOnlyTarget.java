package io.bactrian.routes.reconcile;

import io.bactrian.connectors.Comparing;
import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSession;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.UnknownField;
import io.bactrian.connectors.WritePlan;
import io.bactrian.routes.read.WindowEndFilter;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Takes a target's place in a run, and writes nothing.
 *
 * @param session the real target's; if present, each record's comparison is its result
 * @param leavesOutItsEnd whether another period may begin where this one ends
 */
record CompareOnlyTarget(Target real, TargetSpec spec, Optional<TargetSession> session, boolean leavesOutItsEnd)
        implements SingleSessionTarget, WindowEndFilter.Period {
    static final int BATCH = 200;

    CompareOnlyTarget(Target real, Optional<TargetSession> session, boolean leavesOutItsEnd) {
        this(
                real,
                new TargetSpec(real.spec().address(), real.spec().keyFields(), BATCH, TargetSpec.Recovery.REPEAT),
                session,
                leavesOutItsEnd);
    }

    @Override
    public TargetKey key(Row row) {
        return real.key(row);
    }

    @Override
    public List<UnknownField> unknownIn(Row row) {
        return session.map(open -> open.unknownIn(row)).orElse(List.of());
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        return () -> session.map(open -> ((Comparing) open)
                        .compare(rows).stream()
                                .<Outcome>map(comparison -> new Outcome.Accepted(Message.NONE, comparison))
                                .toList())
                .orElseGet(() -> Collections.nCopies(rows.size(), new Outcome.Needless()));
    }
}
