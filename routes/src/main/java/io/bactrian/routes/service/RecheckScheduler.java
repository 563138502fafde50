package io.bactrian.routes.service;

import io.bactrian.ledger.ScenarioBusyException;
import io.bactrian.routes.config.NamedConnection;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.recheck.Recheck;
import io.bactrian.routes.recheck.RecheckReport;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.slf4j.LoggerFactory;

/** Does the rechecks that are due, one at a time, beside the scenarios' own runs. */
record RecheckScheduler(ServiceContext service, Supplier<List<Scenario>> scenarios) {
    void doWhatIsDue() {
        scenarios.get().stream()
                .filter(scenario ->
                        scenario.isPushed() || scenario.timing().schedule().isPresent())
                .filter(scenario ->
                        scenario.timing().enabled() && !service.ledger().ticks().isPaused(scenario.name()))
                // Scenarios may share their calls, so one that ran out of them last time goes first.
                .sorted(Comparator.comparing(scenario -> service.ledger()
                        .rechecks()
                        .find(scenario.name())
                        .filter(last ->
                                last.remarks().stream().anyMatch(remark -> remark.has(NamedConnection.SHARE_USED)))
                        .isEmpty()))
                .filter(scenario -> Recheck.isDue(scenario, service.ledger(), Instant.now()))
                .map(Scenario::name)
                .forEachOrdered(this::recheck);
    }

    private void recheck(String name) {
        try {
            // Loaded again, since a source serves one run at a time.
            RecheckReport report = new Recheck(
                            service.launcher(),
                            service.project().scenario(name),
                            service.project().folder().stateFolder())
                    .run(() -> service.project().sparing().scenario(name));
            report.delivery().ifPresent(service.listener()::ran);
            report.remarks().forEach(remark -> tell(name, remark));
            if (report.hasNew()) {
                String list = service.project().folder().command("findings list", name);
                tell(name, Message.of("recheck.findings-are-open", report.open(), list));
            }
            service.alerts().afterRecheck(name, Optional.empty());
        } catch (ScenarioBusyException onAnotherNode) {
            LoggerFactory.getLogger(RecheckScheduler.class).debug("{} is being rechecked already", name);
        } catch (MessageException e) {
            if (!service.launcher().isStopping()) {
                tell(
                        name,
                        Message.of("recheck.failed", service.project().secrets().mask(e.message())));
                service.alerts().afterRecheck(name, Optional.of(e.message()));
            }
        }
    }

    private void tell(String name, Message words) {
        service.listener().notice(Message.text(name, ": ", words));
    }
}
