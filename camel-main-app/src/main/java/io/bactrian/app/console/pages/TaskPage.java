package io.bactrian.app.console.pages;

import static j2html.TagCreator.a;
import static j2html.TagCreator.div;
import static j2html.TagCreator.each;
import static j2html.TagCreator.h1;
import static j2html.TagCreator.p;
import static j2html.TagCreator.section;
import static j2html.TagCreator.small;
import static j2html.TagCreator.span;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.FailureTranslator;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.UserStore.Role;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One task, while it is under way and with its result. */
public record TaskPage(ConsoleRequest request) {
    private static final int LISTED = 10;

    static DomContent fileLink(ConsoleTask task, String file, String words) {
        return HtmlWidgets.link(words, "/task/file", "id", task.id(), "file", file);
    }

    /** With only what every file system takes. */
    static String fileName(String words) {
        return StringUtils.left(words.replace(":", "").replaceAll("[^\\p{L}\\d=-]+", "_"), 70);
    }

    /** The last few, and all that are under way. Nothing if there are none. */
    static DomContent list(ConsoleRequest request, String heading, Predicate<ConsoleTask> wanted) {
        List<ConsoleTask> all = request.console().tasks().where(wanted.and(task -> mayOpen(request, task)));
        List<ConsoleTask> tasks = all.stream()
                .filter(task -> all.indexOf(task) < LISTED || !task.result().isDone())
                .toList();
        return tasks.isEmpty()
                ? each()
                : div(HtmlWidgets.card(
                                request.t(heading),
                                DataTable.of(request, tasks)
                                        .keyedBy(ConsoleTask::id)
                                        .text("label.time", task -> request.when(task.started()))
                                        .text("console.who", ConsoleTask::user)
                                        .text("label.scenario-heading", ConsoleTask::scenario)
                                        .brief(
                                                "label.status-heading",
                                                task -> HtmlWidgets.badge(request, task.status()))
                                        .wide(
                                                "console.what",
                                                task -> each(
                                                        a(request.say(task.title()))
                                                                .withHref(task.url()),
                                                        HtmlWidgets.ifPresent(
                                                                failure(task),
                                                                words -> small(StringUtils.abbreviate(
                                                                                request.say(words), 300))
                                                                        .withClass("error"))))
                                        .actions(task -> stopButton(request, task))
                                        .render()))
                        .withId("tasks");
    }

    private static boolean mayOpen(ConsoleRequest request, ConsoleTask task) {
        return request.session().role().includes(Role.OPERATOR)
                || (task.kind() != ConsoleTask.Kind.TEST && task.kind() != ConsoleTask.Kind.PLAN);
    }

    private static boolean mayStop(ConsoleRequest request, ConsoleTask task) {
        return task.user().equals(request.session().user())
                || request.session().role().includes(Role.OPERATOR);
    }

    private static DomContent stopButton(ConsoleRequest request, ConsoleTask task) {
        return task.result().isDone() || !mayStop(request, task)
                ? each()
                : Form.post(request, "/task/stop", "id", task.id())
                        .button("console.stop")
                        .render();
    }

    private static Optional<Message> failure(ConsoleTask task) {
        return task.result()
                .handle((result, failure) -> Optional.ofNullable(failure).map(FailureTranslator::words))
                .getNow(Optional.empty());
    }

    private ConsoleTask task(Predicate<ConsoleTask> allowed) {
        return Optional.of(request.console().tasks().require(request.value("id")))
                .filter(allowed)
                .orElseThrow(() -> new ConfigException(
                        "console.needs-role",
                        Message.state(Role.OPERATOR),
                        Message.state(request.session().role())));
    }

    public ConsoleResponse show() {
        ConsoleTask task = task(found -> mayOpen(request, found));
        String title = request.say(task.title());
        RunSummary.Status status = task.status();
        DomContent content = switch (status) {
            case RUNNING -> HtmlWidgets.quiet(progress(task));
            case DONE -> task.result().join().render(request);
            case FAILED, INTERRUPTED ->
                HtmlWidgets.remark(
                        status == RunSummary.Status.FAILED ? Tone.BAD : Tone.WARN,
                        request.say(failure(task).orElseThrow()));
        };
        DomContent card = section(
                        HtmlWidgets.block(
                                "row title",
                                h1(title),
                                HtmlWidgets.badge(request, status),
                                request.project().scenarioNames().contains(task.scenario())
                                        ? HtmlWidgets.scenarioLink(task.scenario())
                                        : span(task.scenario()),
                                span(task.user() + " · " + request.when(task.started()))
                                        .withClass("quiet grow"),
                                stopButton(request, task)),
                        content,
                        p(a(request.t("console.back")).withHref(task.formPage())))
                .withClass("card");
        return new ConsoleResponse.Screen(
                title,
                status == RunSummary.Status.RUNNING
                        ? HtmlWidgets.live(1, card)
                        : div(card).withId("live"));
    }

    private String progress(ConsoleTask task) {
        long read = task.kind() != ConsoleTask.Kind.RUN
                ? task.read()
                : request.ledger().history().runs(Optional.of(task.scenario()), 1).stream()
                        .filter(run -> run.status() == RunSummary.Status.RUNNING)
                        .mapToLong(run -> run.counts().read())
                        .sum();
        return read == 0
                ? request.t("label.under-way-waits-turn")
                : request.t("console.read-so-far", HtmlWidgets.count(read));
    }

    public ConsoleResponse stop() {
        ConsoleTask task = task(found -> mayStop(request, found));
        if (!task.result().isDone()) {
            request.log(task.scenario(), Message.of("console.stop-of", task.title()));
            task.stop();
        }
        return new ConsoleResponse.Redirect(request.formPage().orElse(task.url()));
    }

    public ConsoleResponse download() throws IOException {
        ConsoleTask task = task(found -> mayOpen(request, found));
        try (Stream<Path> files = task.status() == RunSummary.Status.DONE && Files.isDirectory(task.folder())
                ? Files.list(task.folder())
                : Stream.empty()) {
            return files.filter(file -> String.valueOf(file.getFileName()).equals(request.value("file")))
                    .findFirst()
                    .map(ConsoleResponse.Download::new)
                    .orElseThrow(() -> new ConfigException("console.result-is-gone"));
        }
    }
}
