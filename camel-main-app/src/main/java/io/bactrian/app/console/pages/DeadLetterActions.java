package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.small;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterCauses;
import io.bactrian.ledger.LockedScenario;
import io.bactrian.routes.RunOption;
import io.bactrian.routes.RunRequest;
import io.bactrian.transforms.data.Batches;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import j2html.tags.DomContent;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;

/** Replays or discards one dead letter, or those of one cause that the page showed. A held one is never decided with a group. */
public record DeadLetterActions(ConsoleRequest request) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int LETTERS_IN_A_COMMIT = 200;

    static DomContent form(ConsoleRequest request, DeadLetter letter) {
        if (letter.isBraked()) {
            return approvalLink(request, letter.scenario());
        }
        String number = ListedRecord.numberOf(letter);
        return withNote(Form.post(
                        request, "/replay", "name", letter.scenario(), "letter", letter.id(), "held", letter.held()))
                .button(
                        request.t("label.replay"),
                        "/replay",
                        letter.held() ? request.t("console.replay-held-question", number) : "")
                .button(
                        request.t("label.discard"),
                        "/discard",
                        request.t(letter.held() ? "console.discard-held-question" : "console.discard-question", number))
                .render();
    }

    static DomContent form(ConsoleRequest request, DeadLetterCauses.Group group) {
        long count = group.count() - group.held();
        if (group.cause().equals(DeadLetterCauses.BRAKE)) {
            return approvalLink(request, group.scenario());
        }
        DomContent form = withNote(Form.post(
                        request,
                        "/replay",
                        "name",
                        group.scenario(),
                        "cause",
                        group.cause(),
                        "last",
                        group.last(),
                        "seen",
                        count))
                .button(request.t("console.replay-these", count), "/replay", "")
                .button(
                        request.t("console.discard-these", count),
                        "/discard",
                        request.t("console.discard-these-question", count))
                .render();
        return each(iff(count > 0, form), iff(group.held() > 0, small(request.t("label.held-letters-may-target"))));
    }

    private static DomContent approvalLink(ConsoleRequest request, String scenario) {
        return HtmlWidgets.link(request.t("console.brake"), "/scenario", "name", scenario);
    }

    private static Form withNote(Form form) {
        return form.needingAChoice().text("note", "label.note");
    }

    public ConsoleResponse replay() {
        Message title = title("console.replay-of", "console.replay-of-cause");
        RunActions actions = new RunActions(request);
        return actions.submit(title, true, actions.back(), (launcher, scenario) -> {
            List<Long> ids = chosen();
            request.ledger().causes().note(ids, request.signed(Message.of("label.replay")), Instant.now());
            Set<RunOption> options = request.value("held").equals("true") ? Set.of(RunOption.RELEASE_HELD) : Set.of();
            return launcher.run(scenario, new RunRequest.Replay(Set.copyOf(ids), options));
        });
    }

    public ConsoleResponse discard() {
        try (LockedScenario writer = request.ledger().lock(request.scenario(), PATIENCE)) {
            List<Long> ids = chosen();
            request.log(request.scenario(), title("console.discard-of", "console.discard-of-cause"));
            String note = request.session().user() + (request.note().isEmpty() ? "" : ": " + request.note());
            for (List<Long> some : Batches.of(ids, LETTERS_IN_A_COMMIT)) {
                writer.discardAll(
                        some.stream()
                                .flatMap(id -> request.ledger().deadLetters().find(id).stream())
                                .toList(),
                        note,
                        Instant.now());
            }
            return new ConsoleResponse.Redirect(
                    new RunActions(request).back(), Tone.PLAIN, Message.of("label.discarded", ids.size()));
        }
    }

    private Message title(String ofOne, String ofCause) {
        return request.value("cause").isEmpty()
                ? Message.of(ofOne, ListedRecord.numberOf(letter()))
                : Message.of(ofCause, chosen().size());
    }

    /** Never empty. A letter keeps its id when its cause changes, so one that nobody has seen here may have a low id. */
    private List<Long> chosen() {
        if (request.value("cause").isEmpty()) {
            return List.of(letter().id());
        }
        List<Long> ids = request.ledger()
                .causes()
                .idsUpTo(request.scenario(), request.value("cause"), request.number("last", 0));
        if (ids.isEmpty() || ids.size() != request.number("seen", 0)) {
            throw changed();
        }
        return ids;
    }

    /** It must be as the page showed it, or the person decided about something else. */
    private DeadLetter letter() {
        return request.ledger()
                .deadLetters()
                .find(request.number("letter", 0))
                .filter(letter -> letter.closedAs().isEmpty()
                        && letter.scenario().equals(request.scenario())
                        && letter.held() == request.value("held").equals("true"))
                .orElseThrow(DeadLetterActions::changed);
    }

    private static ConfigException changed() {
        return new ConfigException("console.letters-have-changed");
    }
}
