package io.bactrian.app.server;

import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RunCounts;
import io.bactrian.ledger.RunHistoryReader;
import io.bactrian.ledger.RunSummary;
import io.bactrian.ledger.ScenarioState;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.service.Service;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.CamelContext;

/** Counters of what this process did, and gauges that are read from the ledger when they are asked for. */
final class ServiceMetrics {
    private static final String SCENARIO = "scenario";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final Map<MultiGauge, Function<String, Optional<Long>>> gauges = new LinkedHashMap<>();
    private final Service service;

    ServiceMetrics(Ledger ledger, CamelContext camel, Service service) {
        camel.addRoutePolicyFactory(new RouteMetricsPolicyFactory(registry));
        this.service = service;
        RunHistoryReader history = ledger.history();
        gauge(
                "bactrian.dead.letters",
                "Open dead letters",
                name -> Optional.of(ledger.deadLetters().countOpen(name)));
        gauge(
                "bactrian.backlog",
                "Calls and messages not yet written",
                name -> Optional.of(ledger.inbox().backlog(name)));
        gauge(
                "bactrian.last.success.timestamp.seconds",
                "When a run last went well",
                name -> history.lastSuccess(name, 0).map(Instant::getEpochSecond));
        gauge(
                "bactrian.watermark.timestamp.seconds",
                "Up to when the source is read",
                name -> history.state(name).flatMap(ScenarioState::watermark).map(Instant::getEpochSecond));
    }

    private void gauge(String name, String description, Function<String, Optional<Long>> value) {
        gauges.put(MultiGauge.builder(name).description(description).register(registry), value);
    }

    void ran(RunSummary run) {
        registry.counter("bactrian.runs", SCENARIO, run.scenario(), "status", CommonMessages.of(run.status()))
                .increment();
        RunCounts counts = run.counts();
        countRecords(run, "filtered", counts.filtered());
        countRecords(run, "unchanged", counts.unchanged());
        countRecords(run, "delivered", counts.delivered());
        countRecords(run, "dead", counts.dead());
    }

    private void countRecords(RunSummary run, String state, long count) {
        registry.counter("bactrian.records", SCENARIO, run.scenario(), "state", state)
                .increment((int) count);
    }

    void called(String scenario, int status) {
        registry.counter("bactrian.webhook.calls", SCENARIO, scenario, "status", Integer.toString(status))
                .increment();
    }

    synchronized String scrape() {
        gauges.forEach((gauge, value) -> {
            List<MultiGauge.Row<?>> rows = new ArrayList<>();
            for (Scenario scenario : service.scenarios()) {
                String name = scenario.name();
                value.apply(name).ifPresent(number -> rows.add(MultiGauge.Row.of(Tags.of(SCENARIO, name), number)));
            }
            gauge.register(rows, true);
        });
        return registry.scrape();
    }
}
