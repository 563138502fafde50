package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.p;
import static j2html.TagCreator.small;
import static j2html.TagCreator.text;

import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.ledger.Finding;
import io.bactrian.ledger.FindingStore;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.Recheck;
import io.bactrian.routes.recheck.RecheckReport;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.vertx.core.http.HttpMethod;
import j2html.tags.DomContent;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** What the rechecks have found, and what a person can do about each. */
public record FindingsPage(ConsoleRequest request) {
    private static final int PAGE = 50;

    public ConsoleResponse show() {
        String title = request.t("console.findings");
        List<String> names = request.project().scenarioNames();
        List<FindingStore.Stored> found = (request.value("name").isEmpty() ? names : List.of(request.scenario()))
                .stream()
                        .flatMap(name ->
                                request.ledger().findings().open(name, request.number("after", 0), PAGE + 1).stream())
                        .sorted(Comparator.comparingLong(FindingStore.Stored::id))
                        .limit(PAGE + 1)
                        .toList();
        DomContent table = DataTable.of(request, found.stream().limit(PAGE).toList())
                .brief("label.scenario-heading", stored -> HtmlWidgets.scenarioLink(stored.scenario()))
                .brief(
                        "console.number",
                        stored -> HtmlWidgets.recordLink(
                                stored.finding().shownKey(),
                                stored.records(),
                                stored.finding().sourceKey()))
                .brief(
                        "label.finding-heading",
                        stored -> HtmlWidgets.badge(request, stored.finding().kind()))
                .wide(
                        "console.what-happened",
                        stored -> each(
                                text(request.say(stored.finding().detail())), small(request.when(stored.foundAt()))))
                .actions(this::actions)
                .renderOr("console.no-findings");
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(
                        title,
                        HtmlWidgets.quiet(request.t("console.findings-hint")),
                        table,
                        found.size() > PAGE
                                ? HtmlWidgets.nextPage(
                                        request,
                                        "/findings",
                                        "name",
                                        request.value("name"),
                                        "after",
                                        found.get(PAGE - 1).id())
                                : each()),
                iff(
                        !names.isEmpty() && request.may(HttpMethod.POST, "/recheck"),
                        HtmlWidgets.card(
                                request.t("console.recheck"),
                                Form.post(request, "/recheck")
                                        .scenario(names)
                                        .button("console.recheck")
                                        .hint(request.t("console.recheck-hint"))
                                        .render())));
    }

    private DomContent actions(FindingStore.Stored stored) {
        Finding finding = stored.finding();
        DomContent accept = Form.post(request, "/findings/accept", "id", stored.id())
                .needingAChoice()
                .text("note", "console.why-right")
                .button("console.accept")
                .render();
        boolean writeMends = finding.kind() == Finding.Kind.MISSING || finding.kind() == Finding.Kind.DIFFERENT;
        return HtmlWidgets.block(
                "form",
                accept,
                iff(
                        writeMends,
                        RunActions.resendButton(request, stored.records(), finding.sourceKey(), finding.shownKey())));
    }

    public ConsoleResponse accept() {
        request.required("note");
        FindingStore.Stored stored = request.ledger()
                .findings()
                .findOpen(request.number("id", 0))
                .orElseThrow(() -> new ConfigException("console.finding-has-changed"));
        request.log(
                stored.scenario(),
                Message.of("console.accept-of", stored.finding().shownKey()));
        request.ledger()
                .findings()
                .accept(List.of(stored.id()), request.session().user() + ": " + request.note(), Instant.now());
        return new ConsoleResponse.Redirect(
                request.formPage().orElse("/findings"), Tone.GOOD, Message.of("recheck.accepted", 1));
    }

    public ConsoleResponse recheck() {
        Project project = request.project();
        Scenario scenario = project.scenario(request.scenario());
        return request.console()
                .tasks()
                .start(
                        request,
                        ConsoleTask.Kind.RUN,
                        scenario.name(),
                        Message.of("console.recheck"),
                        (task, launcher) -> {
                            RecheckReport report = new Recheck(
                                            launcher, scenario, project.folder().stateFolder())
                                    .run(() -> project.sparing().scenario(scenario.name()));
                            Message counts = Message.of(
                                    "recheck.counts",
                                    report.read(),
                                    report.sent().delivered(),
                                    report.sent().dead(),
                                    report.compared(),
                                    report.open());
                            return viewer -> each(
                                    HtmlWidgets.remark(
                                            report.open() + report.sent().dead() > 0 ? Tone.WARN : Tone.GOOD,
                                            viewer.say(counts)),
                                    each(report.remarks(), remark -> p(viewer.say(remark))),
                                    p(HtmlWidgets.link(
                                            viewer.t("console.findings"), "/findings", "name", scenario.name())));
                        });
    }
}
