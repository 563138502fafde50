package io.bactrian.app.console;

import static j2html.TagCreator.a;
import static j2html.TagCreator.button;
import static j2html.TagCreator.each;
import static j2html.TagCreator.input;
import static j2html.TagCreator.p;
import static j2html.TagCreator.td;
import static j2html.TagCreator.text;
import static j2html.TagCreator.tr;

import io.bactrian.app.shell.Words;
import io.bactrian.ledger.Causes;
import io.bactrian.ledger.DeadLetter;
import j2html.tags.DomContent;
import j2html.tags.specialized.FormTag;
import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** Dead letters by cause, and the letters of one cause. */
record LettersPage(Visit visit) {
    private static final int PAGE = 50;

    Answer show() {
        return new Answer.Screen(
                visit.t("label.dead-letters"),
                visit.ledger()
                        .deadLetters()
                        .find(visit.number("like", -1))
                        .map(this::letters)
                        .orElseGet(this::groups));
    }

    private DomContent groups() {
        List<String> names =
                visit.value("name").isEmpty() ? visit.project().scenarioNames() : List.of(visit.scenario());
        List<DomContent> rows = names.stream()
                .flatMap(name -> visit.ledger().causes().groups(name, PAGE).stream())
                .map(this::group)
                .toList();
        return Widgets.card(
                visit.t("label.dead-letters-cause"),
                Widgets.grid(
                        visit, "label.scenario-2|#label.letters|label.cause-oldest|", rows, "label.no-dead-letters"));
    }

    private DomContent group(Causes.Group group) {
        DeadLetter oldest = visit.ledger().deadLetters().find(group.first()).orElseThrow();
        return tr(
                td(Widgets.scenarioLink(group.scenario())).withClass("brief"),
                td(a(Widgets.count(group.count())).withHref(Visit.url("/letters", "like", group.first())))
                        .withClass("number"),
                td(
                                Widgets.keyLink(Words.key(oldest)),
                                text(" " + StringUtils.abbreviate(visit.say(oldest.reason()), 400)))
                        .withClass("wide"),
                td(decision(visit, group.scenario(), "like", group.first())));
    }

    private DomContent letters(DeadLetter like) {
        List<DeadLetter> letters = visit.ledger()
                .causes()
                .letters(
                        like.scenario(),
                        visit.ledger().causes().of(like.id()).orElseThrow(),
                        visit.number("after", 0),
                        PAGE);
        return Widgets.card(
                visit.t("label.dead-letters-one-cause", like.scenario()),
                Widgets.grid(
                        visit,
                        "label.key|label.parked-2|label.next-replay|label.reason-2|",
                        letters.stream()
                                .map(letter -> tr(
                                        td(Widgets.keyLink(Words.key(letter))).withClass("brief"),
                                        Widgets.brief(visit.when(letter.parkedAt())),
                                        Widgets.brief(
                                                letter.held()
                                                        ? visit.t("label.held-2")
                                                        : visit.when(
                                                                letter.retry().at())),
                                        td(visit.say(letter.reason())).withClass("wide"),
                                        td(decision(visit, letter.scenario(), "letter", letter.id()))))
                                .toList(),
                        "label.no-dead-letters"),
                each(letters.stream()
                        .skip(PAGE - 1)
                        .map(last -> p(a(visit.t("label.next-page"))
                                .withHref(Visit.url("/letters", "like", like.id(), "after", last.id()))))));
    }

    /** @param by "letter" for that one, or "like" for all of its cause */
    static FormTag decision(Visit visit, String scenario, String by, long id) {
        return visit.post(
                        Visit.url("/replay", "name", scenario, by, id),
                        input().withName("note")
                                .attr("maxlength", 500)
                                .withPlaceholder(visit.t("label.note"))
                                .attr("aria-label", visit.t("label.note")),
                        button(visit.t(by.equals("like") ? "label.replay-all" : "label.replay")),
                        button(visit.t(by.equals("like") ? "label.discard-all" : "label.discard"))
                                .attr("formaction", Visit.url("/discard", "name", scenario, by, id))
                                .withData("confirm", visit.t("label.discarded-record-not-sent")))
                .withClass("buttons");
    }
}
