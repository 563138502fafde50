package io.bactrian.app.console;

import static java.util.Objects.requireNonNull;

import io.bactrian.app.shell.Words;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.Writer;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.delivery.Licence;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the buttons do. A run goes on by itself if it outlasts the request. */
record Actions(Visit visit) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int PAGE = 1000;

    Answer run() {
        return submit(RunRequest.Pull.ORDINARY, back());
    }

    Answer backfill() {
        if (visit.time("from").isEmpty()) {
            throw new ConfigException(Message.of("label.backfill-needs-time-start"));
        }
        return submit(
                new RunRequest.Pull(
                        visit.time("from"),
                        visit.time("to"),
                        Optional.empty(),
                        visit.value("resend").isEmpty() ? Set.of() : Set.of(Licence.RESEND),
                        RunRequest.Relocation.REFUSE),
                back());
    }

    Answer pause(boolean paused) {
        visit.ledger().ticks().pause(visit.scenario(), paused);
        return new Answer.Redirect(
                back(), visit.t(paused ? "label.paused-run-under-way" : "label.is-resumed", visit.scenario()));
    }

    private String back() {
        return visit.value("back").equals("/") ? "/" : Visit.url("/scenario", "name", visit.scenario());
    }

    Answer replay() {
        if (!note().isEmpty()) {
            forEachPage(letters -> visit.ledger().causes().note(letters, note(), Instant.now()));
        }
        return submit(
                cause().<RunRequest>map(RunRequest.ReplayCause::new)
                        .orElseGet(() -> new RunRequest.Replay(Set.of(letter().id()), Set.of(Licence.RELEASE_HELD))),
                afterDecision());
    }

    Answer discard() {
        AtomicLong count = new AtomicLong();
        try (Writer writer = visit.ledger().writer(visit.scenario(), PATIENCE)) {
            forEachPage(letters -> {
                writer.discardAll(letters, note(), Instant.now());
                count.addAndGet(letters.size());
            });
        }
        return new Answer.Redirect(
                afterDecision(), visit.t("label.discarded", Widgets.count(count.get())) + heldRemark());
    }

    private String note() {
        return visit.project().secrets().mask(StringUtils.left(visit.value("note"), 500));
    }

    /** The letter that the page showed must still be open, or the person decided about something else. */
    private DeadLetter letter() {
        return visit.ledger()
                .deadLetters()
                .find(visit.number("letter", visit.number("like", -1)))
                .filter(letter ->
                        letter.closedAs().isEmpty() && letter.scenario().equals(visit.scenario()))
                .orElseThrow(() -> new ConfigException(Message.of("label.dead-letter-no-longer")));
    }

    private Optional<String> cause() {
        return visit.value("like").isEmpty()
                ? Optional.empty()
                : visit.ledger().causes().of(letter().id());
    }

    /** A held letter may be in the target already, so it is never decided with a group. */
    private void forEachPage(Consumer<List<DeadLetter>> action) {
        Optional<String> cause = cause();
        List<DeadLetter> page = cause.map(found -> visit.ledger().causes().letters(visit.scenario(), found, 0, PAGE))
                .orElseGet(() -> List.of(letter()));
        while (!page.isEmpty()) {
            action.accept(page.stream()
                    .filter(letter -> cause.isEmpty() || !letter.held())
                    .toList());
            long last = page.get(page.size() - 1).id();
            page = cause.map(found -> visit.ledger().causes().letters(visit.scenario(), found, last, PAGE))
                    .orElse(List.of());
        }
    }

    private String heldRemark() {
        return visit.ledger()
                .deadLetters()
                .find(visit.number("like", -1))
                .filter(DeadLetter::held)
                .map(any -> " " + visit.t("label.held-letters-may-target"))
                .orElse("");
    }

    private String afterDecision() {
        return visit.ledger()
                .deadLetters()
                .find(visit.number("letter", -1))
                .map(letter -> Visit.url("/search", "key", letter.key()))
                .orElse("/letters");
    }

    private Answer submit(RunRequest request, String url) {
        try {
            RunSummary run = visit.backstage()
                    .service()
                    .submit(visit.scenario(), request)
                    .get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .summary();
            return new Answer.Redirect(
                    url,
                    run.scenario() + ": " + visit.say(run.error().orElse(Words.counts(run.counts()))) + heldRemark());
        } catch (TimeoutException e) {
            return new Answer.Redirect(
                    Visit.url("/scenario", "name", visit.scenario()), visit.t("label.under-way-waits-turn"));
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FatalFailure(Message.of("cli.service-stopping"));
        }
    }
}
