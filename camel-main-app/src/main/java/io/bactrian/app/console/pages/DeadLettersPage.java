package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterCauses;
import j2html.tags.DomContent;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** Dead letters by cause, and the letters of one cause. */
public record DeadLettersPage(ConsoleRequest request) {
    private static final int PAGE = 50;

    private record Cause(DeadLetterCauses.Group group, DeadLetter oldest) {}

    public ConsoleResponse show() {
        return new ConsoleResponse.Screen(
                request.t("label.dead-letters"),
                request.value("cause").isEmpty() ? causes() : letters(request.scenario(), request.value("cause")));
    }

    private DomContent causes() {
        long mark = request.ledger().causes().mark();
        List<String> names =
                request.value("name").isEmpty() ? request.project().scenarioNames() : List.of(request.scenario());
        List<Cause> causes = names.stream()
                .flatMap(name -> request.ledger().causes().groups(name, PAGE).stream())
                .flatMap(group ->
                        request
                                .ledger()
                                .deadLetters()
                                .find(group.first())
                                .map(oldest -> new Cause(group, oldest))
                                .stream())
                .toList();
        long more = names.stream()
                        .mapToLong(request.ledger().deadLetters()::countOpen)
                        .sum()
                - causes.stream().mapToLong(cause -> cause.group.count()).sum();
        return HtmlWidgets.card(
                request.t("label.dead-letters-cause"),
                DataTable.of(request, causes)
                        .brief("label.scenario-heading", cause -> HtmlWidgets.scenarioLink(cause.group.scenario()))
                        .number(
                                "label.letters",
                                cause -> HtmlWidgets.link(
                                        request.t("console.see-letters", HtmlWidgets.count(cause.group.count())),
                                        "/letters",
                                        "name",
                                        cause.group.scenario(),
                                        "cause",
                                        cause.group.cause()))
                        .wide(
                                "label.cause-oldest",
                                cause -> each(
                                        link(cause.oldest),
                                        text(" " + StringUtils.abbreviate(request.say(cause.oldest.reason()), 400))))
                        .actions(cause -> cause.group.count() == 1
                                ? DeadLetterActions.form(request, cause.oldest, mark)
                                : DeadLetterActions.form(request, cause.group, mark))
                        .renderOr("label.no-dead-letters"),
                iff(more > 0, HtmlWidgets.quiet(request.t("console.more-letters", HtmlWidgets.count(more)))));
    }

    private static DomContent link(DeadLetter letter) {
        return HtmlWidgets.recordLink(letter.number(), letter.scenario(), letter.key());
    }

    private DomContent letters(String name, String cause) {
        long mark = request.ledger().causes().mark();
        List<DeadLetter> letters = request.ledger().causes().letters(name, cause, request.number("after", 0), PAGE);
        Optional<Long> last = letters.stream()
                .map(DeadLetter::id)
                .max(Long::compare)
                .filter(id ->
                        !request.ledger().causes().letters(name, cause, id, 1).isEmpty());
        return HtmlWidgets.card(
                request.t("label.dead-letters-one-cause", name),
                DataTable.of(request, letters)
                        .brief("console.number", DeadLettersPage::link)
                        .text("label.parked-at", letter -> request.when(letter.parkedAt()))
                        .text(
                                "label.next-replay",
                                letter -> letter.held()
                                        ? request.t("label.is-held")
                                        : request.when(letter.retry().at()))
                        .words("label.reason-heading", DeadLetter::reason)
                        .actions(letter -> DeadLetterActions.form(request, letter, mark))
                        .renderOr("label.no-dead-letters"),
                HtmlWidgets.ifPresent(
                        last,
                        id -> HtmlWidgets.nextPage(request, "/letters", "name", name, "cause", cause, "after", id)));
    }
}
