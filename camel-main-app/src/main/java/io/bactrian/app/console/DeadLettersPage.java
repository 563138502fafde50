package io.bactrian.app.console;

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
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.apache.commons.lang3.StringUtils;

/** Dead letters by cause, and the letters of one cause. */
record DeadLettersPage(ConsoleRequest request) {
    private static final int PAGE = 50;

    ConsoleResponse show() {
        Optional<DeadLetter> like = request.letter(request.number("like", -1));
        return new ConsoleResponse.Screen(
                request.t("label.dead-letters"), like.map(this::letters).orElseGet(this::groups));
    }

    private DomContent groups() {
        List<String> names =
                request.value("name").isEmpty() ? request.project().scenarioNames() : List.of(request.scenario());
        List<DomContent> rows = names.stream()
                .flatMap(name -> request.ledger().causes().groups(name, PAGE).stream())
                .map(this::group)
                .toList();
        DomContent table = HtmlWidgets.grid(request, "label.scenario-heading|#label.letters|label.cause-oldest|")
                .rows(rows, Function.identity(), "label.no-dead-letters");
        return HtmlWidgets.card(request.t("label.dead-letters-cause"), table);
    }

    private DomContent group(DeadLetterCauses.Group group) {
        DeadLetter oldest = request.letter(group.first()).orElseThrow();
        String reason = StringUtils.abbreviate(request.say(oldest.reason()), 400);
        return tr(
                td(HtmlWidgets.scenarioLink(group.scenario())).withClass("brief"),
                td(HtmlWidgets.link(HtmlWidgets.count(group.count()), "/letters", "like", group.first()))
                        .withClass("number"),
                td(HtmlWidgets.keyLink(CommonMessages.key(oldest)), text(" " + reason))
                        .withClass("wide"),
                td(decision(request, group.scenario(), "like", group.first())));
    }

    private DomContent letters(DeadLetter like) {
        DeadLetterCauses causes = request.ledger().causes();
        String cause = causes.of(like.id()).orElseThrow();
        List<DeadLetter> letters = causes.letters(like.scenario(), cause, request.number("after", 0), PAGE);
        String next = request.t("label.next-page");
        return HtmlWidgets.card(
                request.t("label.dead-letters-one-cause", like.scenario()),
                HtmlWidgets.grid(request, "label.key|label.parked-at|label.next-replay|label.reason-heading|")
                        .rows(letters, this::row, "label.no-dead-letters"),
                each(letters.stream()
                        .skip(PAGE - 1)
                        .map(last -> p(HtmlWidgets.link(next, "/letters", "like", like.id(), "after", last.id())))));
    }

    private DomContent row(DeadLetter letter) {
        Optional<Instant> nextReplay = letter.retry().at();
        return tr(
                td(HtmlWidgets.keyLink(CommonMessages.key(letter))).withClass("brief"),
                HtmlWidgets.brief(request.when(letter.parkedAt())),
                HtmlWidgets.brief(letter.held() ? request.t("label.is-held") : request.when(nextReplay)),
                td(request.say(letter.reason())).withClass("wide"),
                td(decision(request, letter.scenario(), "letter", letter.id())));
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
