package io.bactrian.routes.config;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.Assumption;
import io.bactrian.connectors.Connection;
import io.bactrian.connectors.ConnectionContext;
import io.bactrian.connectors.Connector;
import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.connectors.DoctorScope;
import io.bactrian.ledger.CallLog;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigErrors;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.camel.CamelContext;

/** An open connection, with the settings that every type of connection takes. */
public final class NamedConnection {
    private static final Duration DEFAULT_SETTLE = Duration.ofMinutes(2);

    private final Project project;
    private final ConnectionZone zone;
    private final Connection connection;
    private final LedgerRateLimiter throttle;
    private final Duration timeout;
    private final Duration settle;
    private boolean endpoint;
    private boolean attached;

    private NamedConnection(
            Project project,
            ConnectionZone zone,
            Connection connection,
            LedgerRateLimiter throttle,
            Duration timeout,
            Duration settle) {
        this.project = project;
        this.zone = zone;
        this.connection = connection;
        this.throttle = throttle;
        this.timeout = timeout;
        this.settle = settle;
    }

    static NamedConnection open(Settings settings, Project project) {
        Settings type = settings.require("type");
        Connector connector = project.connectors().get(type.text().toLowerCase(Locale.ROOT));
        if (connector == null) {
            throw type.error(Message.of(
                    "project.is-not-known",
                    type.text(),
                    SpellingSuggester.suggest(type.text(), project.connectors().keySet())));
        }
        ConfigErrors faults = new ConfigErrors();
        // Each variable that is not filled in, and not just the first.
        settings.entries().values().stream()
                .filter(value -> !value.isMapping()
                        && !value.isList()
                        && value.source().matches("\\$\\{env\\.\\w+}")
                        && !value.name().equals("password"))
                .forEach(value -> faults.check(value::text));
        Optional<NamedConnection> named = faults.attempt(() -> open(settings.name(), connector, settings, project));
        faults.throwIfAny();
        return named.orElseThrow();
    }

    /** For a source or a target that needs no connection, and whose own settings stand in for one. */
    static NamedConnection direct(String type, Settings settings, String scenario, Project project) {
        NamedConnection named =
                open(scenario + " " + type, requireNonNull(project.connectors().get(type)), settings, project);
        named.endpoint = type.equals("uri");
        return named;
    }

    private static NamedConnection open(String name, Connector connector, Settings settings, Project project) {
        settings.maskRequestParts();
        LedgerRateLimiter throttle = new LedgerRateLimiter(name, settings.find("rate"));
        Duration timeout = settings.find("timeout")
                .map(value -> value.duration(Duration.ofMillis(1)))
                .orElse(connector.defaultTimeout());
        ConnectionZone zone = ConnectionZone.of(settings, project.zone());
        return new NamedConnection(
                project,
                zone,
                connector.open(
                        settings,
                        new ConnectionContext(
                                name,
                                zone.own(),
                                timeout,
                                project.secrets(),
                                throttle,
                                project.folder().root(),
                                project.libraries())),
                throttle,
                timeout,
                settings.find("settle")
                        .map(value -> value.duration(Duration.ZERO))
                        .orElse(DEFAULT_SETTLE));
    }

    public String name() {
        return throttle.connection();
    }

    public ConnectionZone zone() {
        return zone;
    }

    Project project() {
        return project;
    }

    Connection opened() {
        return connection;
    }

    /** @param role source or target */
    String endpointUri(String role, Settings settings) {
        return connection
                .endpointUri(settings)
                .orElse("bactrian:" + role + "?connection=" + ConnectorEndpoint.plain(name()));
    }

    /** Whether it stands for a {@code uri} or a {@code to}, which may name one of the project's own routes. */
    boolean isEndpoint() {
        return endpoint;
    }

    public List<Assumption> assumptions(DoctorScope scope) {
        return connection.assumptions(scope);
    }

    public Duration timeout() {
        return timeout;
    }

    /** How long a write that had no answer may still land. */
    public Duration settle() {
        return settle;
    }

    /** Scenarios share a link, and the first to start attaches it. */
    public synchronized void attach(CamelContext camel) {
        if (!attached) {
            connection.attach(camel);
            attached = true;
        }
    }

    public void countCallsIn(CallLog calls, Consumer<Message> notices) {
        throttle.countIn(calls, notices);
    }
}
