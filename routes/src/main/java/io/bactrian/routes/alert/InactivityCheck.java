package io.bactrian.routes.alert;

import io.bactrian.ledger.Ledger;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.config.Schedule;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Notices a scenario that is not failing, and is not getting anywhere either. */
public final class InactivityCheck {
    private static final Duration SLACK = Duration.ofMinutes(30);

    private InactivityCheck() {}

    /** @param watchedSince time before this, when the service may have been down, does not count against it */
    public static void check(Scenario scenario, Ledger ledger, IncidentAlerter alerts, Instant watchedSince) {
        Optional<Duration> allowed = scenario.timing().silence();
        Optional<Schedule> schedule = scenario.timing().schedule();
        if (allowed.isEmpty() && schedule.isEmpty()) {
            return;
        }
        Optional<Instant> sign = ledger.history().lastSuccess(scenario.name(), allowed.isPresent() ? 1 : 0);
        Instant since = sign.filter(watchedSince::isBefore).orElse(watchedSince);
        Instant limit = allowed.map(since::plus)
                .orElseGet(() -> schedule.get()
                        .next(schedule.get().next(since, scenario.zone()), scenario.zone())
                        .plus(SLACK));
        if (Instant.now().isAfter(limit)) {
            Message words = allowed.isPresent()
                    ? Message.of("service.no-record-come-since")
                    : Message.of("service.no-run-finished-since");
            String time = Times.print(sign.orElse(since), scenario.zone());
            alerts.silence(scenario.name(), Optional.of(Message.text(Message.text(words, " "), time)));
        } else if (since.isAfter(watchedSince)) {
            alerts.silence(scenario.name(), Optional.empty());
        }
    }
}
