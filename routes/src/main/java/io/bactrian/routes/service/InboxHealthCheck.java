package io.bactrian.routes.service;

import io.bactrian.ledger.Ledger;
import io.bactrian.routes.webhook.InboxWriter;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Whether the ledger answers. Those who ask together share one query. */
final class InboxHealthCheck {
    private static final Duration PATIENCE = Duration.ofSeconds(3);

    private final Ledger ledger;
    private final InboxWriter inboxWriter;
    private final ExecutorService thread = Executors.newSingleThreadExecutor();
    private Future<?> probe = CompletableFuture.completedFuture(true);

    InboxHealthCheck(Ledger ledger, InboxWriter inboxWriter) {
        this.ledger = ledger;
        this.inboxWriter = inboxWriter;
    }

    boolean takesCalls() {
        try {
            probe().get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS);
            return inboxWriter.isAlive();
        } catch (ExecutionException | TimeoutException e) {
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** A full disk can still be read. But a write may wait behind a long commit, so it is tried only after a refusal. */
    private synchronized Future<?> probe() {
        if (probe.isDone()) {
            probe = thread.submit(inboxWriter.isRefusing() ? inboxWriter::tryWriting : (Runnable) ledger::id);
        }
        return probe;
    }

    void close() {
        thread.shutdownNow();
    }
}
