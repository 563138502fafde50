package io.bactrian.routes;

import io.bactrian.connectors.TargetSession;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.routes.delivery.Batch;
import io.bactrian.routes.delivery.Desk;
import io.bactrian.routes.delivery.FullRefresh;
import io.bactrian.routes.delivery.LateWrites;
import io.bactrian.routes.reading.Feed;
import io.bactrian.routes.reading.Reading;
import io.bactrian.transforms.message.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;

/** One run of a scenario, which its exchanges carry as a property. These are the steps of its read route. */
final class Run {
    /** The service is stopping, and the run has reached a place where it can too. */
    static final class Stopped extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final Course course;
    private final Desk desk;
    private final Desk sent;
    private final RouteCaller routes;
    private final PageProcessor pages;
    private final Narrator narrator;
    private final BooleanSupplier stopping;
    private final Deque<Feed> feeds = new ArrayDeque<>();
    private boolean finished;

    Run(Course course, Desk desk, RouteCaller routes, Narrator narrator, BooleanSupplier stopping) {
        this.course = course;
        this.desk = desk;
        this.sent = desk.forSentRecords();
        this.routes = routes;
        this.pages = new PageProcessor(desk, sent);
        this.narrator = narrator;
        this.stopping = stopping;
    }

    void open() {
        sent.forEachTarget().forEach(this::loadSession);
        course.checkKeys(desk, sent);
        feeds.addAll(course.feeds(desk.log(), routes::readPage));
    }

    private void loadSession(Desk target) {
        boolean fixed = target.output().allSteps().fixesFields()
                || desk.scenario().input().sendsPartialRecords();
        TargetSession.Contents contents = target.session()
                .load(target.log().memo(target.leg()), fixed ? TargetSession.Shape.FIXED : TargetSession.Shape.OPEN);
        if (contents == TargetSession.Contents.GONE) {
            narrator.startingOver();
            target.log().forgetDeliveries(target.leg());
            course.startOver();
        } else if (contents == TargetSession.Contents.EMPTY && target.log().hasDelivered(target.leg())) {
            throw target.output().location().error(Message.of("delivery.table-empty-although-ledger"));
        }
    }

    boolean hasMorePages() {
        while (!feeds.isEmpty() && !feeds.getFirst().hasMore()) {
            feeds.pop();
        }
        return !feeds.isEmpty();
    }

    /** @param threads on which the next page is read while this one is delivered */
    List<Arrival> fetch(Executor threads) {
        heedStop();
        Feed feed = feeds.getFirst();
        Feed.Load load = feed.fetch();
        feed.readAhead(load, threads);
        // An edited request may hide records by finding none.
        if (!load.arrivals().isEmpty() || feed instanceof Reading) {
            course.noteStepsUsed(desk.log());
        }
        return pages.begin(feed, load);
    }

    PageProcessor pages() {
        return pages;
    }

    void beginAttempt(Batch batch) {
        heedStop();
        batch.beginAttempt();
        batch.lookUp();
        if (!batch.timeToSettle().isZero()) {
            narrator.settling(batch.timeToSettle());
        }
    }

    void endAttempt(Batch batch) {
        batch.requireSettled();
        pages.noteWritten(batch);
        narrator.progress();
    }

    private void heedStop() {
        if (stopping.getAsBoolean()) {
            throw new Stopped();
        }
    }

    void checkpoint() {
        pages.requireFinished();
        narrator.progress();
        feeds.getFirst().checkpoint();
    }

    void finish() {
        if (desk.replaces()) {
            FullRefresh.finish(desk, sent, pages.mappers());
        }
        sent.forEachTarget().forEach(LateWrites::lookFor);
        course.noteCatchingUp(desk.log());
        course.noteBackfill(desk.log());
        finished = true;
    }

    /** False also if a route was stopped with no failure. */
    boolean isFinished() {
        return finished;
    }

    Narrator narrator() {
        return narrator;
    }

    void close() {
        feeds.forEach(Feed::release);
        desk.scenario().input().origin().release();
        desk.lookups().release();
        desk.sessions().forEach(TargetSession::close);
    }
}
