package io.bactrian.app.cli;

import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.app.bootstrap.CommonMessages;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A dead letter in JSON. */
record DeadLetterJson(
        long id,
        String scenario,
        String key,
        String targetKey,
        Message reason,
        String status,
        @Nullable String parked,
        @Nullable String nextReplay,
        Object source) {
    static DeadLetterJson of(DeadLetter letter, CommandSession session) {
        return new DeadLetterJson(
                letter.id(),
                letter.scenario(),
                letter.key(),
                letter.targetKey(),
                letter.reason(),
                letter.closedAs().map(CommonMessages::of).orElse(letter.held() ? "held" : "open"),
                session.isoTime(Optional.of(letter.parkedAt())),
                session.isoTime(
                        letter.retry().at().filter(any -> letter.closedAs().isEmpty())),
                Row.fromJson(letter.source()).fields());
    }
}
