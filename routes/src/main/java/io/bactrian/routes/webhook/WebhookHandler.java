package io.bactrian.routes.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.InboundMessage;
import io.bactrian.connectors.WebhookCallQueue;
import io.bactrian.connectors.WebhookSource;
import io.bactrian.connectors.WebhookSource.Call;
import io.bactrian.connectors.WebhookSource.Receipt;
import io.bactrian.connectors.WebhookSource.Refusal;
import io.bactrian.connectors.WebhookSource.Reply;
import io.bactrian.ledger.Inbox;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.schedule.ScenarioWorker;
import io.bactrian.routes.schedule.TriggerRoutes;
import io.bactrian.routes.service.ServiceContext;
import io.bactrian.transforms.data.Json;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.apache.camel.Exchange;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers webhook calls. A call gets 200 only once it is durable: in the inbox, or in the project's queue. */
public final class WebhookHandler {
    private static final Logger LOG = LoggerFactory.getLogger(WebhookHandler.class);
    private static final Duration POLL = Duration.ofMillis(20);

    private static final int LARGE = 64 << 10;

    private record Accepted(String scenario, String id, int records) {
        Receipt receipt(int status, String message) {
            return new Receipt(status, message, id, records);
        }

        Receipt queued() {
            return receipt(200, "queued");
        }
    }

    private final Semaphore room = new Semaphore(2 * WebhookSource.MOST_BYTES);
    private final ServiceContext service;
    private final InboxWriter inboxWriter;
    private final Collection<ScenarioWorker> workers;
    private final ScheduledExecutorService timer;
    private final Optional<WebhookCallQueue> queue;
    private final PollBuffer poll = new PollBuffer(this::storeAnswered);
    private final String ledgerId;
    private volatile boolean open;

    public WebhookHandler(
            ServiceContext service,
            InboxWriter inboxWriter,
            Collection<ScenarioWorker> workers,
            ScheduledExecutorService timer) {
        this.service = service;
        this.inboxWriter = inboxWriter;
        this.workers = workers;
        this.timer = timer;
        this.queue = service.project().queue(service.camel());
        this.ledgerId = service.ledger().id();
    }

    public void start() {
        try {
            if (queue.isPresent()) {
                TriggerRoutes.start(service.camel(), () -> queue.get().consumer(ledgerId), this::takeFromQueue);
            }
        } catch (Exception e) {
            throw new FatalFailure("service.queue-cannot-started", Message.from(e));
        }
        open = true;
    }

    private void takeFromQueue(Exchange exchange) {
        List<Inbox.NewEntry> posts = List.of();
        try {
            posts = List.of(Json.MAPPER.readValue(
                    requireNonNull(exchange.getMessage().getBody(byte[].class)), Inbox.NewEntry.class));
        } catch (IOException e) {
            LOG.error("the queue holds a message that Bactrian did not put there, which is passed over");
        }
        boolean last = queue.orElseThrow().endsPoll(exchange);
        poll.add(posts, last);
        if (last) {
            queue.orElseThrow().acknowledge(exchange);
        }
    }

    /** Two calls with one id may have been in the queue at once. Both were answered with 200, so both are kept. */
    private void storeAnswered(List<Inbox.NewEntry> posts) {
        inboxWriter
                .post(posts.stream().map(Inbox.NewEntry::asAnswered).toList())
                .join();
    }

    public void close() {
        open = false;
    }

    public CompletableFuture<Reply> receive(Call call) {
        for (ScenarioWorker worker : workers) {
            Scenario scenario = worker.scenario();
            if (scenario.input().origin() instanceof WebhookSource hook
                    && hook.path().equals(call.path())) {
                return serve(scenario, hook, call, hook::receive);
            }
        }
        Receipt refusal = open
                ? Receipt.refusal(404, "no hook has this path")
                : Receipt.refusal(503, "starting or stopping; try again");
        return CompletableFuture.completedFuture(refusal.plainly());
    }

    public CompletableFuture<Reply> test(Scenario scenario, String body) {
        WebhookSource hook = (WebhookSource) scenario.input().origin();
        Call call = new Call("POST", hook.path(), Map.of(), Map.of(), body.getBytes(UTF_8));
        return serve(scenario, hook, call, hook::open);
    }

    private CompletableFuture<Reply> serve(
            Scenario scenario, WebhookSource hook, Call call, Function<Call, InboundMessage> reader) {
        WebhookReplier replier = new WebhookReplier(scenario, hook, call, inboxWriter, service.listener());
        return CompletableFuture.completedFuture(call)
                .thenCompose(any -> accept(replier, reader))
                .exceptionally(failure -> replier.reply(refusal(failure)));
    }

    /** Large calls take turns, since each is in memory several times over until it is stored. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private CompletableFuture<Reply> accept(WebhookReplier replier, Function<Call, InboundMessage> reader) {
        Scenario scenario = replier.scenario();
        Call call = replier.call();
        int size = call.body().length < LARGE ? 0 : Math.min(call.body().length, WebhookSource.MOST_BYTES);
        room.acquireUninterruptibly(size);
        CompletableFuture<Inbox.Admission> stored = CompletableFuture.completedFuture(Inbox.Admission.QUEUED);
        try {
            InboundMessage pushed = reader.apply(call);
            if (!open || !scenario.timing().enabled()) {
                throw new Refusal(503, open ? "this hook is switched off" : "starting or stopping; try again");
            }
            String id = InboxWriter.id(pushed);
            if (pushed.count() == 0) {
                return CompletableFuture.completedFuture(replier.reply(new Receipt(200, "nothing to store", id, 0)));
            }
            WebhookSource hook = replier.hook();
            Accepted accepted = new Accepted(scenario.name(), id, pushed.count());
            Inbox.NewEntry post =
                    new Inbox.NewEntry(scenario.name(), id, pushed.parts().get(0), hook.backlog());
            Instant deadline = Instant.now().plus(hook.writeTimeout().orElse(Duration.ZERO));
            Optional<WebhookReplier.Prepared> prepared =
                    queue.isEmpty() && hook.writeTimeout().isEmpty()
                            ? replier.prepare(accepted.queued(), post.records())
                            : Optional.empty();
            stored = store(
                    prepared.map(ready -> post.loggedWith(ready.envelope())).orElse(post));
            return stored.thenCompose(admission -> admission == Inbox.Admission.QUEUED && prepared.isPresent()
                    ? CompletableFuture.completedFuture(replier.reply(prepared.get()))
                    : receipt(hook, accepted, admission, deadline).thenApply(replier::reply));
        } finally {
            stored.whenComplete((admission, failure) -> room.release(size));
        }
    }

    private CompletableFuture<Receipt> receipt(
            WebhookSource hook, Accepted call, Inbox.Admission admission, Instant deadline) {
        if (admission == Inbox.Admission.FULL) {
            throw new Refusal(503, "the backlog is at its limit of " + hook.backlog() + " calls; try again later");
        }
        if (admission == Inbox.Admission.CONFLICT) {
            throw new Refusal(
                    422,
                    "an earlier call had this id and other records; nothing was stored. Give each call its own id");
        }
        CompletableFuture<Receipt> receipt = new CompletableFuture<>();
        if (hook.writeTimeout().isPresent()) {
            awaitWrite(call, deadline, receipt);
        } else {
            receipt.complete(
                    admission == Inbox.Admission.REPEAT ? call.receipt(200, "received before") : call.queued());
        }
        return receipt;
    }

    private CompletableFuture<Inbox.Admission> store(Inbox.NewEntry post) {
        if (queue.isEmpty()) {
            return inboxWriter.post(List.of(post)).thenApply(admissions -> admissions.get(0));
        }
        Inbox.Admission admission = service.ledger().inbox().judge(post);
        if (admission != Inbox.Admission.QUEUED) {
            return CompletableFuture.completedFuture(admission);
        }
        return queue.get().send(ledgerId, post.scenario(), Json.write(post)).thenApply(sent -> Inbox.Admission.QUEUED);
    }

    /** Through the ledger, since the one who writes it may be a command in another process. */
    @SuppressWarnings("FutureReturnValueIgnored")
    private void awaitWrite(Accepted call, Instant deadline, CompletableFuture<Receipt> receipt) {
        timer.schedule(() -> checkWrite(call, deadline, receipt), POLL.toMillis(), TimeUnit.MILLISECONDS);
    }

    private void checkWrite(Accepted call, Instant deadline, CompletableFuture<Receipt> receipt) {
        try {
            Optional<Message> refusal = service.ledger().inbox().refusal(call.scenario(), call.id());
            if (refusal.isPresent()) {
                String words = StringUtils.defaultIfEmpty(refusal.get().toString(), "written");
                receipt.complete(call.receipt(refusal.get().isEmpty() ? 200 : 422, words));
            } else if (Instant.now().isAfter(deadline)) {
                receipt.complete(call.receipt(504, "not written in time; it is queued, and will be"));
            } else {
                awaitWrite(call, deadline, receipt);
            }
        } catch (RuntimeException e) {
            receipt.completeExceptionally(e);
        }
    }

    /** The caller learns nothing of what stands behind the hook. */
    private static Receipt refusal(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        if (cause instanceof Refusal refusal) {
            return refusal.receipt();
        }
        LOG.warn("a call could not be stored: {}", cause.toString());
        return Receipt.refusal(503, "the call could not be stored; try again");
    }
}
