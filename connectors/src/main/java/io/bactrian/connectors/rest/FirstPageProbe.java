package io.bactrian.connectors.rest;

import io.bactrian.connectors.Page;
import io.bactrian.connectors.PageCursor;
import io.bactrian.connectors.ReadRequest;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.connectors.rest.ReplyRecordsReader.Found;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/** Finds out whether numbered pages count from 0 or from 1, where {@code paging.first} is not given. */
final class FirstPageProbe {
    private static final PageCursor ZERO = PagingProgress.start(true);
    private static final PageCursor ONE = PagingProgress.start(false);

    private record Held(ReadRequest selection, Found pageOne) {}

    /** Of the request, so that what was learnt of another is not used. */
    private final String digest;

    private Optional<PageCursor> known = Optional.empty();

    /** Kept when page 0 fails, so that the next attempt makes one call. An API may refuse the second of two. */
    private Optional<Held> held = Optional.empty();

    FirstPageProbe(String request) {
        this.digest = Digests.fingerprint(request);
    }

    synchronized void resume(Optional<String> savedState) {
        known = Stream.of(ZERO, ONE)
                .filter(start -> savedState.equals(Optional.of(savedStateOf(start))))
                .findFirst();
    }

    synchronized Optional<String> savedState() {
        return known.map(this::savedStateOf);
    }

    private String savedStateOf(PageCursor start) {
        return digest + " counts from " + (start.equals(ZERO) ? 0 : 1);
    }

    synchronized Page read(PageRequester calls) {
        if (known.isPresent()) {
            return calls.paging().page(calls.read(known.get()), known.get());
        }
        Found one = held.filter(earlier -> earlier.selection().equals(calls.selection()))
                .map(Held::pageOne)
                .orElseGet(() -> calls.read(ONE));
        held = Optional.of(new Held(calls.selection(), one));
        Message why = Message.of("rest.page-if-pages-count");
        Optional<Found> zero = PageRequester.explained(why, () -> calls.readUnlessRefused(ZERO, ONE))
                .filter(found -> !found.rows().isEmpty());
        held = Optional.empty();
        if (zero.isEmpty()) {
            // With no rows at all, nothing is learnt.
            known = Optional.of(ONE).filter(any -> !one.rows().isEmpty());
        } else if (zero.get().rows().equals(one.rows())) {
            // An API that counts from 0, and has one page, may send that for any number.
            known = Optional.of(ONE).filter(any -> holds(() -> differs(calls, ONE.after(0, Optional.empty()), one)));
            return calls.paging().page(calls.paging().hasTotalIn(one) ? one : zero.get(), ONE);
        } else {
            // The two may differ only because a row changed between the calls. To start at 0 loses nothing either way.
            known = Optional.of(ZERO).filter(any -> holds(() -> !differs(calls, ONE, one)));
            return calls.paging().page(zero.get(), ZERO);
        }
        return calls.paging().page(one, ONE);
    }

    private static boolean differs(PageRequester calls, PageCursor page, Found from) {
        Optional<Found> found = calls.readUnlessAbsent(page);
        return found.isEmpty() || !found.get().rows().equals(from.rows());
    }

    /** If a check fails, the question is left to the next read. */
    private static boolean holds(BooleanSupplier check) {
        try {
            return check.getAsBoolean();
        } catch (TransientFailure undecided) {
            return false;
        }
    }
}
