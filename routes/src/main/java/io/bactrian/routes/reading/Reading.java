package io.bactrian.routes.reading;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.Selection;
import io.bactrian.connectors.Source;
import io.bactrian.connectors.Window;
import io.bactrian.ledger.RunLog;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.routes.delivery.Closing;
import io.bactrian.routes.delivery.Register;
import io.bactrian.routes.project.Scenario;
import io.bactrian.routes.project.WindowRule;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** Feeds a run from its source: window by window, each read again until it is certain that no row slipped past. */
public final class Reading implements Feed {
    private static final int PASSES = 3;
    private static final int LOAD = 1000;

    /** What the watermark does as windows are completed. */
    public enum Watermark {
        FOLLOWS,
        STAYS
    }

    private final Scenario scenario;
    private final Source source;
    private final PageFetcher fetcher;
    private final WindowRule rule;
    private final RunLog log;
    private final Instant scheduled;
    private final Watermark watermark;
    /** The window being read is on top; under it, the rest of each span that it was cut from. */
    private final Deque<Window> windows = new ArrayDeque<>();

    private final Unread unread = new Unread();
    private final Ahead ahead = new Ahead();
    private final Overhang overhang;
    private final long limit;

    private Pass pass;
    private int passes = 1;
    private long earlierKeySum;
    private Register.Place place = Register.Place.NEW_REPLY;
    private Optional<Instant> sourceClock = Optional.empty();

    /** @param limit the most records to read */
    public Reading(
            Scenario scenario,
            PageFetcher fetcher,
            RunLog log,
            Instant scheduled,
            Window span,
            Watermark watermark,
            long limit) {
        this.scenario = scenario;
        this.source = (Source) scenario.input().origin();
        this.fetcher = fetcher;
        this.rule = scenario.input().window();
        this.log = log;
        this.scheduled = scheduled;
        this.watermark = watermark;
        this.limit = limit;
        this.overhang = new Overhang(scenario, new SourceKeys(scenario, source, fetcher, scheduled), span);
        source.resume(log.sourceMemo());
        windows.push(span);
        narrowTo(rule.firstSlice(span));
        this.pass = new Pass(source, fetcher, new Selection(windows.getFirst(), scheduled, limit), 0);
    }

    @Override
    public boolean hasMore() {
        return !windows.isEmpty() && allowance() > 0;
    }

    private long allowance() {
        return limit - log.counts().read();
    }

    @Override
    public Load fetch() {
        boolean first = unread.isEmpty() && !pass.hasBegun();
        place = Register.Place.SAME_REPLY;
        if (unread.isEmpty()) {
            overhang.measure(windows.getFirst());
            Leaf leaf = ahead.take().orElseGet(pass.nextPage());
            Page page = leaf.page();
            refuseWithheld(page);
            place = switch (page.footing()) {
                case SNAPSHOT -> Register.Place.SAME_REPLY;
                case SHIFTING -> Register.Place.SHIFTING_REPLY;
                case STEADY -> Register.Place.NEW_REPLY;
            };
            // The earliest reading of the clock: a row stamped after it may have missed a page already read.
            sourceClock = sourceClock.or(page::sourceTime);
            unread.begin(pass.turn(leaf));
        }
        List<Arrival> arrivals = unread.take(Math.min(LOAD, allowance()), overhang::has);
        return new Load(arrivals, first, (pass.ended() && unread.isEmpty()) || arrivals.size() == allowance());
    }

    @Override
    public Register.Place place() {
        return place;
    }

    @Override
    public void readAhead(Load current, Executor threads) {
        boolean roomForTwo = current.arrivals().stream()
                        .mapToLong(arrival -> arrival.json().length())
                        .sum()
                < Unread.MOST_CHARACTERS;
        if (unread.isEmpty() && !current.last() && roomForTwo) {
            ahead.begin(pass.nextPage(), threads);
        }
    }

    @Override
    public void release() {
        ahead.await();
    }

    /** Such a field would pass for an empty one, and blank out good data in the target. */
    private void refuseWithheld(Page page) {
        if (page.withheld().isEmpty()) {
            return;
        }
        List<String> needed = scenario.outputs().stream()
                .flatMap(output -> output.allSteps().fieldsRead())
                .filter(page.withheld()::contains)
                .distinct()
                .toList();
        if (!needed.isEmpty()) {
            throw new FatalFailure(Message.of("read.source-withholds-lack-permission", String.join(", ", needed)));
        }
    }

    @Override
    public void admitted(List<String> sourceKeys) {
        if (pass.mayHaveShifted() || pass.cursor().pagesRead() <= 1) {
            pass.note(sourceKeys);
        }
    }

    /**
     * A row is skipped only when one before it leaves, and the next pass then lacks that one. So two passes must have the same
     * records, or a row could have slipped past both. Where nothing can be halved, a last pass with nothing new has to do.
     */
    private boolean isSettled() {
        return pass.leavesNoDoubt(passes > 1, log.counts().read())
                && (!pass.mayHaveShifted() || pass.keySum() == earlierKeySum || (passes == PASSES && half().isEmpty()));
    }

    private Optional<Window> half() {
        return rule.firstHalf(windows.getFirst())
                .filter(any -> source.incremental() && source.uses(Vocabulary.WINDOW_END));
    }

    @Override
    public Closing closing() {
        if (!unread.isEmpty() || !pass.ended() || !isSettled()) {
            return Closing.Plain.NOTHING;
        }
        return source.incremental()
                ? new Closing.OfWindow(
                        windows.getFirst(), new SourceKeys(scenario, source, fetcher, scheduled)::missing)
                : Closing.Plain.EVERYTHING;
    }

    @Override
    public void checkpoint() {
        if (!unread.isEmpty() || allowance() == 0) {
            return;
        }
        long known = log.counts().read();
        pass.refuseEndlessness(known);
        if (!pass.ended()) {
            return;
        }
        Optional<Window> half = half();
        if (isSettled()) {
            complete();
        } else if (half.isPresent() && (passes == PASSES || pass.shortfall().isPresent())) {
            narrowTo(half.get());
            passes = 1;
        } else if (passes == PASSES) {
            throw new FatalFailure(pass.shortfall().orElse(Message.of("read.source-gave-new-rows", PASSES)));
        } else {
            passes++;
        }
        earlierKeySum = pass.keySum();
        if (!windows.isEmpty()) {
            pass = new Pass(source, fetcher, new Selection(windows.getFirst(), scheduled, limit), known);
        }
    }

    private void complete() {
        Instant end = windows.pop().end();
        source.memo()
                .filter(memo -> !log.sourceMemo().equals(Optional.of(memo)))
                .ifPresent(log::rememberSource);
        if (watermark == Watermark.FOLLOWS) {
            log.advanceWatermark(sourceClock.filter(end::isAfter).orElse(end));
        }
        passes = 1;
        if (!windows.isEmpty()) {
            narrowTo(rule.firstSlice(windows.getFirst()));
        }
    }

    private void narrowTo(Window front) {
        rule.rest(windows.pop(), front).ifPresent(windows::push);
        windows.push(front);
    }
}
