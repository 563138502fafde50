package io.bactrian.app.command;

import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Output;
import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Table;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.Incidents;
import io.bactrian.routes.alert.Alerts;
import io.bactrian.routes.workbench.Standing;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "status", description = "Show which scenarios are healthy, and what needs doing.")
public final class StatusCommand implements Action {
    private record View(
            String scenario,
            String health,
            @Nullable RunView lastRun,
            @Nullable String watermark,
            long dead,
            long backlog,
            List<Message> advice) {}

    @Override
    public Exit perform(Session session) {
        Output output = session.output();
        List<Standing> all = Standing.ofAll(session.project(), session.ledger());
        List<View> views = all.stream().map(standing -> view(standing, session)).toList();
        Table table = output.table(
                "label.column-scenario",
                "label.column-health",
                "label.column-last-run",
                "label.column-read-up-to",
                "label.column-dead-letters");
        all.forEach(standing -> table.row(
                standing.name(),
                output.say(Words.label(standing.health())),
                standing.lastRun().map(run -> session.time(run.started())).orElse("-"),
                standing.watermark().map(session::time).orElse("-"),
                standing.dead()));
        List<Message> lines = new ArrayList<>(table.lines());
        views.forEach(view -> view.advice().forEach(advice -> lines.add(Message.text(view.scenario(), ": ", advice))));
        output.answer(views, views.isEmpty() ? List.of(Message.of("cli.no-scenario-yet")) : lines);
        session.project().alertConnections().stream()
                .filter(robot -> session.ledger()
                        .incidents()
                        .find(Alerts.carrier(robot), Incidents.Kind.FAILING)
                        .isPresent())
                .forEach(robot -> output.aside(Message.of("cli.refused-last-alert-log", robot)));
        return Exit.DONE;
    }

    private static View view(Standing standing, Session session) {
        List<Message> advice = new ArrayList<>(standing.advice());
        if (standing.dead() > 0) {
            advice.add(Message.of("cli.see", session.command("dead list", standing.name())));
        }
        return new View(
                standing.name(),
                Words.of(standing.health()),
                standing.lastRun().map(run -> RunView.of(run, session)).orElse(null),
                session.isoTime(standing.watermark()),
                standing.dead(),
                standing.backlog(),
                advice);
    }
}
