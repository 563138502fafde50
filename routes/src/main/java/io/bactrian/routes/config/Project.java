package io.bactrian.routes.config;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.AlertNotifier;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionRegistry;
import io.bactrian.connectors.TokenStore;
import io.bactrian.connectors.WebhookCallQueue;
import io.bactrian.ledger.DeliveredRecords;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.LedgerStore;
import io.bactrian.transforms.expression.AllowedNames;
import io.bactrian.transforms.message.Language;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.EnvironmentVariables;
import io.bactrian.transforms.settings.SecretMasker;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.TextFile;
import io.bactrian.transforms.settings.YamlParser;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.apache.camel.CamelContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A project's connections and scenarios. They load when first wanted, so a broken one stops only its users. */
public final class Project implements ConnectionRegistry {
    private final ConfigErrors ownFaults = new ConfigErrors();
    private final ProjectFolder folder;
    private final EnvironmentVariables environment;
    private final ClassLoader libraries;
    private final ProjectFiles files;
    private final Optional<PromotedScenarios> promoted;
    private final LedgerOpener state;
    private final AtomicReference<@Nullable Supplier<Ledger>> ledger;
    private final AtomicReference<@Nullable List<TextFile>> routeFiles;
    private final ProjectSettings own;
    private final OpenConnections opened;

    public Project(ProjectFolder folder, Map<String, String> realEnvironment, SecretMasker secrets) {
        this(folder, folder.settings(), new EnvironmentVariables(realEnvironment, folder.secrets(), secrets));
        ownFaults.throwIfAny();
    }

    private Project(ProjectFolder folder, TextFile file, EnvironmentVariables environment) {
        this.folder = folder;
        this.environment = environment;
        Settings settings = YamlParser.parse(file, environment);
        this.own = ProjectSettings.read(settings, folder, ownFaults);
        this.libraries = ProjectLibraries.of(folder.jars());
        this.files = folder;
        this.promoted = Optional.empty();
        this.opened = new OpenConnections(ProjectLibraries.connectors(libraries), false);
        this.ledger = new AtomicReference<>();
        this.routeFiles = new AtomicReference<>();
        this.state = new LedgerOpener(settings, this);
    }

    private Project(Project same, ProjectFiles files, Optional<PromotedScenarios> promoted, OpenConnections opened) {
        this.files = files;
        this.promoted = promoted;
        this.opened = opened;
        this.folder = same.folder;
        this.environment = same.environment;
        this.libraries = same.libraries;
        this.state = same.state;
        this.ledger = same.ledger;
        this.routeFiles = same.routeFiles;
        this.own = same.own;
    }

    Project running(PromotedScenarios copies) {
        return new Project(this, folder, Optional.of(copies), opened.anew(false));
    }

    /** With connections of its own, which keep to a recheck's share of their calls. */
    public Project sparing() {
        return new Project(this, files, promoted, opened.anew(true));
    }

    boolean isSparing() {
        return opened.isSparing();
    }

    /** Present if its scenarios are not the files, but the copies that its environment runs. */
    public Optional<PromotedScenarios> promoted() {
        return promoted;
    }

    /** With the files as they are. */
    public Project written() {
        return promoted.map(PromotedScenarios::written).orElse(this);
    }

    ProjectFiles files() {
        return files;
    }

    /** When yesterday's summary is sent. */
    public Optional<LocalTime> summary() {
        return own.summary();
    }

    public Optional<BackupRule> backups() {
        return own.backups();
    }

    /** One that will not load, as far as its settings can be read at all. */
    static Project withFaults(ProjectFolder folder, Map<String, String> realEnvironment, SecretMasker secrets) {
        return new Project(
                folder, folder.settings(), new EnvironmentVariables(realEnvironment, folder.secrets(), secrets));
    }

    public ProjectFolder folder() {
        return folder;
    }

    /** Read once, since a service goes on running the routes that it started with. */
    public List<TextFile> routeFiles() {
        return requireNonNull(routeFiles.updateAndGet(read -> read == null ? folder.routeFiles() : read));
    }

    public ZoneId zone() {
        return own.zone();
    }

    public Language language() {
        return own.language();
    }

    RetryPolicy retry() {
        return own.retry();
    }

    ConnectorCatalog connectors() {
        return opened.catalog(files);
    }

    public ClassLoader libraries() {
        return libraries;
    }

    /** Says where tokens are kept, and where look-ups find what other scenarios delivered. It is asked only for those. */
    public void keepsRecordsIn(Supplier<Ledger> opener) {
        ledger.set(opener);
    }

    public LedgerStore store() {
        return state.store();
    }

    public Ledger openLedger() {
        return state.open();
    }

    TokenStore tokens() {
        return (name, renew) -> ledger.get() == null
                ? TokenStore.NONE.update(name, renew)
                : ledger().logins().update(name, renew);
    }

    private Ledger ledger() {
        return requireNonNull(ledger.get(), "no ledger was given").get();
    }

    DeliveredRecords deliveries() {
        return ledger().deliveries();
    }

    public EnvironmentVariables environment() {
        return environment;
    }

    public SecretMasker secrets() {
        return environment.secrets();
    }

    /** How long history is kept. */
    public Duration retention() {
        return own.retention();
    }

    public List<String> alertConnections() {
        return own.alerts().stream().map(Settings::text).toList();
    }

    public AlertNotifier notifier(String connection, CamelContext camel) {
        Settings reference = own.alerts().get(alertConnections().indexOf(connection));
        connectionFor(reference).attach(camel);
        return connectionFor(reference).opened().notifier(reference);
    }

    public Optional<WebhookCallQueue> queue(CamelContext camel) {
        own.queue().map(this::connectionFor).ifPresent(named -> named.attach(camel));
        return own.queue().map(reference -> connectionFor(reference).opened().queue(reference));
    }

    public List<String> scenarioNames() {
        return promoted.map(PromotedScenarios::names)
                .orElseGet(() -> List.copyOf(folder.scenarioFiles().keySet()));
    }

    /** For each scenario, something that changes whenever what is to run does. */
    public Map<String, String> scenarioStamps() {
        return promoted.map(PromotedScenarios::stamps).orElseGet(folder::scenarioStamps);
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
        promoted.filter(copies -> copies.written().scenarioNames().contains(name))
                .flatMap(copies -> copies.notice(name))
                .ifPresent(notice -> {
                    throw new ConfigException(Message.text(name, ": ", notice));
                });
        throw folder.misnamedScenarios().stream()
                .findFirst()
                .orElseGet(() ->
                        new ConfigException("project.no-such-scenario", name, SpellingSuggester.suggest(name, names)));
    }

    public Scenario scenario(String typed) {
        String name = scenarioName(typed);
        Scenario scenario = withFilesOf(name).draft(name, file(name));
        return promoted.filter(copies -> copies.isDisabledInFile(name)).isPresent() ? scenario.disabled() : scenario;
    }

    private Project withFilesOf(String name) {
        return promoted.map(copies -> new Project(this, copies.copy(name), promoted, opened))
                .orElse(this);
    }

    public TextFile file(String scenario) {
        String name = scenarioName(scenario);
        return promoted.map(copies -> copies.copy(name).scenario(name))
                .orElseGet(
                        () -> folder.read(requireNonNull(folder.scenarioFiles().get(name))));
    }

    /** With its template filled in, and not checked. */
    Settings settingsOf(String name) {
        return ScenarioTemplates.expand(YamlParser.parse(file(name), environment), withFilesOf(name));
    }

    /** As it would be with this text in its file. */
    public Scenario draft(String name, TextFile text) {
        return ScenarioParser.load(this, name, text, AllowedNames.ofRecord(AllowedNames.Fields.OPTIONAL, zone()));
    }

    /** With steps that cannot see the environment, for a screen on which people try expressions. It must not be run. */
    public Scenario draftWithoutSecrets(String name, TextFile text) {
        AllowedNames names = AllowedNames.ofRecord(AllowedNames.Fields.OPTIONAL, zone());
        return ScenarioParser.load(this, name, text, names.hidingEnvironment(true));
    }

    /** The connection that a source or a target names. */
    NamedConnection connectionFor(Settings reference) {
        return open(findConnection(reference.text())
                .orElseThrow(() -> reference.error(noSuchConnection(reference.text()))));
    }

    public List<String> connectionNames() {
        return List.copyOf(own.connections().keySet());
    }

    Optional<Settings> findConnection(String name) {
        return Optional.ofNullable(own.connections().get(name));
    }

    /** The settings of the connection that a person means by a name. */
    public Settings connection(String typed) {
        return findConnection(typed).orElseThrow(() -> new ConfigException(noSuchConnection(typed)));
    }

    private Message noSuchConnection(String name) {
        Message hint = SpellingSuggester.suggest(name, own.connections().keySet());
        return Message.of("project.is-not-in", name, ProjectFolder.SETTINGS, hint);
    }

    public NamedConnection open(Settings connection) {
        return opened.open(connection, this);
    }

    @Override
    public Connection find(String name) {
        return open(connection(name)).opened();
    }

    @Override
    public Connection attach(String name, CamelContext camel) {
        NamedConnection named = open(connection(name));
        named.attach(camel);
        named.countCallsIn(
                ledger().calls(),
                notice -> LoggerFactory.getLogger(Project.class).info("{}", notice));
        return named.opened();
    }

    /** What throws the faults of its own settings and of its connections. */
    List<Runnable> checks() {
        List<Runnable> loads = new ArrayList<>(List.of(ownFaults::throwIfAny));
        // A trial edit of a vendor file must not keep the promoted copies from running.
        if (promoted.isEmpty()) {
            loads.addAll(connectors().checks());
            own.connections().values().forEach(connection -> loads.add(() -> open(connection)));
        }
        own.alerts()
                .forEach(reference ->
                        loads.add(() -> connectionFor(reference).opened().notifier(reference)));
        own.queue()
                .ifPresent(reference ->
                        loads.add(() -> connectionFor(reference).opened().queue(reference)));
        loads.add(state::check);
        return loads;
    }
}
