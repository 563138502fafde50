package io.bactrian.routes;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.routes.config.RetryPolicy;
import io.bactrian.routes.config.Scenario;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.model.ModelLifecycleStrategySupport;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.model.ToDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes each scenario's routes from the {@link RouteTemplates}, and makes them anew when its endpoints change. */
public final class ScenarioRoutes {
    /** Held while adding or removing a route: Camel checks a new one against a list that it does not guard. */
    public static final Object CHANGING_ROUTES = new Object();

    private static final Logger LOG = LoggerFactory.getLogger(ScenarioRoutes.class);

    private static final String ROUTE_ID = "bactrianRouteId";

    private record Parameters(String source, List<String> targets, RetryPolicy retry) {
        static Parameters of(Scenario scenario) {
            return new Parameters(
                    scenario.input().endpoint(),
                    scenario.outputs().stream().map(Scenario.Output::endpoint).toList(),
                    scenario.timing().retry());
        }
    }

    /** One scenario's routes. A route takes time and memory, so each is added when it is first needed. */
    final class Routes {
        private final String id;
        private final Parameters parameters;
        private final Set<String> added = ConcurrentHashMap.newKeySet();

        private Routes(String id, Parameters parameters) {
            this.id = id;
            this.parameters = parameters;
        }

        /** What the routes' ids begin with. */
        String id() {
            return id;
        }

        void addAll() {
            Stream.of("source", "lookup", "dead-letter").forEach(this::add);
            IntStream.range(0, parameters.targets.size()).forEach(this::addTarget);
        }

        void addTarget(int index) {
            String target = "target-" + (index + 1);
            add(RouteTemplates.BATCHES, target + ".batches", Map.of("target", target));
            add(RouteTemplates.TARGET, target, Map.of("target", target, "endpoint", parameters.targets.get(index)));
        }

        /** @param route its template's name, without the prefix */
        void add(String route) {
            add("bactrian-" + route, route, Map.of("endpoint", parameters.source));
        }

        private void add(String template, String route, Map<String, Object> more) {
            String routeId = id + "." + route;
            if (added.contains(routeId)) {
                return;
            }
            synchronized (CHANGING_ROUTES) {
                if (!added.contains(routeId)) {
                    TemplatedRouteBuilder.builder(camel, template)
                            .prefixId(routeId + ":")
                            .parameter(ROUTE_ID, routeId)
                            .parameter("id", id)
                            .parameter("redeliveries", parameters.retry.attempts() - 1)
                            .parameter("delay", parameters.retry.delay().toMillis())
                            .parameters(more)
                            .add();
                    added.add(routeId);
                }
            }
        }
    }

    private final CamelContext camel;
    private final String suffix;
    private final Map<String, Routes> byScenario = new ConcurrentHashMap<>();

    /** @param suffix after the scenario's name, in the ids */
    ScenarioRoutes(CamelContext camel, String suffix) {
        this.camel = camel;
        this.suffix = suffix;
    }

    /** With the routes that every run needs. Asked while the scenario has no run under way. */
    Routes of(Scenario scenario) {
        Parameters parameters = Parameters.of(scenario);
        Routes known = byScenario.get(scenario.name());
        if (known != null && known.parameters.equals(parameters)) {
            return known;
        }
        synchronized (CHANGING_ROUTES) {
            remove(scenario.name());
            Routes routes = new Routes(freeId(ConnectorEndpoint.plain(scenario.name()) + suffix), parameters);
            Stream.of("read", "process").forEach(routes::add);
            byScenario.put(scenario.name(), routes);
            return routes;
        }
    }

    /** Another project in the same Camel context may have a scenario of this name. */
    private String freeId(String name) {
        String id = name;
        for (int copy = 2; camel.getRoute(id + ".read") != null; copy++) {
            id = name + "-" + copy;
        }
        return id;
    }

    /** Completes a route just before it starts. Given its id any earlier, Camel would search all routes for one to replace. */
    static final class Completion extends ModelLifecycleStrategySupport {
        @Override
        public void onAddRouteDefinition(RouteDefinition route) {
            Map<String, Object> parameters = route.getTemplateParameters();
            if (parameters != null && parameters.get(ROUTE_ID) instanceof String id) {
                route.setId(id);
                // So that weaveByToUri finds the endpoint, and a dump of the route shows it.
                ProcessorDefinitionHelper.filterTypeInOutputs(route.getOutputs(), ToDefinition.class).stream()
                        .filter(to -> to.getUri().equals("{{endpoint}}"))
                        .forEach(to -> to.setUri(String.valueOf(parameters.get("endpoint"))));
            }
        }
    }

    void removeAll() {
        byScenario.keySet().forEach(this::remove);
    }

    private void remove(String scenario) {
        synchronized (CHANGING_ROUTES) {
            Routes routes = byScenario.remove(scenario);
            // A context that is stopping stops its routes itself.
            for (String route : routes == null || camel.isStopping() ? Set.<String>of() : routes.added) {
                try {
                    camel.getRouteController().stopRoute(route);
                    camel.removeRoute(route);
                } catch (Exception e) {
                    LOG.warn("a route could not be removed", e);
                }
            }
        }
    }
}
