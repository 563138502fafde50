package io.bactrian.routes;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** For work that is done on another thread only to save time. */
public final class Futures {
    private Futures() {}

    /** Fails as the work did, as if it had been done here. */
    public static <T> T join(CompletableFuture<T> work) {
        try {
            return work.join();
        } catch (CompletionException e) {
            throw ExceptionUtils.asRuntimeException(e.getCause());
        }
    }

    /** However it ends. */
    public static void awaitEnd(CompletableFuture<?> work) {
        work.handle((result, failure) -> true).join();
    }
}
