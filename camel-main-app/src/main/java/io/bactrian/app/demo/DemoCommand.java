package io.bactrian.app.demo;

import io.bactrian.app.bootstrap.CommandAction;
import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.server.PortOptions;
import io.bactrian.app.server.ServiceRunner;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.transforms.message.Message;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run the examples against simulators. Needs no account, server or network.",
        sortOptions = false)
public final class DemoCommand implements CommandAction {
    private record Story(String status, WarehouseSyncDemo.Ending warehouses) {}

    private record Tour(
            String status,
            WarehouseSyncDemo.Ending warehouses,
            OrderDemo.Ending orders,
            LinkedBillsDemo.Ending links,
            RestDemo.Ending stores,
            BiRefreshDemo.Ending refresh,
            WebhookDemo.Ending hooks) {}

    @Option(names = "--tour", description = "Then also show orders, linked bills, REST APIs, FineBI and webhooks.")
    private boolean tour;

    @Option(names = "--serve", description = "Then go on serving the examples until Ctrl-C, to try things by hand.")
    private boolean serve;

    @Mixin
    private final PortOptions ports = new PortOptions();

    @Override
    public ExitCode perform(CommandSession session) {
        CommandOutput output = session.output();
        try {
            DemoEnvironment sandbox = new DemoEnvironment(output.language());
            // A hook, so that Ctrl-C clears the folder away too.
            Thread cleaner = new Thread(sandbox::close);
            Runtime.getRuntime().addShutdownHook(cleaner);
            DemoRunner story = new DemoRunner(sandbox, output);
            story.show("demo.begins");
            WarehouseSyncDemo.Ending warehouses = WarehouseSyncDemo.tell(story);
            if (!tour && !serve) {
                story.say("demo.next");
                output.answer(new Story("done", warehouses));
                return ExitCode.DONE;
            }
            // The console needs the other jobs' records, even where nobody wants to be told of them.
            DemoRunner demo = tour ? story : story.silent();
            OrderDemo.Ending orders = OrderDemo.tell(demo);
            LinkedBillsDemo.Ending links = LinkedBillsDemo.tell(demo.output());
            RestDemo.Ending stores = RestDemo.tell(demo);
            BiRefreshDemo.Ending refresh = BiRefreshDemo.tell(demo);
            if (serve) {
                DemoShopData.sellAnUnknownProduct(sandbox);
                LinkedBillsDemo.enterPurchaseOrder(sandbox);
            }
            return session.performIn(sandbox.folder(), project -> {
                ServiceRunner server = serve ? ports.start(project) : PortOptions.startOnFreePorts(project);
                output.answer(
                        new Tour("done", warehouses, orders, links, stores, refresh, hooks(demo, server, project)));
                if (serve) {
                    Runtime.getRuntime().removeShutdownHook(cleaner);
                    suggest(output, sandbox, server);
                    server.serve(sandbox::close);
                }
                server.stop();
                return ExitCode.DONE;
            });
        } catch (IOException e) {
            throw new FatalFailure("cli.demo-cannot-use-temporary", Message.from(e));
        }
    }

    private static WebhookDemo.Ending hooks(DemoRunner demo, ServiceRunner server, CommandSession project) {
        try {
            return WebhookDemo.tell(demo, server, project.ledger().inbox());
        } catch (IOException e) {
            throw new FatalFailure("cli.demo-cannot-call-own", Message.from(e));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new FatalFailure("cli.demo-interrupted");
        }
    }

    private static void suggest(CommandOutput output, DemoEnvironment sandbox, ServiceRunner server) {
        output.aside(Message.NONE);
        output.aside(Message.of("demo.env-file", sandbox.folder().resolve(".env")));
        output.aside(Message.of("demo.try-these"));
        output.aside(Message.text("  bactrian -C " + sandbox.folder() + " trace WH137"));
        output.aside(Message.text("  curl -H 'Authorization: Bearer " + sandbox.hookToken + "' -d '"
                + WebhookDemo.lead("009", "new") + "' " + WebhookDemo.url(server)));
    }
}
