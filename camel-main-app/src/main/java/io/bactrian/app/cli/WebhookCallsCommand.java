package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.TextTable;
import io.bactrian.ledger.WebhookCallLog;
import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "calls", description = "List webhook calls with their replies, newest first.")
public final class WebhookCallsCommand implements CommandAction {
    private static final int WIDEST = 80;

    private record View(String scenario, @Nullable String at, int status, String request, String reply) {}

    @Parameters(paramLabel = "NAME", arity = "0..1", description = "One scenario; by default all.")
    private @Nullable String name;

    @Option(
            names = "--limit",
            paramLabel = "N",
            converter = PositiveNumberConverter.class,
            description = "How many; by default 20.")
    private int limit = 20;

    @Override
    public ExitCode perform(CommandSession session) {
        CommandOutput output = session.output();
        List<WebhookCallLog.Logged> calls =
                session.ledger().hookCalls().latest(Optional.ofNullable(name).map(session::knownScenario), limit);
        TextTable table = output.table(
                "label.column-called",
                "label.column-scenario",
                "label.column-status",
                "label.column-request",
                "label.column-reply");
        List<View> views = new ArrayList<>();
        for (WebhookCallLog.Logged call : calls) {
            String request = StringUtils.abbreviate(output.clean(call.request()), WIDEST);
            table.row(session.time(call.at()), call.scenario(), call.status(), request, call.reply());
            String at = session.isoTime(Optional.of(call.at()));
            views.add(new View(call.scenario(), at, call.status(), call.request(), call.reply()));
        }
        output.answer(views, calls.isEmpty() ? List.of(Message.of("cli.no-calls")) : table.lines());
        return ExitCode.DONE;
    }
}
