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
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Replays or discards one dead letter, or those of one cause that the page showed. A held one is never decided with a group. */
public record DeadLetterActions(ConsoleRequest request) {
    private static final Duration PATIENCE = Duration.ofSeconds(3);
    private static final int LETTERS_IN_A_COMMIT = 200;

    /** @param mark from before the letter was read */
    static DomContent form(ConsoleRequest request, DeadLetter letter, long mark) {
        if (letter.isBraked()) {
            return approvalLink(request, letter.scenario());
        }
        String number = letter.number();
        Form form = withNote(
                        Form.post(
                                request,
                                "/replay",
                                "name",
                                letter.scenario(),
                                "letter",
                                letter.id(),
                                "held",
                                letter.held()),
                        mark)
                .button(
                        request.t("label.replay"),
                        "/replay",
                        letter.held() ? request.t("console.replay-held-question", number) : "");
        if (letter.reason().toString().contains("--claim")) {
            form.button(request.t("console.claim"), "/replay/claim", request.t("console.claim-question", number));
        }
        return form.button(
                        request.t("label.discard"),
                        "/discard",
                        request.t(letter.held() ? "console.discard-held-question" : "console.discard-question", number))
                .render();
    }

    static DomContent form(ConsoleRequest request, DeadLetterCauses.Group group, long mark) {
        long count = group.count() - group.held();
        if (group.cause().equals(DeadLetterCauses.BRAKE)) {
            return approvalLink(request, group.scenario());
        }
        DomContent form = withNote(
                        Form.post(request, "/replay", "name", group.scenario(), "cause", group.cause(), "seen", count),
                        mark)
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

    private static Form withNote(Form form, long mark) {
        return form.needingAChoice().hidden("mark", mark).text("note", "label.note");
    }

    /** @param claim whether one letter may take a target key that is new to it */
    public ConsoleResponse replay(boolean claim) {
        Message title = title("console.replay-of", "console.replay-of-cause");
        RunActions actions = new RunActions(request);
        return actions.submit(title, true, actions.back(), (launcher, scenario) -> {
            List<Long> ids = chosen();
            request.ledger().causes().note(ids, request.signed(Message.of("label.replay")), Instant.now());
            Set<RunOption> options = EnumSet.noneOf(RunOption.class);
            if (request.value("held").equals("true")) {
                options.add(RunOption.RELEASE_HELD);
            }
            if (claim && request.value("cause").isEmpty()) {
                options.add(RunOption.CLAIM_KEY);
            }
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
                ? Message.of(ofOne, letter().number())
                : Message.of(ofCause, chosen().size());
    }

    /** Never empty, and just those that the page showed. */
    private List<Long> chosen() {
        if (request.value("cause").isEmpty()) {
            return List.of(letter().id());
        }
        List<Long> ids = request.ledger()
                .causes()
                .unchangedSince(request.scenario(), request.value("cause"), request.number("mark", 0));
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
                .filter(letter -> request.ledger().causes().isUnchangedSince(letter.id(), request.number("mark", 0)))
                .orElseThrow(DeadLetterActions::changed);
    }

    private static ConfigException changed() {
        return new ConfigException("console.letters-have-changed");
    }
}
