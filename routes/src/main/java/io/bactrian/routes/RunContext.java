package io.bactrian.routes;

import io.bactrian.connectors.TargetSession;
import io.bactrian.routes.deadletter.MendedRecordLetters;
import io.bactrian.routes.process.TargetContext;
import io.bactrian.routes.read.DetailReader;
import io.bactrian.routes.read.RecordReader;
import io.bactrian.routes.read.SourceRecord;
import io.bactrian.routes.write.FullRefresh;
import io.bactrian.routes.write.LateWriteCheck;
import io.bactrian.routes.write.WriteBatch;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** One run of a scenario, which its exchanges carry as a property. These are the steps of its read route. */
final class RunContext {
    /** The service or a person wants the run to stop, and it has reached a place where it can. */
    static final class Stopped extends RuntimeException {}

    private final RunPlan plan;
    private final TargetContext context;
    private final TargetContext sent;
    private final RouteCaller routes;
    private final ProcessRouteSteps pages;
    private final RunProgressReporter reporter;
    private final BooleanSupplier stopping;
    private final Deque<RecordReader> readers = new ArrayDeque<>();
    private boolean finished;

    RunContext(
            RunPlan plan,
            TargetContext context,
            RouteCaller routes,
            RunProgressReporter reporter,
            BooleanSupplier stopping) {
        this.plan = plan;
        this.context = context;
        this.sent = context.forSentRecords();
        this.routes = routes;
        this.pages = new ProcessRouteSteps(context, sent, routes.routes(), reporter.listener());
        this.reporter = reporter;
        this.stopping = stopping;
    }

    /** @param threads on which the ledger may commit while the target works */
    void open(Executor threads) {
        if (context.keepsCompact()) {
            context.store().keepCompact(threads);
        }
        sent.forEachTarget().forEach(this::loadSession);
        plan.checkKeys(context, sent);
        plan.readers(context.store(), routes::readPage)
                .forEach(reader -> readers.add(
                        DetailReader.around(reader, context.scenario().input().origin())));
    }

    private void loadSession(TargetContext target) {
        boolean fixed = target.output().allSteps().fixesFields()
                || context.scenario().input().sendsPartialRecords();
        TargetSession.Shape shape = fixed ? TargetSession.Shape.FIXED : TargetSession.Shape.OPEN;
        TargetSession.Contents contents = target.session().load(target.store().savedState(target.targetIndex()), shape);
        if (contents == TargetSession.Contents.GONE) {
            reporter.startingOver();
            target.store().forgetDeliveries(target.targetIndex());
            plan.startOver();
        } else if (contents == TargetSession.Contents.EMPTY && target.store().hasDelivered(target.targetIndex())) {
            throw target.output().location().error("delivery.table-empty-although-ledger");
        }
    }

    boolean hasMorePages() {
        while (!readers.isEmpty() && !readers.getFirst().hasMore()) {
            if (readers.pop().readsSource()
                    && context.scenario().input().origin().isEditedByHand()) {
                MendedRecordLetters.close(context, plan.letters());
            }
        }
        return !readers.isEmpty();
    }

    /** @param threads on which the next page is read and mapped while this one is delivered */
    List<SourceRecord> fetch(Executor threads) {
        stopIfAsked();
        RecordReader reader = readers.getFirst();
        RecordReader.RecordPage page = reader.fetch();
        reader.prefetch(page, threads, next -> pages.mappers().get(0).mapAhead(next, context.scheduled()));
        // An edited request may hide records by finding none.
        if (!page.inputs().isEmpty() || reader.readsSource()) {
            plan.noteStepsUsed(context.store());
        }
        return pages.begin(reader, page);
    }

    ProcessRouteSteps steps() {
        return pages;
    }

    void beginAttempt(WriteBatch batch) {
        stopIfAsked();
        batch.beginAttempt();
        batch.lookUp();
        if (!batch.timeToSettle().isZero()) {
            reporter.settling(batch.timeToSettle());
        }
    }

    void endAttempt(WriteBatch batch) {
        batch.requireSettled();
        pages.noteWritten(batch);
        reporter.progress();
    }

    private void stopIfAsked() {
        if (stopping.getAsBoolean()) {
            throw new Stopped();
        }
    }

    void checkpoint() {
        pages.requireFinished();
        reporter.progress();
        readers.getFirst().checkpoint();
    }

    void finish() {
        context.store().flush();
        if (context.replaces()) {
            FullRefresh.finish(context, sent, pages.mappers());
        }
        sent.forEachTarget().forEach(LateWriteCheck::lookFor);
        plan.noteCatchingUp(context.store());
        plan.noteBackfill(context.store());
        finished = true;
    }

    /** False also if a route was stopped with no failure. */
    boolean isFinished() {
        return finished;
    }

    RunProgressReporter reporter() {
        return reporter;
    }

    void close() {
        readers.forEach(RecordReader::release);
        context.scenario().input().origin().release();
        context.lookups().release();
        context.sessions().forEach(TargetSession::close);
    }
}
