package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run in JSON. */
record RunJson(
        long id,
        String scenario,
        String kind,
        String status,
        long read,
        long filtered,
        long unchanged,
        long delivered,
        long dead,
        long pending,
        long withdrawn,
        @Nullable String started,
        @Nullable String ended,
        @Nullable String from,
        @Nullable String to,
        @Nullable Message error) {
    static RunJson of(RunSummary run, CommandSession session) {
        RunCounts counts = run.counts();
        return new RunJson(
                run.id(),
                run.scenario(),
                CommonMessages.of(run.kind()),
                CommonMessages.of(run.status()),
                counts.read(),
                counts.filtered(),
                counts.unchanged(),
                counts.delivered(),
                counts.dead(),
                counts.pending(),
                counts.withdrawn(),
                session.isoTime(Optional.of(run.started())),
                session.isoTime(run.ended()),
                session.isoTime(run.windowStart()),
                session.isoTime(run.windowEnd()),
                run.error().orElse(null));
    }
}
