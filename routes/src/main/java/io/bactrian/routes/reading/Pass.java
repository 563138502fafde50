package io.bactrian.routes.reading;

import io.bactrian.connectors.Cursor;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.Page;
import io.bactrian.connectors.Selection;
import io.bactrian.connectors.Source;
import io.bactrian.routes.delivery.Arrival;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** One walk through a window's pages, partition by partition. */
final class Pass {
    private static final int ROWS_FOR_A_KEY = 20;
    private static final int SMALL_READ = 2000;

    /** A log of changes may rightly have many versions of a few keys. */
    private static final int PAGES_WITH_NO_NEW_KEY = 500;

    private final Source source;
    private final PageFetcher fetcher;
    private final Selection selection;
    private final Deque<Source.Partition> partitions;
    private final long knownBefore;
    private PageTally tally = new PageTally();
    private Cursor cursor = Cursor.FIRST;
    private Page.Footing footing = Page.Footing.STEADY;
    private long keySum;
    private long knownLast;
    private int pagesWithNoNewKey;
    private boolean begun;
    private boolean ended;
    private Optional<Message> shortfall = Optional.empty();

    /** @param knownBefore how many distinct records the run had read before this pass */
    Pass(Source source, PageFetcher fetcher, Selection selection, long knownBefore) {
        this.fetcher = fetcher;
        this.source = source;
        this.selection = selection;
        this.partitions = new ArrayDeque<>(source.partitions(selection));
        this.knownBefore = knownBefore;
    }

    /** It may be read on another thread. */
    Supplier<Leaf> nextPage() {
        Source.Partition partition = partitions.getFirst();
        Cursor at = cursor;
        return () -> Leaf.of(fetcher.fetch(partition, selection, at));
    }

    boolean hasBegun() {
        return begun;
    }

    Cursor cursor() {
        return cursor;
    }

    /** @return the page's records, or none if it only repeats an earlier page */
    List<Arrival> turn(Leaf leaf) {
        Page page = leaf.page();
        boolean repeated = tally.add(leaf, cursor);
        footing = footing == Page.Footing.SHIFTING ? footing : page.footing();
        ended = tally.endsWith(page);
        if (ended) {
            shortfall = tally.shortfall(page, source);
        }
        cursor = page.next().orElse(cursor);
        begun = true;
        if (ended && shortfall.isEmpty() && partitions.size() > 1) {
            nextPartition();
        }
        return repeated ? List.of() : leaf.arrivals();
    }

    private void nextPartition() {
        partitions.pop();
        tally = new PageTally();
        cursor = Cursor.FIRST;
        ended = false;
    }

    void note(List<String> sourceKeys) {
        keySum += sourceKeys.stream()
                .mapToLong(key -> HexFormat.fromHexDigitsToLong(Digests.fingerprint(key), 0, 16))
                .sum();
    }

    /** The same for two passes that met the same records as often, in any order. */
    long keySum() {
        return keySum;
    }

    boolean mayHaveShifted() {
        return footing == Page.Footing.SHIFTING;
    }

    boolean ended() {
        return ended;
    }

    /** Why the pass has, or may have, ended before the rows did. */
    Optional<Message> shortfall() {
        return shortfall;
    }

    /** Ends a loop whose pages are never quite the same, as when each has a fresh cursor or the time of the call. */
    void refuseEndlessness(long knownNow) {
        if (ended || footing == Page.Footing.SNAPSHOT) {
            return;
        }
        tally.refuseEndlessness();
        pagesWithNoNewKey = knownNow == knownLast ? pagesWithNoNewKey + 1 : 0;
        knownLast = knownNow;
        boolean mayBeALog = tally.movesOn() && (pagesWithNoNewKey < PAGES_WITH_NO_NEW_KEY || tally.isShortOfItsTotal());
        if (!mayBeALog && tally.rows() > SMALL_READ + ROWS_FOR_A_KEY * knownNow) {
            throw new FatalFailure(Message.of("read.page-after-page-source"));
        }
    }

    /** @param again whether an earlier pass went through the same window */
    boolean leavesNoDoubt(boolean again, long knownNow) {
        return shortfall.isEmpty() && (footing != Page.Footing.SHIFTING || (again && knownNow == knownBefore));
    }
}
