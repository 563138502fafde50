package io.bactrian.app.bootstrap;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.RecordStatus;
import io.bactrian.routes.Futures;
import io.bactrian.routes.RouteTemplates;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.RunReport;
import io.bactrian.routes.RunRequest;
import io.bactrian.routes.alert.IncidentAlerter;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.ProjectCheck;
import io.bactrian.routes.config.ProjectFolder;
import io.bactrian.routes.config.PromotedScenarios;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.SecretMasker;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.apache.camel.main.Main;
import org.apache.camel.main.SimpleMainShutdownStrategy;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What one command works with. Each part is opened when it is first wanted, since most commands need few. */
public final class CommandSession {
    private static final Logger LOG = LoggerFactory.getLogger(CommandSession.class);

    private final GlobalOptions options;
    private final SecretMasker secrets = new SecretMasker();
    private final CommandOutput output;
    private final Deque<Runnable> closers = new ConcurrentLinkedDeque<>();
    private @Nullable Project project;
    private @Nullable Project running;
    private @Nullable Ledger ledger;
    private @Nullable CamelContext camelOfRuns;
    private boolean hasOwnRoutes;

    private CommandSession(Terminal terminal, GlobalOptions options) {
        this.options = options;
        this.output = new CommandOutput(terminal, options.json(), secrets, options.language());
    }

    /** Whatever goes wrong ends as one message and an exit code. */
    public static ExitCode perform(CommandAction action, Terminal terminal, GlobalOptions options) {
        CommandSession session = new CommandSession(terminal, options);
        if (options.wire()) {
            session.onClose(LogSetup.listen(ConnectionContext.WIRE_LOG, session.output::wire));
        }
        try {
            return action.perform(session);
        } catch (ConfigException e) {
            session.output.failure(Message.from(e));
            return ExitCode.WRONG;
        } catch (LedgerException | TransientFailure | FatalFailure | RecordException e) {
            session.output.failure(Message.from(e));
            return ExitCode.FAILED;
        } catch (RuntimeException | OutOfMemoryError e) {
            LOG.error("unexpected failure", e);
            session.output.failure(Message.of("cli.unexpected-failure", e));
            return ExitCode.FAILED;
        } finally {
            session.closers.forEach(Runnable::run);
        }
    }

    /** Performs another action, on another project. */
    public ExitCode performIn(Path folder, CommandAction action) {
        return perform(action, output.terminal(), options.in(folder));
    }

    public CommandOutput output() {
        return output;
    }

    /** Before there is a project in it. */
    public ProjectFolder folder() {
        return options.folder();
    }

    /** With the files as they are. */
    public Project project() {
        if (project == null) {
            project = new Project(options.folder(), System.getenv(), secrets);
            project.keepsRecordsIn(this::ledger);
            project.environment().clashes().forEach(output::aside);
        }
        return project;
    }

    /** As its environment runs it. The environment's first use promotes all files. */
    public Project running() {
        if (running == null) {
            running = PromotedScenarios.toRun(project(), this::ledger);
        }
        return running;
    }

    /** As its environment runs it, for a command that sends nothing. */
    public Project shown() {
        if (running == null) {
            running = PromotedScenarios.toShow(project(), this::ledger);
        }
        return running;
    }

    /** The copy that is to run. If the file is newer, it says so; or it stops, where the person must have meant that file. */
    public Scenario scenarioToRun(String typed, boolean goesBack) {
        String name = running().scenarioName(typed);
        running().promoted().ifPresent(copies -> {
            if (goesBack) {
                copies.requireSame(name);
            }
            copies.notice(name).ifPresent(words -> output.aside(Message.text(name, ": ", words)));
        });
        return running().scenario(name);
    }

    public synchronized Ledger ledger() {
        if (ledger == null) {
            ledger = project().openLedger();
            closers.push(ledger::close);
        }
        return ledger;
    }

    /** Without Camel's shutdown hook: stopping at once loses nothing, and Ctrl-C should not have to wait. */
    public CamelContext startCamel() {
        Project open = Objects.requireNonNullElseGet(running, this::project);
        Main main = new Main() {
            @Override
            protected CamelContext createCamelContext() {
                CamelContext camel = super.createCamelContext();
                camel.setApplicationContextClassLoader(open.libraries());
                ProjectRouteLoader.offerValues(camel, open);
                return camel;
            }
        };
        main.configure()
                .withAutoConfigurationEnabled(false)
                .withRoutesCollectorEnabled(false)
                .addRoutesBuilder(new RouteTemplates());
        main.setShutdownStrategy(new SimpleMainShutdownStrategy());
        main.start();
        closers.push(main::stop);
        return requireNonNull(main.getCamelContext());
    }

    /** With the project's routes that these scenarios may call. */
    public CamelContext startCamel(List<Scenario> scenarios) {
        CamelContext camel = startCamel();
        addOwnRoutes(camel, scenarios);
        return camel;
    }

    /** A route that polls or listens would run beside the service. */
    private void addOwnRoutes(CamelContext camel, List<Scenario> scenarios) {
        if (scenarios.stream().anyMatch(Scenario::callsEndpoints)) {
            ProjectRouteLoader.addDirect(camel, project());
        }
    }

    public void startLogs() {
        closers.addLast(LogSetup.start(
                project().folder().stateFolder().resolve("logs"), project().zone(), secrets));
    }

    public void onClose(Runnable closer) {
        closers.push(closer);
    }

    /** Runs a scenario with its progress on the screen. */
    public RunReport run(Scenario scenario, RunRequest request) {
        return run(scenario, launcher -> launcher.run(scenario, request));
    }

    /** Then it sends the alerts that are due. */
    public RunReport run(Scenario scenario, Function<RunLauncher, RunReport> work) {
        RunReport report = launch(scenario, Message.state(RecordStatus.DELIVERED), work);
        alert(alerts -> alerts.afterRun(report.summary()));
        return report;
    }

    /** @param verb for what is done to a record, in the progress on the screen */
    public <T> T launch(Scenario scenario, Message verb, Function<RunLauncher, T> work) {
        CamelContext camel = camelOfRuns == null ? prepareRuns(scenario) : camelOfRuns;
        if (scenario.callsEndpoints() && !hasOwnRoutes) {
            hasOwnRoutes = true;
            addOwnRoutes(camel, List.of(scenario));
        }
        try (ProgressDisplay progress = new ProgressDisplay(output, verb)) {
            return work.apply(new RunLauncher(camel, ledger(), InstantSource.system(), progress));
        }
    }

    private CamelContext prepareRuns(Scenario scenario) {
        startLogs();
        // Side by side, since each is much of a quiet run's time.
        CompletableFuture<Ledger> opening = CompletableFuture.supplyAsync(this::ledger);
        CamelContext camel;
        try {
            camel = startCamel();
            scenario.connections().forEach(connection -> connection.attach(camel));
        } finally {
            // So that it is closed with the rest, whatever has failed.
            Futures.awaitEnd(opening);
        }
        Futures.join(opening);
        camelOfRuns = camel;
        return camel;
    }

    /** After {@link #launch}. */
    public void alert(Consumer<IncidentAlerter> decide) {
        IncidentAlerter alerts = new IncidentAlerter(
                project(), ledger(), requireNonNull(camelOfRuns), InstantSource.system(), output::aside);
        decide.accept(alerts);
        alerts.send();
    }

    /** Of the connections, the scenarios and the files of routes. */
    public List<Message> faults(Supplier<Project> view, Consumer<Scenario> onValid) {
        try {
            project();
        } catch (ConfigException e) {
            throw new ConfigException(ProjectCheck.faultsOf(options.folder(), System.getenv(), secrets));
        }
        List<Message> faults = new ArrayList<>(new ProjectCheck(view.get())
                .faults(onValid.andThen(scenario -> ProjectRouteLoader.refuseStepWithNoRoute(scenario, project()))));
        faults.addAll(ProjectRouteLoader.faults(project()));
        return faults.stream().distinct().toList();
    }

    /** A scenario that the ledger knows keeps its history after its file is gone. */
    public String knownScenario(String typed) {
        return ledger().history().state(typed).isPresent() ? typed : project().scenarioName(typed);
    }

    public String time(Instant time) {
        return Times.print(time, project().zone());
    }

    /** For JSON: ISO 8601, with the project's offset. */
    public @Nullable String isoTime(Optional<Instant> time) {
        return time.map(instant -> DateTimeFormatter.ISO_OFFSET_DATE_TIME.format(
                        instant.truncatedTo(ChronoUnit.SECONDS).atZone(project().zone())))
                .orElse(null);
    }

    /** A command to suggest, ready to paste. */
    public String command(String words, String argument) {
        return options.folder().command(words, argument);
    }
}
