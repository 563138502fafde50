package io.bactrian.app.bootstrap;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectionRegistry;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import io.bactrian.transforms.settings.FileLocation;
import io.bactrian.transforms.settings.Settings;
import io.bactrian.transforms.settings.SpellingSuggester;
import io.bactrian.transforms.settings.TextFile;
import java.io.IOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.camel.CamelContext;
import org.apache.camel.Endpoint;
import org.apache.camel.Exchange;
import org.apache.camel.MultipleConsumersSupport;
import org.apache.camel.Route;
import org.apache.camel.impl.DefaultCamelContext;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.apache.camel.spi.PropertiesSource;
import org.apache.camel.support.PluginHelper;
import org.apache.camel.support.ResourceHelper;
import org.apache.camel.util.IOHelper;
import org.apache.camel.util.URISupport;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** A project's own Camel routes, from {@code routes/*.camel.yaml}. */
public final class ProjectRouteLoader {
    private static final Pattern LINE = Pattern.compile(", line (\\d+), column");
    private static final Pattern KAMELET = Pattern.compile("kamelet:(?://)?([a-z-]+)[^?]*\\?(.*)");
    private static final Pattern OPTION = Pattern.compile("\\{\\{(\\w+)}}");

    /** Puts a route to work. */
    public interface Host {
        void add(String file, int place, RouteDefinition route) throws Exception;
    }

    private ProjectRouteLoader() {}

    /** Gives routes and URIs the connections, <code>{{env.NAME}}</code> and <code>{{project}}</code>, the project's folder. */
    static void offerValues(CamelContext camel, Project project) {
        camel.getGlobalOptions().put(Exchange.LOG_EIP_NAME, "io.bactrian.route");
        camel.getRegistry().bind("connections", ConnectionRegistry.class, project);
        camel.getPropertiesComponent().addPropertiesSource(new PropertiesSource() {
            @Override
            public String getName() {
                return "project";
            }

            @Override
            public @Nullable String getProperty(String name) {
                if (name.startsWith("env.")) {
                    String variable = name.substring("env.".length());
                    return project.environment().find(variable).orElse(null);
                }
                Path root = project.folder().root();
                return name.equals("project") ? root.toAbsolutePath().toString() : null;
            }
        });
    }

    /** Reads a file's routes, and starts none. */
    private static List<RouteDefinition> parse(TextFile file, Project project) {
        CamelContext scratch = scratch(project);
        try {
            PluginHelper.getRoutesLoader(scratch).loadRoutes(ResourceHelper.fromString(file.name(), file.text()));
            return List.copyOf(model(scratch).getRouteDefinitions());
        } catch (Exception e) {
            throw fault(file, 1, e);
        }
    }

    private static CamelContext scratch(Project project) {
        CamelContext scratch = new DefaultCamelContext();
        scratch.setApplicationContextClassLoader(project.libraries());
        offerValues(scratch, project);
        return scratch;
    }

    /** Builds the routes as the service would, which finds a missing component or data format. None starts or connects. */
    static List<Message> faults(Project project) {
        List<Message> faults = new ArrayList<>();
        if (project.routeFiles().isEmpty()) {
            return faults;
        }
        CamelContext trial = scratch(project);
        trial.setAutoStartup(false);
        trial.getGlobalEndpointConfiguration().setLazyStartProducer(true);
        trial.start();
        try {
            for (TextFile file : project.routeFiles()) {
                try {
                    add(file, project, (name, place, route) -> {
                        model(trial).addRouteDefinition(route);
                        refuseSecondConsumer(trial, route.getRouteId());
                    });
                } catch (ConfigException e) {
                    faults.add(Message.from(e));
                }
            }
        } finally {
            trial.stop();
        }
        return faults;
    }

    static void refuseStepWithNoRoute(Scenario scenario, Project project) {
        for (Settings to : scenario.connections().stream()
                .flatMap(connection -> connection.step().stream())
                .toList()) {
            String wanted = baseUri(to.text());
            if (wanted.startsWith("direct:")
                    && project.routeFiles().stream()
                            .flatMap(file -> parse(file, project).stream())
                            .noneMatch(route ->
                                    baseUri(route.getInput().getEndpointUri()).equals(wanted))) {
                throw to.location().error("endpoint.no-route-routes-camel", wanted);
            }
        }
    }

    private static String baseUri(String uri) {
        return StringUtils.substringBefore(uri.strip(), "?").replace("://", ":");
    }

    /** Camel looks for this only as a route starts. */
    private static void refuseSecondConsumer(CamelContext trial, String route) {
        Endpoint from = requireNonNull(trial.getRoute(route)).getEndpoint();
        boolean shared = from instanceof MultipleConsumersSupport support && support.isMultipleConsumersSupported();
        Predicate<Route> sameStart = other -> other.getEndpoint().equals(from);
        if (!shared && trial.getRoutes().stream().filter(sameStart).count() > 1) {
            throw new IllegalArgumentException("another route starts from " + from);
        }
    }

    static void addDirect(CamelContext camel, Project project) {
        add(project, (file, place, route) -> {
            if (route.getInput().getEndpointUri().matches("(?s)direct\\b.*")) {
                model(camel).addRouteDefinition(route);
            }
        });
    }

    public static void add(Project project, Host host) {
        project.routeFiles().forEach(file -> add(file, project, host));
    }

    private static void add(TextFile file, Project project, Host host) {
        List<RouteDefinition> routes = parse(file, project);
        for (int place = 0; place < routes.size(); place++) {
            try {
                refuseUnknownOptions(routes.get(place));
                host.add(file.name(), place, routes.get(place));
            } catch (Exception e) {
                throw fault(file, routes.get(place).getInput().getLineNumber() + 1, e);
            }
        }
    }

    /** Camel would ignore a misspelt option of a Kamelet, such as its filter. */
    private static void refuseUnknownOptions(RouteDefinition route) throws IOException, URISyntaxException {
        List<String> uris = new ArrayList<>(List.of(route.getInput().getEndpointUri()));
        ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ToDefinition.class)
                .forEach(to -> uris.add(to.getEndpointUri()));
        for (String uri : uris) {
            Matcher kamelet = KAMELET.matcher(uri);
            URL file = kamelet.matches()
                    ? ProjectRouteLoader.class.getResource("/kamelets/" + kamelet.group(1) + ".kamelet.yaml")
                    : null;
            if (file == null) {
                continue;
            }
            String text = IOHelper.loadText(file.openStream());
            List<String> known = OPTION.matcher(text)
                    .results()
                    .map(option -> option.group(1))
                    .distinct()
                    .toList();
            for (String option : URISupport.parseQuery(kamelet.group(2), true).keySet()) {
                if (!known.contains(option)) {
                    Message hint = SpellingSuggester.suggest(option, known);
                    throw new ConfigException("cli.kamelet-has-no-option", kamelet.group(1), option, hint);
                }
            }
        }
    }

    private static Model model(CamelContext camel) {
        return requireNonNull(camel.getCamelContextExtension().getContextPlugin(Model.class));
    }

    /** The parser's own message quotes the file, which may hold a secret, so only its unindented lines are kept. */
    private static ConfigException fault(TextFile file, int routeLine, Exception failure) {
        String words = String.valueOf(ExceptionUtils.getRootCause(failure).getMessage());
        String all = ExceptionUtils.stream(failure).map(Throwable::getMessage).collect(Collectors.joining());
        int line = LINE.matcher(all)
                .results()
                .map(found -> Integer.parseInt(found.group(1)))
                .reduce((first, last) -> last)
                .orElse(Math.max(1, routeLine));
        String unindented = words.lines()
                .filter(text -> !text.isBlank() && !text.startsWith(" "))
                .collect(Collectors.joining("; "));
        FileLocation location = new FileLocation(file.name(), line);
        return location.error("cli.camel-refuses-route", unindented.replaceAll("(?s)[(<\\[]org\\..*", ""));
    }
}
