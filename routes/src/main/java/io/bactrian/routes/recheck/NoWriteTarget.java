package io.bactrian.routes.recheck;

import io.bactrian.connectors.EarlierWrites;
import io.bactrian.connectors.Outcome;
import io.bactrian.connectors.SingleSessionTarget;
import io.bactrian.connectors.Target;
import io.bactrian.connectors.TargetSpec;
import io.bactrian.connectors.WritePlan;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.data.TargetKey;
import io.bactrian.transforms.message.Message;
import java.util.Collections;
import java.util.List;

/** Takes a target's place while its source is read again. Each record gets the digest that it would get there. */
record NoWriteTarget(Target real, TargetSpec spec) implements SingleSessionTarget {
    private static final int BATCH = 1000;

    /** @param keepsRows whether the ledger of this read is to keep what would be sent */
    NoWriteTarget(Target real, boolean keepsRows) {
        this(
                real,
                new TargetSpec(real.spec().address(), real.spec().keyFields(), BATCH, TargetSpec.Recovery.REPEAT)
                        .withRequest(real.spec().writeSettings(), real.spec().templates())
                        .with(TargetSpec.Feature.SHARED_KEYS, real.spec().has(TargetSpec.Feature.SHARED_KEYS))
                        .with(TargetSpec.Feature.FETCHES_RECORDS, !keepsRows));
    }

    @Override
    public TargetKey key(Row row) {
        return real.key(row);
    }

    @Override
    public String comparedPart(Row row, String json) {
        return real.comparedPart(row, json);
    }

    @Override
    public WritePlan plan(List<Row> rows, List<EarlierWrites> earlier) {
        Outcome outcome = spec.has(TargetSpec.Feature.FETCHES_RECORDS)
                ? new Outcome.Needless()
                : new Outcome.Accepted(Message.NONE, null);
        return () -> Collections.nCopies(rows.size(), outcome);
    }
}
