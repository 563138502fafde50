package io.bactrian.routes;

import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.LedgerException;
import io.bactrian.ledger.RunStore;
import io.bactrian.routes.config.Scenario;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.data.RecordException;
import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.settings.ConfigException;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts one run's progress, pauses and failure into words. */
record RunProgressReporter(Scenario scenario, RunStore store, RunListener listener) {
    private static final Logger LOG = LoggerFactory.getLogger(RunProgressReporter.class);

    void progress() {
        listener.progress(store.counts());
    }

    void startingOver() {
        listener.notice(Message.of("delivery.table-wrote-gone-starts", scenario.name()));
    }

    void settling(Duration wait) {
        listener.notice(Message.of("delivery.earlier-write-had-no", Durations.print(wait)));
    }

    /** The log gets every attempt. The screen gets the cause only if the last one fails too. */
    void failed(TransientFailure failure, int attempt) {
        int attempts = scenario.timing().retry().attempts();
        LOG.warn("{}: attempt {} of {}: {}", scenario.name(), attempt, attempts, mask(failure));
        if (attempt >= attempts) {
            return;
        }
        Optional<Duration> wait = failure.retryAfter();
        if (wait.isPresent()) {
            listener.notice(Message.of("delivery.waiting-server-asks", Durations.print(wait.get())));
        } else if (attempt == 1) {
            String called = StringUtils.substringBefore(mask(failure).toString(), ": ");
            listener.notice(Message.of("delivery.call-did-not-go", called, attempts));
        }
    }

    Message cause(Throwable failure) {
        if (failure instanceof TransientFailure passing) {
            Optional<Message> asked =
                    passing.retryAfter().map(wait -> Message.of("delivery.server-asks-wait", Durations.print(wait)));
            return Message.text(mask(passing), asked.orElse(Message.NONE));
        }
        if (failure instanceof FatalFailure
                || failure instanceof ConfigException
                || failure instanceof LedgerException
                || failure instanceof RecordException) {
            return mask(failure);
        }
        LOG.error("{}: unexpected failure", scenario.name(), failure);
        return scenario.secrets().mask(Message.of("delivery.unexpected-failure-log-details", failure));
    }

    private Message mask(Throwable failure) {
        return scenario.secrets().mask(Message.from(failure));
    }
}
