package io.bactrian.app.console.pages;

import static j2html.TagCreator.each;
import static j2html.TagCreator.iff;
import static j2html.TagCreator.small;
import static j2html.TagCreator.text;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.console.web.ConsoleRequest;
import io.bactrian.app.console.web.ConsoleResponse;
import io.bactrian.app.console.web.ConsoleResponse.Tone;
import io.bactrian.app.console.web.ConsoleTask;
import io.bactrian.app.console.web.DataTable;
import io.bactrian.app.console.web.Form;
import io.bactrian.app.console.web.HtmlWidgets;
import io.bactrian.app.export.DoctorResultRow;
import io.bactrian.routes.check.DoctorCheckRunner;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.Settings;
import j2html.tags.DomContent;
import java.util.ArrayList;
import java.util.List;

/** The project's connections, and {@code doctor} for each. It never writes. */
public record ConnectionsPage(ConsoleRequest request) {
    public ConsoleResponse show() {
        String title = request.t("console.connections");
        DomContent table = DataTable.of(request, request.project().connectionNames())
                .text("console.connection", name -> name)
                .wide(
                        "console.type",
                        name -> text(request.project()
                                .connection(name)
                                .find("type")
                                .map(Settings::source)
                                .orElse("")))
                .actions(name -> Form.post(request, "/doctor", "connection", name)
                        .button("console.test")
                        .render())
                .renderOr("console.no-connections");
        return new ConsoleResponse.Screen(
                title,
                HtmlWidgets.card(title, table, HtmlWidgets.quiet(request.t("console.doctor-hint"))),
                HtmlWidgets.live(
                        2, TaskPage.list(request, "console.tests", task -> task.kind() == ConsoleTask.Kind.TEST)));
    }

    public ConsoleResponse test() {
        String name = request.required("connection");
        DoctorCheckRunner doctor =
                new DoctorCheckRunner(request.project(), name, request.console().camel());
        return request.console()
                .tasks()
                .start(request, ConsoleTask.Kind.TEST, "", Message.of("console.test-of", name), (task, launcher) -> {
                    List<DoctorResultRow> rows = new ArrayList<>();
                    doctor.run(false, result -> {
                        task.requireNotStopped();
                        rows.add(DoctorResultRow.of(result));
                    });
                    return viewer -> each(
                            iff(
                                    doctor.hasFailed(),
                                    HtmlWidgets.remark(Tone.BAD, viewer.t("console.connection-failed"))),
                            each(
                                    doctor.faults(),
                                    fault -> HtmlWidgets.remark(Tone.WARN, viewer.t("cli.scenario-left-out", fault))),
                            DataTable.of(viewer, rows)
                                    .brief(
                                            "label.result",
                                            row -> HtmlWidgets.badge(
                                                    row.differs() ? Tone.BAD : row.holds() ? Tone.GOOD : Tone.PLAIN,
                                                    viewer.say(CommonMessages.label(row.result()))))
                                    .wide(
                                            "console.what",
                                            row -> each(
                                                    text(viewer.say(row.statement())),
                                                    small(viewer.say(row.evidence())),
                                                    iff(
                                                            !row.cure().isEmpty(),
                                                            small(viewer.t("cli.what-to-do-alone", row.cure()))
                                                                    .withClass("advice"))))
                                    .renderOr("cli.nothing-try-connector-assumes"));
                });
    }
}
