package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.h2;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.connectors.Window;
import io.bactrian.routes.plan.ChangePlan;
import io.bactrian.transforms.message.Message;
import j2html.tags.DomContent;
import java.util.List;

/** What a run would change. */
record PlanView(ChangePlan plan, Message withdrawal) implements ConsoleTask.Result {
    private record Change(String field, long records, ChangePlan.Example example) {}

    @Override
    public DomContent render(ConsoleRequest request) {
        List<Change> changes = plan.fields().entrySet().stream()
                .flatMap(field -> field.getValue().examples().stream()
                        .map(example ->
                                new Change(field.getKey(), field.getValue().records(), example)))
                .toList();
        Message period = request.describe(new ConsoleRequest.Period(
                plan.span().map(Window::start), plan.span().map(Window::end)));
        return each(
                h2(request.t("console.plan-of", period)),
                HtmlWidgets.remark(
                        plan.dead() + plan.withdraw() > 0 ? Tone.WARN : Tone.PLAIN,
                        request.t(
                                "plan.counts",
                                plan.create(),
                                plan.update(),
                                plan.withdraw(),
                                plan.dead(),
                                plan.unchanged())),
                iff(
                        !plan.someCreated().isEmpty(),
                        p(request.t("plan.new-ones", some(plan.someCreated(), plan.create())))),
                iff(
                        !plan.someWithdrawn().isEmpty(),
                        p(request.t(
                                "plan.now-filtered",
                                plan.withdraw(),
                                withdrawal,
                                some(plan.someWithdrawn(), plan.withdraw())))),
                iff(plan.held() > 0, p(request.t("console.plan-would-hold", plan.held()))),
                each(
                        plan.someDead(),
                        letter -> p(request.t("plan.would-be-dead", letter.number(), letter.reason()))
                                .withClass("bad")),
                DataTable.of(request, changes)
                        .text("console.field", Change::field)
                        .count("statement.records", Change::records)
                        .text("console.example", change -> change.example.key())
                        .words("console.before", change -> change.example.before())
                        .words("console.after", change -> change.example.after())
                        .render(),
                DataTable.of(request, List.copyOf(plan.amounts().entrySet()))
                        .wide("label.total-of", amount -> text(amount.getKey()))
                        .number(
                                "console.moves-by",
                                amount -> text((amount.getValue().signum() > 0 ? "+" : "")
                                        + amount.getValue().toPlainString()))
                        .render());
    }

    private static String some(List<String> keys, long count) {
        return String.join(", ", keys) + (count > keys.size() ? ", ..." : "");
    }
}
