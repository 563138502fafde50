package io.bactrian.app.console.web;

import io.bactrian.ledger.RunCounts;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunListener;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import io.bactrian.transforms.settings.ConfigException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Does the console's tasks, a few at a time, and keeps the last ones until the service stops. */
public final class ConsoleTasks {
    private static final Logger LOG = LoggerFactory.getLogger(ConsoleTasks.class);
    private static final int KEPT = 200;
    private static final int MOST_WAITING = 20;

    public interface Work {
        /** @param launcher the task's own, which it can stop */
        ConsoleTask.Result run(ConsoleTask task, RunLauncher launcher) throws IOException;
    }

    private final Deque<ConsoleTask> tasks = new ArrayDeque<>();
    private final Executor threads = Executors.newFixedThreadPool(
            3,
            new BasicThreadFactory.Builder()
                    .namingPattern("console-task")
                    .daemon(true)
                    .build());
    private final Path folders;
    private final Consumer<Message> notices;

    public ConsoleTasks(Path stateFolder, Consumer<Message> notices) {
        this.folders = stateFolder.resolve("downloads");
        this.notices = notices;
        FileUtils.deleteQuietly(folders.toFile());
    }

    /** Records who asked for it. The caller completes its result. */
    public synchronized ConsoleTask add(ConsoleRequest request, ConsoleTask.Kind kind, String scenario, Message title) {
        if (tasks.stream()
                        .filter(task -> task.user().equals(request.session().user())
                                && !task.result().isDone())
                        .count()
                >= MOST_WAITING) {
            throw new ConfigException("console.too-many-tasks", MOST_WAITING);
        }
        request.log(scenario, title);
        ConsoleTask task = new ConsoleTask(kind, scenario, title, request, folders);
        tasks.addFirst(task);
        tasks.stream().filter(old -> old.result().isDone()).skip(KEPT).toList().forEach(old -> {
            tasks.remove(old);
            FileUtils.deleteQuietly(old.folder().toFile());
        });
        return task;
    }

    /** @return the way to its page */
    public ConsoleResponse start(
            ConsoleRequest request, ConsoleTask.Kind kind, String scenario, Message title, Work work) {
        ConsoleTask task = add(request, kind, scenario, title);
        ConsoleContext console = request.console();
        task.onStop(() -> task.result().cancel(false));
        threads.execute(() -> run(console, task, work));
        return new ConsoleResponse.Redirect(task.url());
    }

    private void run(ConsoleContext console, ConsoleTask task, Work work) {
        RunLauncher launcher =
                new RunLauncher(console.camel(), console.ledger(), InstantSource.system(), new RunListener() {
                    @Override
                    public void progress(RunCounts counts) {
                        task.read(counts.read());
                    }

                    @Override
                    public void notice(Message words) {
                        notices.accept(words);
                    }
                });
        try {
            task.onStop(launcher::stop);
            task.requireNotStopped();
            Files.createDirectories(task.folder());
            task.result().complete(work.run(task, launcher));
        } catch (IOException | RuntimeException | VirtualMachineError e) {
            if (!(e instanceof MessageException || e instanceof CancellationException)) {
                LOG.error("a task of the console failed", e);
            }
            task.result().completeExceptionally(e);
        } finally {
            launcher.close();
        }
    }

    /** The newest first. */
    public synchronized List<ConsoleTask> where(Predicate<ConsoleTask> wanted) {
        return tasks.stream().filter(wanted).toList();
    }

    public ConsoleTask require(String id) {
        return where(task -> task.id().equals(id)).stream()
                .findFirst()
                .orElseThrow(() -> new ConfigException("console.result-is-gone"));
    }
}
