package io.bactrian.routes.schedule;

import io.bactrian.ledger.Ledger;
import io.bactrian.routes.config.Project;
import io.bactrian.routes.config.Scenario;
import io.bactrian.routes.service.ServiceContext;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a scenario owes to those that its {@code after} names. */
public final class ScenarioDependencies {
    private final ServiceContext service;
    private final Map<String, Instant> successes = new HashMap<>();
    private @Nullable Instant waitingSince;
    private volatile String missing = "";

    ScenarioDependencies(ServiceContext service) {
        this.service = service;
    }

    /** The first that has never had a good run. Without its records, the follower would park its own. */
    public static Optional<String> neverSucceeded(Scenario dependent, Ledger ledger) {
        return dependent.timing().after().stream()
                .filter(dependency ->
                        ledger.history().lastSuccess(dependency, 0).isEmpty())
                .findFirst();
    }

    public static Message waitsFor(String dependency, Project project) {
        return Message.of(
                "service.waits-first-good-run", dependency, project.folder().command("run", dependency));
    }

    /** Whether a run that is due must wait. Only runs that were due when the wait began count, so that it ends. */
    boolean holdBack(Scenario dependent) {
        Instant since = Objects.requireNonNullElseGet(waitingSince, Instant::now);
        waitingSince = since;
        if (dependent.timing().after().stream()
                .flatMap(name -> service.workers().apply(name).stream())
                .anyMatch(dependency -> dependency.owesRunDueBy(since))) {
            return true;
        }
        waitingSince = null;
        Optional<String> dependency = neverSucceeded(dependent, service.ledger());
        dependency.filter(name -> !name.equals(missing)).ifPresent(name -> {
            Message words = waitsFor(name, service.project());
            service.listener().notice(Message.text(dependent.name(), ": ", words));
            // A leader that has failed has an alert of its own.
            if (service.ledger().history().lastRun(name).isEmpty()) {
                service.alerts().failing(dependent.name(), words);
            }
        });
        missing = dependency.orElse("");
        return dependency.isPresent();
    }

    /** Whether the follower waits for a leader's first good run, which may never come. */
    boolean isMissingOne() {
        return !missing.isEmpty();
    }

    /** @return whether a leader's recovery has made dead letters due */
    boolean makeLettersDue(Scenario dependent) {
        Ledger ledger = service.ledger();
        int due = 0;
        for (String dependency : dependent.timing().after()) {
            Optional<Instant> success = ledger.history().lastSuccess(dependency, 0);
            if (success.isPresent() && !success.get().equals(successes.get(dependency))) {
                if (ledger.deadLetters().countOpen(dependent.name()) > 0) {
                    due += ledger.dependentLetters().makeLettersDue(dependent.name(), dependency, Instant.now());
                }
                successes.put(dependency, success.get());
            }
        }
        return due > 0;
    }
}
