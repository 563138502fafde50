package io.bactrian.routes.alert;

import io.bactrian.ledger.AlertStore;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.OpenProblems;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.config.Project;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;

/** Decides what people are told: one message when trouble begins, and one when it ends. */
public final class Alerts {
    /** An incident that goes on growing is brought up again no oftener than this. */
    private static final Duration BETWEEN_REMINDERS = Duration.ofHours(1);

    private static final int LONGEST_REASON = 200;

    private final Project project;
    private final Ledger ledger;
    private final CamelContext camel;
    private final InstantSource clock;
    private final Consumer<Message> notices;

    public Alerts(Project project, Ledger ledger, CamelContext camel, InstantSource clock, Consumer<Message> notices) {
        this.project = project;
        this.ledger = ledger;
        this.camel = camel;
        this.clock = clock;
        this.notices = notices;
    }

    /** A backfill or a replay is somebody's own doing, and says nothing of the scenario's health. */
    public void afterRun(RunSummary run) {
        String name = run.scenario();
        if (run.kind() == RunSummary.Kind.RUN || run.kind() == RunSummary.Kind.PUSH) {
            run.error().ifPresent(error -> failing(name, error));
            if (run.status() == RunSummary.Status.DONE) {
                resolve(
                        name,
                        AlertStore.Kind.FAILING,
                        Message.of("alert.recovered-run-went-well", run.counts().delivered()));
            }
        }
        review(name);
    }

    public void failing(String name, Message error) {
        raise(
                name,
                AlertStore.Kind.FAILING,
                0,
                Message.of(
                        "alert.failing-nothing-lost-mend",
                        StringUtils.abbreviate(say(error), 2 * LONGEST_REASON),
                        command("runs", name)));
    }

    /** Looks for dead letters and withdrawals that people have not heard of. */
    public void review(String name) {
        if (project.alertConnections().isEmpty()) {
            return;
        }
        reviewOutstanding(name);
        if (ledger.deadLetters().open(Optional.of(name), 0, 1).isEmpty()) {
            resolve(name, AlertStore.Kind.DEAD_LETTERS, Message.of("alert.recovered-no-dead-letters"));
        }
        heardUpTo(name, AlertStore.Kind.DEAD_LETTERS).ifPresent(mark -> {
            List<DeadLetter> news = ledger.deadLetters().unbraked(name, mark, 3);
            if (!news.isEmpty()) {
                raise(
                        name,
                        AlertStore.Kind.DEAD_LETTERS,
                        ledger.deadLetters().newestId(),
                        Message.of(
                                "alert.new-dead-letters-all",
                                ledger.deadLetters().countOpen(name),
                                news.stream()
                                        .map(letter -> StringUtils.abbreviate(
                                                        StringUtils.defaultIfEmpty(letter.targetKey(), letter.key())
                                                                + ": "
                                                                + say(letter.reason()),
                                                        LONGEST_REASON)
                                                + "\n")
                                        .collect(Collectors.joining()),
                                command("dead replay", name)));
            }
        });
        heardUpTo(name, AlertStore.Kind.WITHDRAWN)
                .map(mark -> ledger.history().withdrawnAfter(name, mark))
                .filter(news -> news.count() > 0)
                .ifPresent(news -> raise(
                        name,
                        AlertStore.Kind.WITHDRAWN,
                        news.lastRun(),
                        Message.of("alert.now-filters-out-had", news.count(), String.join(", ", news.someKeys()))));
    }

    private void reviewOutstanding(String name) {
        OpenProblems now = ledger.outstanding(name);
        Message words = Message.of(
                "alert.needs-a-person",
                now.describe(command("run", name) + " --yes").stream()
                        .map(this::say)
                        .collect(Collectors.joining("\n")));
        Map.of(
                        AlertStore.Kind.HELD,
                        now.held() + now.orphanedCalls().size(),
                        AlertStore.Kind.DOUBLED,
                        now.doubled().count())
                .forEach((kind, count) -> {
                    if (count == 0) {
                        resolve(
                                name,
                                kind,
                                kind == AlertStore.Kind.HELD
                                        ? Message.of("alert.recovered-nothing-held")
                                        : Message.of("alert.recovered-nothing-doubled"));
                    } else if (heardUpTo(name, kind).isPresent()) {
                        raise(name, kind, count, words);
                    }
                });
    }

    /** Nothing while it is too soon to bring the matter up again. */
    private Optional<Long> heardUpTo(String name, AlertStore.Kind kind) {
        Optional<AlertStore.Incident> told = ledger.incidents().find(name, kind);
        return told.isEmpty()
                ? Optional.of(0L)
                : told.filter(last -> clock.instant().isAfter(last.toldAt().plus(BETWEEN_REMINDERS)))
                        .map(AlertStore.Incident::mark);
    }

    /** @param trouble absent if all is well */
    public void silence(String name, Optional<Message> trouble) {
        if (trouble.isEmpty()) {
            resolve(name, AlertStore.Kind.SILENT, Message.of("alert.recovered-no-longer-silent"));
        } else if (ledger.incidents().find(name, AlertStore.Kind.FAILING).isEmpty()) {
            raise(
                    name,
                    AlertStore.Kind.SILENT,
                    0,
                    Message.of("alert.gone-silent-check-source", trouble.get(), command("runs", name)));
        }
    }

    /** What to say of accepted calls whose scenario has been renamed or deleted. */
    public static Message orphanedCalls(String name, long calls) {
        return Message.of("alert.no-file-accepted-put", calls, name);
    }

    public void orphaned(String name, long calls) {
        raise(name, AlertStore.Kind.BROKEN, 1, Message.text(orphanedCalls(name, calls), "."));
    }

    /** @param name of the scenario, or the file of routes, that reads the folder */
    public void fileFailed(String name, Message words) {
        String folder = "/files/" + name;
        try {
            if (!project.alertConnections().isEmpty()
                    && heardUpTo(folder, AlertStore.Kind.FAILING).isPresent()) {
                ledger.incidents()
                        .raise(
                                folder,
                                AlertStore.Kind.FAILING,
                                clock.millis(),
                                message(name, Message.of("alert.is-failing", words)));
            }
        } catch (LedgerException e) {
            notices.accept(Message.of("alert.no-alert-can-sent", Message.from(e)));
        }
    }

    /** @param fault absent once the file loads */
    public void edit(String name, Optional<Message> fault) {
        fault.ifPresentOrElse(
                words -> raise(name, AlertStore.Kind.BROKEN, 0, Message.of("alert.broken-edit-keeps-last", words)),
                () -> resolve(name, AlertStore.Kind.BROKEN, Message.of("alert.recovered-file-loads-again")));
    }

    private void raise(String name, AlertStore.Kind kind, long mark, Message words) {
        if (!project.alertConnections().isEmpty()
                && ledger.incidents()
                        .find(name, kind)
                        .filter(told -> told.mark() >= mark)
                        .isEmpty()) {
            ledger.incidents().raise(name, kind, mark, message(name, words));
        }
    }

    /** Trouble that is back within an hour of its end stays open for that hour, or each turn would be two messages. */
    private void resolve(String name, AlertStore.Kind kind, Message words) {
        String ending = "/recovered/" + name;
        boolean flaps = kind != AlertStore.Kind.BROKEN
                && ledger.incidents()
                        .find(ending, kind)
                        .filter(last -> clock.instant().isBefore(last.toldAt().plus(BETWEEN_REMINDERS)))
                        .isPresent();
        if (!flaps && ledger.incidents().find(name, kind).isPresent()) {
            ledger.incidents().resolve(name, kind, message(name, words));
            ledger.incidents()
                    .raise(ending, kind, clock.millis(), new AlertStore.Notice(say(words), List.of(), clock.instant()));
        }
    }

    private AlertStore.Notice message(String name, Message words) {
        String sender = "Bactrian"
                + project.folder()
                        .environment()
                        .map(environment -> " (" + environment + ")")
                        .orElse("");
        return new AlertStore.Notice(
                project.secrets().mask(sender + ": " + name + " " + say(words)),
                project.alertConnections(),
                clock.instant());
    }

    /** The name under which a robot's own trouble is kept. No scenario's has a slash at its start. */
    public static String alertConnection(String connection) {
        return "/alerts/" + connection;
    }

    private AlertStore.Notice toOthers(String connection, Message words) {
        return new AlertStore.Notice(
                message(connection, words).text(),
                project.alertConnections().stream()
                        .filter(other -> !other.equals(connection))
                        .toList(),
                clock.instant());
    }

    private String command(String words, String name) {
        return project.folder().command(words, name);
    }

    /** A robot that fails, or is set up wrongly, costs a notice and nothing more. */
    public void send() {
        for (String connection : project.alertConnections()) {
            try {
                AlertSender.Result result = new AlertSender(connection, project.notifier(connection, camel), ledger)
                        .deliver(clock.instant());
                if (result instanceof AlertSender.Failed failed) {
                    notices.accept(failed.words());
                    if (failed.lasting()) {
                        ledger.incidents()
                                .raise(
                                        alertConnection(connection),
                                        AlertStore.Kind.FAILING,
                                        0,
                                        toOthers(connection, Message.of("alert.refuses-alerts-so", failed.words())));
                    }
                } else if (result instanceof AlertSender.Sent) {
                    ledger.incidents()
                            .resolve(
                                    alertConnection(connection),
                                    AlertStore.Kind.FAILING,
                                    toOthers(connection, Message.of("alert.takes-alerts-again")));
                }
            } catch (ConfigException e) {
                notices.accept(Message.of("alert.no-alert-can-sent", Message.from(e)));
            }
        }
    }

    private String say(Message words) {
        return words.in(project.language());
    }
}
