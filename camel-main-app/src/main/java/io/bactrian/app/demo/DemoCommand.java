package io.bactrian.app.demo;

import io.bactrian.app.serve.PortOptions;
import io.bactrian.app.serve.Server;
import io.bactrian.app.shell.Action;
import io.bactrian.app.shell.Exit;
import io.bactrian.app.shell.Output;
import io.bactrian.app.shell.Session;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run the examples against simulators. Needs no account, server or network.",
        sortOptions = false)
public final class DemoCommand implements Action {
    private record View(
            String status,
            WarehouseStory.Ending warehouses,
            OrderStory.Ending orders,
            StoreStory.Ending stores,
            RefreshStory.Ending refresh,
            HookStory.Ending hooks) {}

    @Option(names = "--serve", description = "Then go on serving the examples until Ctrl-C, to try things by hand.")
    private boolean serve;

    @Mixin
    private final PortOptions ports = new PortOptions();

    @Override
    public Exit perform(Session session) {
        Output output = session.output();
        try {
            Sandbox sandbox = new Sandbox();
            // A hook, so that Ctrl-C clears the folder away too.
            Thread cleaner = new Thread(sandbox::close);
            Runtime.getRuntime().addShutdownHook(cleaner);
            output.line(
                    Message.text(
                            "Jackyun warehouses into Kingdee, then other jobs. Every system is a simulator, called over HTTP."));
            Stage stage = new Stage(sandbox, output);
            WarehouseStory.Ending warehouses = WarehouseStory.tell(stage);
            OrderStory.Ending orders = OrderStory.tell(stage);
            StoreStory.Ending stores = StoreStory.tell(stage);
            RefreshStory.Ending refresh = RefreshStory.tell(stage);
            if (serve) {
                Shop.sellAnUnknownProduct(sandbox);
            }
            return session.performIn(sandbox.folder(), project -> {
                Server server = serve ? ports.start(project) : PortOptions.startOnFreePorts(project);
                output.answer(
                        new View("done", warehouses, orders, stores, refresh, hooks(stage, server, project)),
                        List.of());
                if (serve) {
                    Runtime.getRuntime().removeShutdownHook(cleaner);
                    suggest(output, sandbox, server);
                    server.serve(sandbox::close);
                }
                server.stop();
                return Exit.DONE;
            });
        } catch (IOException e) {
            throw new FatalFailure(Message.of("cli.demo-cannot-use-temporary", Message.from(e)));
        }
    }

    private static HookStory.Ending hooks(Stage stage, Server server, Session project) {
        try {
            return HookStory.tell(stage, server, project.ledger().inbox());
        } catch (IOException e) {
            throw new FatalFailure(Message.of("cli.demo-cannot-call-own", Message.from(e)));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FatalFailure(Message.of("cli.demo-interrupted"));
        }
    }

    private static void suggest(Output output, Sandbox sandbox, Server server) {
        output.aside(Message.NONE);
        output.aside(Message.text("The project is temporary, and goes with the simulators. In another terminal, try:"));
        output.aside(Message.text("  bactrian -C " + sandbox.folder() + " trace WH137"));
        output.aside(Message.text("  cp " + sandbox.folder().resolve(".env") + " MY-PROJECT"));
        output.aside(Message.text("  curl -H 'Authorization: Bearer " + sandbox.hookToken + "' -d '"
                + HookStory.lead("009", "new") + "' " + HookStory.url(server)));
    }
}
