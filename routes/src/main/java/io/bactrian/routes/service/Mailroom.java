package io.bactrian.routes.service;

import io.bactrian.connectors.Pushed;
import io.bactrian.ledger.HookCalls;
import io.bactrian.ledger.Inbox;
import io.bactrian.ledger.LedgerException;
import io.bactrian.transforms.data.Digests;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.data.Row;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Writes to the inbox and the call log from one thread, so that callers who come together share a commit. */
final class Mailroom {
    private static final Logger LOG = LoggerFactory.getLogger(Mailroom.class);
    private static final int MOST_IN_A_COMMIT = 1000;
    private static final int MOST_UNLOGGED = 10_000;

    private static final SecureRandom RANDOM = new SecureRandom();

    private record Waiting(Inbox.Post post, CompletableFuture<Inbox.Admission> admission) {}

    private final Premises premises;
    private final BlockingQueue<Waiting> posts = new LinkedBlockingQueue<>();
    private final BlockingQueue<HookCalls.Logged> unlogged = new LinkedBlockingQueue<>(MOST_UNLOGGED);
    private final Thread thread = new Thread(this::work, "inbox");
    private Instant lastLogged = Instant.EPOCH;
    private Instant lastComplaint = Instant.EPOCH;
    private volatile boolean closed;

    Mailroom(Premises premises) {
        this.premises = premises;
    }

    static Inbox.Post post(String scenario, Pushed pushed, long mostWaiting) {
        // A sender's id is short as a rule, and a key of the ledger must be.
        String id = pushed.deliveryId()
                .map(given -> given.length() > 200 ? Digests.fingerprint(given) : given)
                .orElseGet(Mailroom::newId);
        return new Inbox.Post(
                scenario,
                id,
                Json.keep(pushed.records().stream().map(Row::fields).toList()),
                mostWaiting);
    }

    /** It begins with the time, so that the ids of one commit lie together in the ledger. */
    private static String newId() {
        return new UUID(System.currentTimeMillis() << 16 | RANDOM.nextInt(1 << 16), RANDOM.nextLong()).toString();
    }

    void start() {
        thread.setDaemon(true);
        thread.start();
    }

    /** Completes once the post is durable, or fails. */
    CompletableFuture<Inbox.Admission> post(Inbox.Post post) {
        Waiting waiting = new Waiting(post, new CompletableFuture<>());
        posts.add(waiting);
        return waiting.admission();
    }

    /** Dropped if the ledger cannot keep up. */
    void log(HookCalls.Logged call) {
        unlogged.offer(call);
    }

    private void work() {
        try {
            while (!closed || !posts.isEmpty()) {
                Waiting first = posts.poll(100, TimeUnit.MILLISECONDS);
                if (first != null) {
                    List<Waiting> together = new ArrayList<>(List.of(first));
                    posts.drainTo(together, MOST_IN_A_COMMIT);
                    store(together);
                }
                if (Instant.now().isAfter(lastLogged.plusMillis(100))) {
                    writeLog();
                }
            }
            writeLog();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void store(List<Waiting> together) {
        try {
            List<Inbox.Admission> admissions = premises.ledger()
                    .inbox()
                    .add(together.stream().map(Waiting::post).toList(), Instant.now());
            together.stream()
                    .map(waiting -> waiting.post().scenario())
                    .distinct()
                    .forEach(name -> premises.workers().apply(name).ifPresent(Worker::nudge));
            IntStream.range(0, together.size())
                    .forEach(index -> together.get(index).admission().complete(admissions.get(index)));
        } catch (RuntimeException e) {
            if (Instant.now().isAfter(lastComplaint.plusSeconds(30))) {
                lastComplaint = Instant.now();
                premises.listener().notice("calls are being refused: " + e.getMessage());
            }
            together.forEach(waiting -> waiting.admission().completeExceptionally(e));
        }
    }

    private void writeLog() {
        lastLogged = Instant.now();
        List<HookCalls.Logged> calls = new ArrayList<>();
        try {
            if (unlogged.drainTo(calls) > 0) {
                premises.ledger().hookCalls().add(calls);
            }
        } catch (LedgerException e) {
            LOG.warn("calls could not be logged: {}", e.getMessage());
        }
    }

    void close() throws InterruptedException {
        closed = true;
        thread.join(Duration.ofSeconds(5).toMillis());
    }
}
