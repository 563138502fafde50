package io.bactrian.routes.alert;

import io.bactrian.ledger.AlertStore;
import io.bactrian.ledger.AlertStore.Kind;
import io.bactrian.ledger.AlertStore.Notice;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.FindingStore;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.UnresolvedTargetProblems;
import io.bactrian.routes.config.Project;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.StringUtils;

/** Decides what people are told: one message when trouble begins, and one when it ends. */
public record IncidentAlerter(
        Project project, Ledger ledger, CamelContext camel, InstantSource clock, Consumer<Message> notices) {
    /** An incident that goes on growing is brought up again no oftener than this. */
    private static final Duration BETWEEN_REMINDERS = Duration.ofHours(1);

    private static final int LONGEST_REASON = 200;

    /** A backfill or a replay is somebody's own doing, and says nothing of the scenario's health. */
    public void afterRun(RunSummary run) {
        String name = run.scenario();
        if (run.kind() == RunSummary.Kind.RUN || run.kind() == RunSummary.Kind.PUSH) {
            run.error().ifPresent(error -> failing(name, error));
            if (run.status() == RunSummary.Status.DONE) {
                long delivered = run.counts().delivered();
                resolve(name, Kind.FAILING, Message.of("alert.recovered-run-went-well", delivered));
            }
        }
        review(name);
    }

    /** @param failure absent if it went well */
    public void afterRecheck(String name, Optional<Message> failure) {
        String recheck = "/recheck/" + name;
        failure.ifPresentOrElse(
                words -> raise(
                        recheck,
                        name,
                        Kind.FAILING,
                        0,
                        Message.of("alert.recheck-failed", StringUtils.abbreviate(say(words), 2 * LONGEST_REASON))),
                () -> ledger.incidents()
                        .resolve(recheck, Kind.FAILING, message(name, Message.of("alert.recovered-recheck"))));
        long told = ledger.incidents()
                .find(name, Kind.DIFFERS)
                .map(AlertStore.Incident::mark)
                .orElse(0L);
        List<FindingStore.Stored> news = ledger.findings().open(name, told, 3);
        if (!news.isEmpty()) {
            String lines = news.stream()
                    .map(FindingStore.Stored::finding)
                    .map(finding -> line(finding.shownKey(), finding.detail()))
                    .collect(Collectors.joining());
            raise(
                    name,
                    Kind.DIFFERS,
                    ledger.findings().newestId(),
                    Message.of(
                            "alert.new-findings",
                            ledger.findings().countOpen(name),
                            lines,
                            command("findings list", name)));
        }
        review(name);
    }

    /** @param failure absent if it went well */
    public void afterBackup(Optional<Message> failure) {
        String backups = "/backups";
        failure.ifPresentOrElse(
                words -> raise(backups, "backups", Kind.FAILING, 0, words),
                () -> ledger.incidents()
                        .resolve(backups, Kind.FAILING, message("backups", Message.of("alert.recovered-backup"))));
    }

    /** Once for each day, whichever node comes first. */
    public void summary(LocalDate day, Supplier<Message> words) {
        String summary = "/summary";
        if (ledger.incidents()
                .find(summary, Kind.SUMMARY)
                .filter(told -> told.mark() >= day.toEpochDay())
                .isEmpty()) {
            raise(summary, "", Kind.SUMMARY, day.toEpochDay(), words.get());
        }
    }

    public void failing(String name, Message error) {
        String reason = StringUtils.abbreviate(say(error), 2 * LONGEST_REASON);
        raise(name, Kind.FAILING, 0, Message.of("alert.failing-nothing-lost-mend", reason, command("runs", name)));
    }

    /** Looks for dead letters and withdrawals that people have not heard of. */
    public void review(String name) {
        if (project.alertConnections().isEmpty()) {
            return;
        }
        reviewOutstanding(name);
        if (ledger.findings().open(name, 0, 1).isEmpty()) {
            resolve(name, Kind.DIFFERS, Message.of("alert.recovered-no-findings"));
        }
        if (ledger.deadLetters().open(Optional.of(name), 0, 1).isEmpty()) {
            resolve(name, Kind.DEAD_LETTERS, Message.of("alert.recovered-no-dead-letters"));
        }
        heardUpTo(name, Kind.DEAD_LETTERS).ifPresent(mark -> {
            List<DeadLetter> news = ledger.deadLetters().unbraked(name, mark, 3);
            if (!news.isEmpty()) {
                long newest = ledger.deadLetters().newestId();
                long open = ledger.deadLetters().countOpen(name);
                String lines = news.stream().map(this::line).collect(Collectors.joining());
                Message words = Message.of("alert.new-dead-letters-all", open, lines, command("dead replay", name));
                raise(name, Kind.DEAD_LETTERS, newest, words);
            }
        });
        heardUpTo(name, Kind.WITHDRAWN)
                .map(mark -> ledger.history().withdrawnAfter(name, mark))
                .filter(news -> news.count() > 0)
                .ifPresent(news -> {
                    Message words =
                            Message.of("alert.now-filters-out-had", news.count(), String.join(", ", news.someKeys()));
                    raise(name, Kind.WITHDRAWN, news.lastRun(), words);
                });
    }

    private String line(DeadLetter letter) {
        return line(letter.number(), letter.reason());
    }

    private String line(String key, Message reason) {
        return StringUtils.abbreviate(key + ": " + say(reason), LONGEST_REASON) + "\n";
    }

    private void reviewOutstanding(String name) {
        UnresolvedTargetProblems now = ledger.outstanding(name);
        List<Message> problems = now.describe(command("run", name) + " --yes");
        Message words = Message.of(
                "alert.needs-a-person", problems.stream().map(this::say).collect(Collectors.joining("\n")));
        long held = now.held() + now.orphanedCalls().size();
        reviewCount(name, Kind.HELD, held, words, Message.of("alert.recovered-nothing-held"));
        reviewCount(name, Kind.DOUBLED, now.doubled().count(), words, Message.of("alert.recovered-nothing-doubled"));
    }

    private void reviewCount(String name, Kind kind, long count, Message trouble, Message recovery) {
        if (count == 0) {
            resolve(name, kind, recovery);
        } else if (heardUpTo(name, kind).isPresent()) {
            raise(name, kind, count, trouble);
        }
    }

    /** Nothing while it is too soon to bring the matter up again. */
    private Optional<Long> heardUpTo(String name, Kind kind) {
        Optional<AlertStore.Incident> told = ledger.incidents().find(name, kind);
        return told.isEmpty()
                ? Optional.of(0L)
                : told.filter(last -> clock.instant().isAfter(last.toldAt().plus(BETWEEN_REMINDERS)))
                        .map(AlertStore.Incident::mark);
    }

    /** @param trouble absent if all is well */
    public void silence(String name, Optional<Message> trouble) {
        if (trouble.isEmpty()) {
            resolve(name, Kind.SILENT, Message.of("alert.recovered-no-longer-silent"));
        } else if (ledger.incidents().find(name, Kind.FAILING).isEmpty()) {
            Message words = Message.of("alert.gone-silent-check-source", trouble.get(), command("runs", name));
            raise(name, Kind.SILENT, 0, words);
        }
    }

    /** What to say of accepted calls whose scenario has been renamed or deleted. */
    public static Message orphanedCalls(String name, long calls) {
        return Message.of("alert.no-file-accepted-put", calls, name);
    }

    public void orphaned(String name, long calls) {
        raise(name, Kind.BROKEN, 1, Message.text(orphanedCalls(name, calls), "."));
    }

    /** @param name of the scenario, or the file of routes, that reads the folder */
    public void fileFailed(String name, Message words) {
        String folder = "/files/" + name;
        try {
            if (!project.alertConnections().isEmpty()
                    && heardUpTo(folder, Kind.FAILING).isPresent()) {
                Notice notice = message(name, Message.of("alert.is-failing", words));
                ledger.incidents().raise(folder, Kind.FAILING, clock.millis(), notice);
            }
        } catch (LedgerException e) {
            notices.accept(Message.of("alert.no-alert-can-sent", Message.from(e)));
        }
    }

    /** @param fault absent once the file loads */
    public void edit(String name, Optional<Message> fault) {
        fault.ifPresentOrElse(
                words -> raise(name, Kind.BROKEN, 0, Message.of("alert.broken-edit-keeps-last", words)),
                () -> resolve(name, Kind.BROKEN, Message.of("alert.recovered-file-loads-again")));
    }

    private void raise(String name, Kind kind, long mark, Message words) {
        raise(name, name, kind, mark, words);
    }

    /** @param incident the name that it is kept under */
    private void raise(String incident, String name, Kind kind, long mark, Message words) {
        if (project.alertConnections().isEmpty()) {
            return;
        }
        Optional<AlertStore.Incident> told = ledger.incidents().find(incident, kind);
        if (told.isEmpty() || told.get().mark() < mark) {
            ledger.incidents().raise(incident, kind, mark, message(name, words));
        }
    }

    /** Trouble that is back within an hour of its end stays open for that hour, or each turn would be two messages. */
    private void resolve(String name, Kind kind, Message words) {
        String ending = "/recovered/" + name;
        boolean flaps = kind != Kind.BROKEN
                && ledger.incidents()
                        .find(ending, kind)
                        .filter(last -> clock.instant().isBefore(last.toldAt().plus(BETWEEN_REMINDERS)))
                        .isPresent();
        if (!flaps && ledger.incidents().find(name, kind).isPresent()) {
            ledger.incidents().resolve(name, kind, message(name, words));
            ledger.incidents().raise(ending, kind, clock.millis(), new Notice(say(words), List.of(), clock.instant()));
        }
    }

    private Notice message(String name, Message words) {
        String environment = project.folder()
                .environment()
                .map(chosen -> " (" + chosen + ")")
                .orElse("");
        String text =
                project.secrets().mask("Bactrian" + environment + ": " + (name + " " + say(words)).stripLeading());
        return new Notice(text, project.alertConnections(), clock.instant());
    }

    /** The name under which a robot's own trouble is kept. No scenario's has a slash at its start. */
    public static String alertConnection(String connection) {
        return "/alerts/" + connection;
    }

    private Notice toOthers(String connection, Message words) {
        List<String> others = project.alertConnections().stream()
                .filter(other -> !other.equals(connection))
                .toList();
        return new Notice(message(connection, words).text(), others, clock.instant());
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
                        Notice notice = toOthers(connection, Message.of("alert.refuses-alerts-so", failed.words()));
                        ledger.incidents().raise(alertConnection(connection), Kind.FAILING, 0, notice);
                    }
                } else if (result instanceof AlertSender.Sent) {
                    Notice notice = toOthers(connection, Message.of("alert.takes-alerts-again"));
                    ledger.incidents().resolve(alertConnection(connection), Kind.FAILING, notice);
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
