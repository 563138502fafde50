package io.bactrian.routes.project;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.CallQueue;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.Connections;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.Hook;
import io.bactrian.connectors.Notifier;
import io.bactrian.ledger.Deliveries;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.Store;
import io.bactrian.transforms.expression.Vocabulary;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.Environment;
import io.bactrian.transforms.settings.Faults;
import io.bactrian.transforms.settings.Location;
import io.bactrian.transforms.settings.Secrets;
import io.bactrian.transforms.settings.Section;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.Spelling;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.Yaml;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A project's settings. Connections and scenarios load when first wanted, so a broken one stops only its users. */
public final class Project implements Connections {
    private static final Duration DEFAULT_RETENTION = Duration.ofDays(180);

    static final Section SETTINGS = Section.of(
                    "timezone", "language", "state", "stateSchema", "alerts", "queue", "retention", "connections")
            .nested("retry", Retry.SETTINGS);

    private final Faults ownFaults = new Faults();
    private final ProjectFolder folder;
    private final Language language;
    private final Environment environment;
    private final ZoneId zone;
    private final Retry retry;
    private final ClassLoader libraries;
    private final Map<String, Connector> connectors;
    private final List<Settings> alerts;
    private final Optional<Settings> queue;
    private final Duration retention;
    private final StateSetting state;
    private @Nullable Supplier<Ledger> ledger;
    private final Map<String, Settings> connections;
    private final Map<String, Link> links = new HashMap<>();

    public Project(ProjectFolder folder, Map<String, String> realEnvironment, Secrets secrets) {
        this(folder, folder.settings(), new Environment(realEnvironment, folder.secrets(), secrets));
        ownFaults.throwIfAny();
    }

    /** A setting that has a fault takes a stand-in, so that the rest can still be checked. */
    private Project(ProjectFolder folder, TextFile file, Environment environment) {
        this.folder = folder;
        this.environment = environment;
        Settings settings = Yaml.parse(file, environment);
        ownFaults.check(() -> SETTINGS.check(settings));
        ownFaults.ruleOutTheirLines();
        this.language = read(
                settings,
                "language",
                given ->
                        Language.find(given.text()).orElseThrow(() -> given.error(Message.of("project.must-en-zh-cn"))),
                Language.ENGLISH);
        this.zone = ownFaults.attempt(() -> zone(settings)).orElse(ZoneOffset.UTC);
        this.alerts = read(settings, "alerts", Settings::items, List.of());
        this.queue = settings.find("queue");
        this.retention = read(settings, "retention", span -> span.duration(Duration.ofDays(1)), DEFAULT_RETENTION);
        this.libraries = Libraries.of(folder.jars());
        this.connectors = Libraries.connectors(libraries);
        this.retry = read(settings, "retry", Retry::of, Retry.DEFAULT);
        this.connections = settings.find("connections").map(Settings::entries).orElse(Map.of());
        this.state = new StateSetting(settings, this);
    }

    private <T> T read(Settings settings, String key, Function<Settings, T> reader, T standard) {
        return settings.find(key)
                .flatMap(given -> ownFaults.attempt(() -> reader.apply(given)))
                .orElse(standard);
    }

    /** Every fault of a project that will not load, as far as its settings can be read at all. */
    public static List<Message> faultsOf(ProjectFolder folder, Map<String, String> realEnvironment, Secrets secrets) {
        return new Project(folder, folder.settings(), new Environment(realEnvironment, folder.secrets(), secrets))
                .check();
    }

    private static ZoneId zone(Settings settings) {
        return zoneOf(settings.find("timezone")
                .orElseThrow(() -> settings.error(Message.of("project.needs-zone-times-timezone"))));
    }

    static ZoneId zoneOf(Settings setting) {
        String name = setting.text().strip();
        try {
            return ZoneId.of(ZoneId.getAvailableZoneIds().stream()
                    .filter(name::equalsIgnoreCase)
                    .findFirst()
                    .orElse(name));
        } catch (DateTimeException e) {
            throw setting.error(Message.of("project.not-known-zone-all"));
        }
    }

    public ProjectFolder folder() {
        return folder;
    }

    public ZoneId zone() {
        return zone;
    }

    public Language language() {
        return language;
    }

    Retry retry() {
        return retry;
    }

    Map<String, Connector> connectors() {
        return connectors;
    }

    public ClassLoader libraries() {
        return libraries;
    }

    /** Says where look-ups find what other scenarios delivered. It is asked only when one does. */
    public void keepsRecordsIn(Supplier<Ledger> opener) {
        ledger = opener;
    }

    public Store store() {
        return state.store();
    }

    public Ledger openLedger() {
        return state.open();
    }

    Deliveries deliveries() {
        return requireNonNull(ledger, "no ledger was given").get().deliveries();
    }

    public Environment environment() {
        return environment;
    }

    public Secrets secrets() {
        return environment.secrets();
    }

    /** How long history is kept. */
    public Duration retention() {
        return retention;
    }

    public List<String> alertConnections() {
        return alerts.stream().map(Settings::text).toList();
    }

    public Notifier notifier(String connection, CamelContext camel) {
        Settings reference = alerts.get(alertConnections().indexOf(connection));
        link(reference).attach(camel);
        return link(reference).connection().notifier(reference);
    }

    public Optional<CallQueue> queue(CamelContext camel) {
        queue.map(this::link).ifPresent(link -> link.attach(camel));
        return queue.map(reference -> link(reference).connection().queue(reference));
    }

    public List<String> scenarioNames() {
        return List.copyOf(folder.scenarioFiles().keySet());
    }

    /** The scenario that a person means by a name, or by its file's path. */
    public String scenarioName(String typed) {
        List<String> names = scenarioNames();
        String name = names.contains(typed)
                ? typed
                : typed.replaceFirst("^.*[/\\\\]", "").replaceFirst("(?i)\\.ya?ml$", "");
        if (names.contains(name)) {
            return name;
        }
        throw folder.misnamedScenarios().stream()
                .findFirst()
                .orElseGet(() -> new Location("scenarios/" + name + ".yaml", 1)
                        .error(Message.of("project.no-such-scenario", Spelling.suggest(name, names))));
    }

    public Scenario scenario(String typed) {
        Map<String, String> files = folder.scenarioFiles();
        String name = files.containsKey(typed) ? typed : scenarioName(typed);
        return draft(name, folder.read(requireNonNull(files.get(name))));
    }

    public TextFile file(String scenario) {
        return folder.read(requireNonNull(folder.scenarioFiles().get(scenarioName(scenario))));
    }

    /** As it would be with this text in its file. */
    public Scenario draft(String name, TextFile text) {
        return ScenarioFile.load(this, name, text, Vocabulary.ofRecord(Vocabulary.Fields.OPTIONAL, zone));
    }

    /** With steps that cannot see the environment, for a screen on which people try expressions. It must not be run. */
    public Scenario exhibit(String name, TextFile text) {
        return ScenarioFile.load(
                this,
                name,
                text,
                Vocabulary.ofRecord(Vocabulary.Fields.OPTIONAL, zone).hidingEnvironment(true));
    }

    /** The connection that a source or a target names. */
    synchronized Link link(Settings reference) {
        Settings settings = connections.get(reference.text());
        if (settings == null) {
            throw reference.error(Message.of(
                    "project.is-not-in",
                    reference.text(),
                    ProjectFolder.SETTINGS,
                    Spelling.suggest(reference.text(), connections.keySet())));
        }
        return open(settings);
    }

    /** Whether the source or a target of this scenario keeps its times in another zone. */
    boolean mixesZones(Settings scenario) {
        return Stream.of("source", "target")
                .flatMap(part -> scenario.find(part).stream())
                .flatMap(part -> part.items().stream())
                .filter(Settings::isMapping)
                .flatMap(part -> part.find("connection").stream())
                .map(reference -> connections.get(reference.text()))
                .anyMatch(connection -> connection != null
                        && ConnectionZone.of(connection, zone).setting().isPresent());
    }

    /** The settings of the connection that a person means by a name. */
    public Settings connection(String typed) {
        return Optional.ofNullable(connections.get(typed))
                .orElseThrow(() -> new ConfigException(Message.of(
                        "project.is-not-in",
                        typed,
                        ProjectFolder.SETTINGS,
                        Spelling.suggest(typed, connections.keySet()))));
    }

    public synchronized Link open(Settings connection) {
        return links.computeIfAbsent(connection.name(), name -> Link.open(connection, this));
    }

    @Override
    public Connection find(String name) {
        return open(connection(name)).connection();
    }

    @Override
    public Connection attach(String name, CamelContext camel) {
        Link link = open(connection(name));
        link.attach(camel);
        link.countCallsIn(
                requireNonNull(ledger, "no ledger was given").get().calls(),
                notice -> LoggerFactory.getLogger(Project.class).info("{}", notice));
        return link.connection();
    }

    /** Every fault of the connections and the scenarios. */
    public List<Message> check() {
        return check(sound -> {});
    }

    public List<Message> check(Consumer<Scenario> sound) {
        Set<Message> faults = new LinkedHashSet<>(ownFaults.all());
        List<Runnable> loads = new ArrayList<>();
        connections.values().forEach(connection -> loads.add(() -> open(connection)));
        alerts.forEach(reference -> loads.add(() -> link(reference).connection().notifier(reference)));
        queue.ifPresent(
                reference -> loads.add(() -> link(reference).connection().queue(reference)));
        loads.add(state::check);
        List<Scenario> loaded = new ArrayList<>();
        scenarioNames()
                .forEach(name -> loads.add(() -> {
                    Scenario scenario = scenario(name);
                    refuseCircles(scenario);
                    refuseSharedHook(scenario, loaded);
                    loaded.add(scenario);
                    sound.accept(scenario);
                }));
        for (Runnable load : loads) {
            try {
                load.run();
            } catch (ConfigException e) {
                faults.addAll(e.faults());
            }
        }
        folder.misnamedScenarios().forEach(fault -> faults.add(Message.from(fault)));
        return List.copyOf(faults);
    }

    public static void refuseSharedHook(Scenario scenario, List<Scenario> others) {
        for (Scenario other : others) {
            if (scenario.input().origin() instanceof Hook hook
                    && other.input().origin() instanceof Hook theirs
                    && hook.path().equals(theirs.path())
                    && !other.name().equals(scenario.name())) {
                throw scenario.input()
                        .location()
                        .error(Message.of("project.webhook-already-use-another", other.name(), hook.path()));
            }
        }
    }

    public void refuseCircles(Scenario start) {
        Set<String> reached = new HashSet<>();
        Deque<String> next = new ArrayDeque<>(start.timing().after());
        while (!next.isEmpty()) {
            String name = next.pop();
            if (name.equals(start.name())) {
                throw start.timing().afterAt().error(Message.of("project.after-goes-round-circle", name));
            }
            if (reached.add(name)) {
                next.addAll(scenario(name).timing().after());
            }
        }
    }
}
