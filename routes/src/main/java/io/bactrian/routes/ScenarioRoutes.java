package io.bactrian.routes;

import static java.util.Objects.requireNonNull;

import io.bactrian.connectors.ConnectorEndpoint;
import io.bactrian.routes.config.RetryPolicy;
import io.bactrian.routes.config.Scenario;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.TemplatedRouteBuilder;
import org.apache.camel.model.Model;
import org.apache.camel.model.ProcessorDefinitionHelper;
import org.apache.camel.model.ToDefinition;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes each scenario's routes from the {@link RouteTemplates}, and makes them anew when its endpoints change. */
public final class ScenarioRoutes {
    /** Held while adding or removing a route: Camel checks a new one against a list that it does not guard. */
    public static final Object CHANGING_ROUTES = new Object();

    private static final Logger LOG = LoggerFactory.getLogger(ScenarioRoutes.class);

    private record Parameters(String source, List<String> targets, RetryPolicy retry) {
        static Parameters of(Scenario scenario) {
            return new Parameters(
                    scenario.input().endpoint(),
                    scenario.outputs().stream().map(Scenario.Output::endpoint).toList(),
                    scenario.timing().retry());
        }
    }

    private record Added(String id, Parameters parameters, List<String> routes) {}

    private final CamelContext camel;
    private final String suffix;
    private final Map<String, Added> byScenario = new ConcurrentHashMap<>();

    /** @param suffix after the scenario's name, in the ids */
    ScenarioRoutes(CamelContext camel, String suffix) {
        this.camel = camel;
        this.suffix = suffix;
    }

    /** What the ids of the scenario's routes begin with. Asked while it has no run under way. */
    String idFor(Scenario scenario) {
        Parameters parameters = Parameters.of(scenario);
        Added known = byScenario.get(scenario.name());
        if (known != null && known.parameters.equals(parameters)) {
            return known.id;
        }
        synchronized (CHANGING_ROUTES) {
            remove(scenario.name());
            Added added =
                    new Added(freeId(ConnectorEndpoint.plain(scenario.name()) + suffix), parameters, new ArrayList<>());
            add(added, RouteTemplates.READ, "read", Map.of());
            add(added, RouteTemplates.PROCESS, "process", Map.of());
            add(added, RouteTemplates.LOOKUP, "lookup", Map.of());
            add(added, RouteTemplates.DEAD_LETTER, "dead-letter", Map.of());
            if (!scenario.isPushed()) {
                add(added, RouteTemplates.SOURCE, "source", Map.of("endpoint", parameters.source));
            }
            for (int index = 0; index < parameters.targets.size(); index++) {
                String target = "target-" + (index + 1);
                add(added, RouteTemplates.BATCHES, target + ".batches", Map.of("target", target));
                add(
                        added,
                        RouteTemplates.TARGET,
                        target,
                        Map.of("target", target, "endpoint", parameters.targets.get(index)));
            }
            byScenario.put(scenario.name(), added);
            return added.id;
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

    private void add(Added scenario, String template, String route, Map<String, Object> more) {
        String id = scenario.id + "." + route;
        scenario.routes.add(TemplatedRouteBuilder.builder(camel, template)
                .routeId(id)
                .prefixId(id + ":")
                .parameter("id", scenario.id)
                .parameter("redeliveries", scenario.parameters.retry.attempts() - 1)
                .parameter("delay", scenario.parameters.retry.delay().toMillis())
                .parameters(more)
                .add());
        // So that weaveByToUri finds the endpoint, and a dump of the route shows it.
        ProcessorDefinitionHelper.filterTypeInOutputs(
                        requireNonNull(camel.getCamelContextExtension().getContextPlugin(Model.class))
                                .getRouteDefinition(id)
                                .getOutputs(),
                        ToDefinition.class)
                .stream()
                .filter(to -> to.getUri().equals("{{endpoint}}"))
                .forEach(to -> to.setUri(String.valueOf(more.get("endpoint"))));
    }

    void removeAll() {
        byScenario.keySet().forEach(this::remove);
    }

    private void remove(String scenario) {
        synchronized (CHANGING_ROUTES) {
            Added added = byScenario.remove(scenario);
            // A context that is stopping stops its routes itself.
            for (String route : added == null || camel.isStopping() ? List.<String>of() : added.routes) {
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
