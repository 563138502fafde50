package io.bactrian.routes.read;

import io.bactrian.routes.Futures;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The page that is being read before it is wanted. */
final class PagePrefetcher {
    private @Nullable CompletableFuture<FetchedPage> coming;

    void begin(Supplier<FetchedPage> read, Executor threads) {
        coming = CompletableFuture.supplyAsync(read, threads);
    }

    /** Nothing if no read was begun. One that failed fails here, once, as if it had been made now. */
    Optional<FetchedPage> take() {
        Optional<CompletableFuture<FetchedPage>> taken = Optional.ofNullable(coming);
        coming = null;
        return taken.map(Futures::join);
    }

    /** So that no read outlives its run. */
    void await() {
        if (coming != null) {
            Futures.awaitEnd(coming);
        }
    }
}
