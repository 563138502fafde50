package io.bactrian.app.server;

import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.NamedNode;
import org.apache.camel.Route;
import org.apache.camel.model.RouteDefinition;
import org.apache.camel.spi.RoutePolicy;
import org.apache.camel.spi.RoutePolicyFactory;
import org.apache.camel.support.RoutePolicySupport;
import org.jspecify.annotations.Nullable;

/** Times the exchanges of each scenario's routes, under the names that camel-micrometer uses. */
record RouteMetricsPolicyFactory(MeterRegistry registry) implements RoutePolicyFactory {
    @Override
    public @Nullable RoutePolicy createRoutePolicy(CamelContext camel, String id, NamedNode definition) {
        Map<String, Object> parameters = ((RouteDefinition) definition).getTemplateParameters();
        if (parameters == null || !(parameters.get("id") instanceof String scenario)) {
            return null;
        }
        Timer timer = registry.timer("camel.route.policy", "routeId", id, "scenario", scenario);
        Counter failures = registry.counter("camel.exchanges.failed", "routeId", id, "scenario", scenario);
        String property = "BactrianTimer-" + id;
        return new RoutePolicySupport() {
            @Override
            public void onExchangeBegin(Route route, Exchange exchange) {
                exchange.setProperty(property, Timer.start(registry));
            }

            @Override
            public void onExchangeDone(Route route, Exchange exchange) {
                if (exchange.removeProperty(property) instanceof Timer.Sample sample) {
                    sample.stop(timer);
                    failures.increment(exchange.isFailed() ? 1 : 0);
                }
            }
        };
    }
}
