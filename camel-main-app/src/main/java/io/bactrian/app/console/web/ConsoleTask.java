package io.bactrian.app.console.web;

import io.bactrian.ledger.RunSummary;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.nio.file.Path;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;

/** Something that a person has asked for and that may outlast the request, such as a comparison or a run. */
public final class ConsoleTask {
    public enum Kind {
        RUN,
        COMPARISON,
        PLAN,
        TEST,
        EXPORT
    }

    /** Its result, in the words of whoever opens it. */
    public interface Result {
        DomContent render(ConsoleRequest request);
    }

    private final String id = Passwords.randomToken();
    private final Instant started = Instant.now();
    private final CompletableFuture<Result> result = new CompletableFuture<>();
    private final Kind kind;
    private final String scenario;
    private final Message title;
    private final String user;
    private final Path folder;
    private final String formPage;
    private volatile long read;
    private volatile boolean stopped;
    private volatile Runnable stopper = () -> {};

    /** @param scenario empty if it is about none */
    ConsoleTask(Kind kind, String scenario, Message title, ConsoleRequest request, Path folders) {
        this.kind = kind;
        this.scenario = scenario;
        this.title = title;
        this.user = request.session().user();
        this.formPage = request.formPage().orElse("/");
        this.folder = folders.resolve(id);
    }

    public String id() {
        return id;
    }

    public Kind kind() {
        return kind;
    }

    public String scenario() {
        return scenario;
    }

    public Message title() {
        return title;
    }

    public String user() {
        return user;
    }

    public Instant started() {
        return started;
    }

    public CompletableFuture<Result> result() {
        return result;
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    public void endWith(CompletableFuture<Result> work) {
        work.handle((done, failure) -> failure == null ? result.complete(done) : result.completeExceptionally(failure));
    }

    /** Where it was asked for. */
    public String formPage() {
        return formPage;
    }

    /** For its files. */
    public Path folder() {
        return folder;
    }

    public String url() {
        return ConsoleRequest.url("/task", "id", id);
    }

    /** How many records it has read so far. */
    public long read() {
        return read;
    }

    public void read(long records) {
        read = records;
    }

    public void onStop(Runnable action) {
        stopper = action;
        if (stopped) {
            action.run();
        }
    }

    public void stop() {
        stopped = true;
        stopper.run();
    }

    public void requireNotStopped() {
        if (stopped) {
            throw new CancellationException();
        }
    }

    /** A stop that came too late changes nothing. */
    public RunSummary.Status status() {
        if (!result.isDone()) {
            return RunSummary.Status.RUNNING;
        }
        if (!result.isCompletedExceptionally()) {
            return RunSummary.Status.DONE;
        }
        return stopped ? RunSummary.Status.INTERRUPTED : RunSummary.Status.FAILED;
    }
}
