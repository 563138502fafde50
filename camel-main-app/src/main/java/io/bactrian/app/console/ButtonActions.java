package io.bactrian.app.console;

import static java.util.Objects.requireNonNull;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunRequest;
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
record ButtonActions(ConsoleRequest request) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int PAGE = 1000;

    ConsoleResponse run() {
        return submit(RunRequest.Pull.ORDINARY, back());
    }

    ConsoleResponse backfill() {
        Optional<Instant> from = request.time("from");
        if (from.isEmpty()) {
            throw new ConfigException("label.backfill-needs-time-start");
        }
        Optional<Instant> to = request.time("to");
        Set<RunOption> options = request.value("resend").isEmpty() ? Set.of() : Set.of(RunOption.RESEND);
        return submit(new RunRequest.Pull(from, to, Optional.empty(), options, RunRequest.Relocation.REFUSE), back());
    }

    ConsoleResponse pause(boolean paused) {
        request.ledger().ticks().pause(request.scenario(), paused);
        return new ConsoleResponse.Redirect(
                back(), request.t(paused ? "label.paused-run-under-way" : "label.is-resumed", request.scenario()));
    }

    private String back() {
        return request.value("back").equals("/") ? "/" : ConsoleRequest.url("/scenario", "name", request.scenario());
    }

    ConsoleResponse replay() {
        if (!note().isEmpty()) {
            forEachPage(letters -> request.ledger().causes().note(letters, note(), Instant.now()));
        }
        return submit(
                cause().<RunRequest>map(RunRequest.ReplayCause::new)
                        .orElseGet(() -> new RunRequest.Replay(Set.of(letter().id()), Set.of(RunOption.RELEASE_HELD))),
                afterDecision());
    }

    ConsoleResponse discard() {
        AtomicLong count = new AtomicLong();
        try (LockedScenario writer = request.ledger().lock(request.scenario(), PATIENCE)) {
            forEachPage(letters -> {
                writer.discardAll(letters, note(), Instant.now());
                count.addAndGet(letters.size());
            });
        }
        return new ConsoleResponse.Redirect(
                afterDecision(), request.t("label.discarded", HtmlWidgets.count(count.get())) + heldRemark());
    }

    private String note() {
        return request.project().secrets().mask(StringUtils.left(request.value("note"), 500));
    }

    /** The letter that the page showed must still be open, or the person decided about something else. */
    private DeadLetter letter() {
        return request.letter(request.number("letter", request.number("like", -1)))
                .filter(letter ->
                        letter.closedAs().isEmpty() && letter.scenario().equals(request.scenario()))
                .orElseThrow(() -> new ConfigException("label.dead-letter-no-longer"));
    }

    private Optional<String> cause() {
        return request.value("like").isEmpty()
                ? Optional.empty()
                : request.ledger().causes().of(letter().id());
    }

    /** A held letter may be in the target already, so it is never decided with a group. */
    private void forEachPage(Consumer<List<DeadLetter>> action) {
        Optional<String> cause = cause();
        List<DeadLetter> page = cause.map(
                        found -> request.ledger().causes().letters(request.scenario(), found, 0, PAGE))
                .orElseGet(() -> List.of(letter()));
        while (!page.isEmpty()) {
            action.accept(page.stream()
                    .filter(letter -> cause.isEmpty() || !letter.held())
                    .toList());
            long last = page.get(page.size() - 1).id();
            page = cause.map(found -> request.ledger().causes().letters(request.scenario(), found, last, PAGE))
                    .orElse(List.of());
        }
    }

    private String heldRemark() {
        Optional<DeadLetter> like = request.letter(request.number("like", -1));
        return like.filter(DeadLetter::held).isPresent() ? " " + request.t("label.held-letters-may-target") : "";
    }

    private String afterDecision() {
        return request.letter(request.number("letter", -1))
                .map(letter -> ConsoleRequest.url("/search", "key", letter.key()))
                .orElse("/letters");
    }

    private ConsoleResponse submit(RunRequest asked, String url) {
        try {
            RunSummary run = request.console()
                    .service()
                    .submit(request.scenario(), asked)
                    .get(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                    .summary();
            String outcome = request.say(run.error().orElse(CommonMessages.counts(run.counts())));
            return new ConsoleResponse.Redirect(url, run.scenario() + ": " + outcome + heldRemark());
        } catch (TimeoutException e) {
            String progress = ConsoleRequest.url("/scenario", "name", request.scenario());
            return new ConsoleResponse.Redirect(progress, request.t("label.under-way-waits-turn"));
        } catch (ExecutionException e) {
            throw ExceptionUtils.asRuntimeException(requireNonNull(e.getCause()));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FatalFailure("cli.service-stopping");
        }
    }
}
