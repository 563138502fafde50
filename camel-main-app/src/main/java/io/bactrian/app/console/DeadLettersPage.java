package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.ledger.DeadLetterCauses;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Dead letters by cause, and the letters of one cause. */
record DeadLettersPage(ConsoleRequest request) {
    private static final int PAGE = 50;

    ConsoleResponse show() {
        return new ConsoleResponse.Screen(
                request.t("label.dead-letters"),
                request.ledger()
                        .deadLetters()
                        .find(request.number("like", -1))
                        .map(this::letters)
                        .orElseGet(this::groups));
    }

    private DomContent groups() {
        List<String> names =
                request.value("name").isEmpty() ? request.project().scenarioNames() : List.of(request.scenario());
        List<DomContent> rows = names.stream()
                .flatMap(name -> request.ledger().causes().groups(name, PAGE).stream())
                .map(this::group)
                .toList();
        return Widgets.card(
                request.t("label.dead-letters-cause"),
                Widgets.grid(
                        request,
                        "label.scenario-heading|#label.letters|label.cause-oldest|",
                        rows,
                        "label.no-dead-letters"));
    }

    private DomContent group(DeadLetterCauses.Group group) {
        DeadLetter oldest = request.ledger().deadLetters().find(group.first()).orElseThrow();
        return tr(
                td(Widgets.scenarioLink(group.scenario())).withClass("brief"),
                td(a(Widgets.count(group.count())).withHref(ConsoleRequest.url("/letters", "like", group.first())))
                        .withClass("number"),
                td(
                                Widgets.keyLink(CommonMessages.key(oldest)),
                                text(" " + StringUtils.abbreviate(request.say(oldest.reason()), 400)))
                        .withClass("wide"),
                td(decision(request, group.scenario(), "like", group.first())));
    }

    private DomContent letters(DeadLetter like) {
        List<DeadLetter> letters = request.ledger()
                .causes()
                .letters(
                        like.scenario(),
                        request.ledger().causes().of(like.id()).orElseThrow(),
                        request.number("after", 0),
                        PAGE);
        return Widgets.card(
                request.t("label.dead-letters-one-cause", like.scenario()),
                Widgets.grid(
                        request,
                        "label.key|label.parked-at|label.next-replay|label.reason-heading|",
                        letters.stream()
                                .map(letter -> tr(
                                        td(Widgets.keyLink(CommonMessages.key(letter)))
                                                .withClass("brief"),
                                        Widgets.brief(request.when(letter.parkedAt())),
                                        Widgets.brief(
                                                letter.held()
                                                        ? request.t("label.is-held")
                                                        : request.when(
                                                                letter.retry().at())),
                                        td(request.say(letter.reason())).withClass("wide"),
                                        td(decision(request, letter.scenario(), "letter", letter.id()))))
                                .toList(),
                        "label.no-dead-letters"),
                each(letters.stream()
                        .skip(PAGE - 1)
                        .map(last -> p(a(request.t("label.next-page"))
                                .withHref(ConsoleRequest.url("/letters", "like", like.id(), "after", last.id()))))));
    }

    /** @param by "letter" for that one, or "like" for all of its cause */
    static FormTag decision(ConsoleRequest request, String scenario, String by, long id) {
        return request.post(
                        ConsoleRequest.url("/replay", "name", scenario, by, id),
                        input().withName("note")
                                .attr("maxlength", 500)
                                .withPlaceholder(request.t("label.note"))
                                .attr("aria-label", request.t("label.note")),
                        button(request.t(by.equals("like") ? "label.replay-all" : "label.replay")),
                        button(request.t(by.equals("like") ? "label.discard-all" : "label.discard"))
                                .attr("formaction", ConsoleRequest.url("/discard", "name", scenario, by, id))
                                .withData("confirm", request.t("label.discarded-record-not-sent")))
                .withClass("buttons");
    }
}
