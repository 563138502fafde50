package io.bactrian.app.server;

import io.bactrian.app.bootstrap.CommandOutput;
import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.app.bootstrap.ExitCode;
import io.bactrian.app.bootstrap.ProjectRouteLoader;
import io.bactrian.app.console.ConsoleRouter;
import io.bactrian.app.console.web.ConsoleAuth;
import io.bactrian.app.console.web.ConsoleContext;
import io.bactrian.app.console.web.ConsoleTasks;
import io.bactrian.app.console.web.Passwords;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunSummary;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.service.Service;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.camel.CamelContext;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.slf4j.LoggerFactory;

/** A started service with its two ports. */
public final class ServiceRunner implements Service.Listener {
    private static final String TOKEN = "BACTRIAN_TOKEN";

    private final CommandSession session;
    private final CommandOutput output;
    private final Service service;
    private final ServiceMetrics metrics;
    private final List<Message> banner = new ArrayList<>();
    private volatile boolean ready;
    private int hookPort;

    public ServiceRunner(CommandSession session, InetSocketAddress admin, InetSocketAddress hooks) {
        this.session = session;
        this.output = session.output();
        List<Message> faults = session.faults(session::running, valid -> {});
        if (!faults.isEmpty()) {
            faults.subList(0, faults.size() - 1).forEach(output::aside);
            throw new ConfigException(faults.get(faults.size() - 1));
        }
        Ledger ledger = session.ledger();
        session.onClose(ledger.serviceLock()::release);
        ledger.verify();
        session.startLogs();
        CamelContext camel = session.startCamel();
        this.service = new Service(session.running(), ledger, camel, this);
        this.metrics = new ServiceMetrics(ledger, camel, service);
        listen(camel, admin, hooks);
        ProjectRouteLoader.add(session.project(), service::addRoute);
        service.start();
        ready = true;
    }

    private void listen(CamelContext camel, InetSocketAddress admin, InetSocketAddress hooks) {
        Optional<String> given = session.project().environment().find(TOKEN).filter(token -> !token.isBlank());
        String token = given.orElseGet(Passwords::randomToken);
        InetSocketAddress opening = hooks;
        try {
            WebhookServer hookServer = new WebhookServer(camel, hooks.getHostString(), hooks.getPort(), service);
            hookPort = hookServer.port();
            opening = admin;
            ConsoleRouter console = new ConsoleRouter(new ConsoleContext(
                    session.running(),
                    session.ledger(),
                    camel,
                    service,
                    new ConsoleAuth(token, session.ledger().users()),
                    new ConsoleTasks(session.folder().stateFolder(), this::notice)));
            AdminServer adminServer =
                    new AdminServer(hookServer.vertx(), admin, console, () -> ready && service.isHealthy(), metrics);
            banner.add(Message.of("cli.console-http-also-health", admin.getHostString(), adminServer.port()));
            banner.add(Message.of("cli.hooks-http-hooks-path", hooks.getHostString(), hookPort));
            banner.add(
                    given.isPresent()
                            ? Message.of("cli.token-gives", TOKEN)
                            : Message.of("cli.token-set-keep-one", token, TOKEN));
        } catch (Exception e) {
            String reason = ExceptionUtils.getRootCause(e).getMessage();
            String option = opening.equals(admin) ? "--port" : "--hook-port";
            throw new FatalFailure(
                    "cli.cannot-listen-choose-another", opening.getHostString(), opening.getPort(), reason, option);
        }
    }

    public int hookPort() {
        return hookPort;
    }

    /** Says where it listens, and serves until the process is told to end. That end is a clean one, with exit code 0. */
    public void serve(Runnable afterwards) {
        output.aside(Message.of("cli.serving-ctrl-c-stops", service.scenarios().size()));
        banner.forEach(output::aside);
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            stop();
            afterwards.run();
            output.aside(Message.of("cli.stopped"));
            Runtime.getRuntime().halt(ExitCode.DONE.code());
        }));
        new CompletableFuture<Void>().join();
    }

    public void stop() {
        ready = false;
        try {
            service.stop();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void progress(RunCounts counts) {
        // Nobody is watching a bar.
    }

    @Override
    public void notice(Message words) {
        LoggerFactory.getLogger(ServiceRunner.class).info("{}", words);
        output.aside(Message.text(session.time(Instant.now()) + " " + output.say(words)));
    }

    /** The screen gets only the runs that did something, and of pushed records only trouble. */
    @Override
    public void ran(RunReport report) {
        RunSummary run = report.summary();
        metrics.ran(run);
        if (run.error().isPresent()
                || run.counts().dead() > 0
                || (run.counts().delivered() > 0 && run.kind() != RunSummary.Kind.PUSH)) {
            output.aside(Message.text(session.time(Instant.now()) + " " + run.scenario() + ": "
                    + output.say(run.error().orElse(CommonMessages.counts(run.counts())))));
            report.someParked()
                    .forEach(letter -> output.aside(Message.text(
                            "  ", Message.of("cli.dead-letter", letter.id(), letter.number(), letter.reason()))));
        }
    }

    @Override
    public void called(String scenario, int status) {
        metrics.called(scenario, status);
    }
}
