package io.bactrian.app.console.web;

import io.bactrian.ledger.Ledger;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.service.Service;
import org.apache.camel.CamelContext;

/** What the console shows and steers. */
public record ConsoleContext(
        Project project, Ledger ledger, CamelContext camel, Service service, ConsoleAuth auth, ConsoleTasks tasks) {}
