package io.bactrian.routes.service;

import io.bactrian.ledger.Ledger;
import io.bactrian.routes.RunLauncher;
import io.bactrian.routes.alert.IncidentAlerter;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.schedule.ScenarioWorker;
import java.util.Optional;
import java.util.function.Function;
import org.apache.camel.CamelContext;

/** What the parts of a service share. */
public record ServiceContext(
        Project project,
        Ledger ledger,
        CamelContext camel,
        RunLauncher launcher,
        IncidentAlerter alerts,
        Service.Listener listener,
        Function<String, Optional<ScenarioWorker>> workers) {}
