package io.bactrian.routes.alert;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.bactrian.connectors.AlertNotifier;
import io.bactrian.connectors.FatalFailure;
import io.bactrian.connectors.TransientFailure;
import io.bactrian.ledger.AlertStore;
import io.bactrian.ledger.Ledger;
import io.bactrian.ledger.RateLimitStore;
import io.bactrian.transforms.message.Message;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CodingErrorAction;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Sends the waiting alerts of one connection: as many as fit in a message, and no faster than the robots allow. */
record AlertSender(String connection, AlertNotifier notifier, Ledger ledger) {
    private static final Logger LOG = LoggerFactory.getLogger(AlertSender.class);
    /** Under the strictest robot's limits, which are 5 a second and 20 a minute. */
    private static final List<RateLimitStore.Rate> RATES = List.of(
            new RateLimitStore.Rate(3, Duration.ofSeconds(1)), new RateLimitStore.Rate(15, Duration.ofMinutes(1)));

    private static final Duration BEFORE_ANOTHER_TRY = Duration.ofSeconds(30);
    private static final Duration STALE = Duration.ofDays(1);
    private static final String BETWEEN = "\n\n";

    sealed interface Result {}

    record Idle() implements Result {}

    record Sent() implements Result {}

    record Failed(Message words, boolean lasting) implements Result {}

    Result deliver(Instant now) {
        AlertStore incidents = ledger.incidents();
        List<AlertStore.Alert> due = incidents.due(connection, now);
        if (due.isEmpty()
                || !ledger.calls().admit("alerts by " + connection, RATES, now).isZero()
                || !incidents.take(due.get(0), now, now.plus(BEFORE_ANOTHER_TRY))) {
            return new Idle();
        }
        List<AlertStore.Alert> sent = new ArrayList<>(List.of(due.get(0)));
        String text = cut(due.get(0).text());
        for (AlertStore.Alert next : due.subList(1, due.size())) {
            if ((text + BETWEEN + next.text()).getBytes(UTF_8).length > notifier.mostBytes()) {
                break;
            }
            text += BETWEEN + next.text();
            sent.add(next);
        }
        try {
            notifier.send(text);
            incidents.remove(sent);
            return new Sent();
        } catch (TransientFailure | FatalFailure e) {
            incidents.remove(sent.stream()
                    .filter(alert -> e instanceof FatalFailure || alert.madeAt().isBefore(now.minus(STALE)))
                    .toList());
            LOG.warn("an alert was not sent: {}", e.getMessage());
            return new Failed(Message.of("alert.alert-not-sent", Message.from(e)), e instanceof FatalFailure);
        }
    }

    /** By bytes, and never inside a character. */
    private String cut(String text) {
        CharBuffer characters = CharBuffer.wrap(text);
        UTF_8.newEncoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .encode(characters, ByteBuffer.allocate(notifier.mostBytes()), true);
        return text.substring(0, characters.position());
    }
}
