package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.ActionLog;
import java.time.Instant;
import java.util.List;

/** Who did what. */
public record ActivityPage(ConsoleRequest request) {
    private static final int PAGE = 100;

    public ConsoleResponse show() {
        String title = request.t("console.activity");
        List<ActionLog.Action> actions =
                request.ledger().actions().upTo(Instant.ofEpochMilli(request.number("upTo", Long.MAX_VALUE)), PAGE + 1);
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(
                        title,
                        DataTable.of(request, actions.stream().limit(PAGE).toList())
                                .text("label.time", action -> request.when(action.at()))
                                .text("console.who", ActionLog.Action::user)
                                .text("label.scenario-heading", ActionLog.Action::scenario)
                                .words("console.what", ActionLog.Action::detail)
                                .renderOr("console.no-activity"),
                        actions.size() > PAGE
                                ? HtmlWidgets.nextPage(
                                        request,
                                        "/activity",
                                        "upTo",
                                        actions.get(PAGE).at().toEpochMilli())
                                : each()));
    }
}
