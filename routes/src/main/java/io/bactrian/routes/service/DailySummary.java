package io.bactrian.routes.service;

import io.bactrian.ledger.RecheckStore;
import io.bactrian.ledger.RunHistoryReader;
import io.bactrian.routes.check.ScenarioStatus;
import io.bactrian.routes.check.ScenarioStatus.Health;
import io.bactrian.transforms.data.Times;
import io.bactrian.transforms.message.Message;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Yesterday in one message, with a line for each scenario. One node sends it, at its time or as soon as the service runs again. */
record DailySummary(ServiceContext service, LocalTime at) {
    void sendIfDue() {
        ZonedDateTime now = ZonedDateTime.now(service.project().zone());
        if (!now.toLocalTime().isBefore(at)) {
            LocalDate yesterday = now.toLocalDate().minusDays(1);
            service.alerts().summary(yesterday, () -> words(yesterday));
        }
    }

    /** Those that need a person come first, since a robot cuts a long message short. */
    private Message words(LocalDate day) {
        List<ScenarioStatus> all = ScenarioStatus.ofAll(service.project(), service.ledger()).stream()
                .sorted(Comparator.comparing(DailySummary::isWell))
                .toList();
        long unwell = all.stream().filter(status -> !isWell(status)).count();
        Message heading = unwell == 0
                ? Message.of("summary.all-is-well", day)
                : Message.of("summary.some-need-a-person", day, unwell);
        return Message.join(
                "\n",
                Stream.concat(Stream.of(heading), all.stream().map(status -> line(status, day)))
                        .toList());
    }

    private static boolean isWell(ScenarioStatus status) {
        return status.dead() == 0
                && status.findings() == 0
                && Set.of(Health.OK, Health.RUNNING, Health.NEVER_RUN, Health.PAUSED)
                        .contains(status.health());
    }

    private Message line(ScenarioStatus status, LocalDate day) {
        ZoneId zone = service.project().zone();
        RunHistoryReader.Activity runs = service.ledger()
                .history()
                .activity(
                        status.name(),
                        day.atStartOfDay(zone).toInstant(),
                        day.plusDays(1).atStartOfDay(zone).toInstant());
        Optional<RecheckStore.State> recheck = service.ledger().rechecks().find(status.name());
        Message checked = recheck.flatMap(RecheckStore.State::checkedAt)
                .map(time -> Message.of("summary.rechecked", Times.print(time, zone)))
                .orElse(Message.of("summary.not-rechecked"));
        Message line = Message.of(
                "summary.line",
                status.name(),
                Message.state(status.health()),
                runs.delivered(),
                runs.runs(),
                runs.failed(),
                status.dead(),
                status.findings(),
                checked);
        return Message.join(
                "\n  ",
                Stream.concat(Stream.of(line), recheck.stream().flatMap(last -> last.remarks().stream()))
                        .toList());
    }
}
