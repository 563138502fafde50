package io.bactrian.app.command;

import io.bactrian.app.shell.Session;
import io.bactrian.app.shell.Words;
import io.bactrian.ledger.DeadLetter;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A dead letter in JSON. */
record LetterView(
        long id,
        String scenario,
        String key,
        String targetKey,
        Message reason,
        String status,
        @Nullable String parked,
        @Nullable String nextReplay,
        Object source) {
    static LetterView of(DeadLetter letter, Session session) {
        return new LetterView(
                letter.id(),
                letter.scenario(),
                letter.key(),
                letter.targetKey(),
                letter.reason(),
                letter.closedAs().map(Words::of).orElse(letter.held() ? "held" : "open"),
                session.isoTime(Optional.of(letter.parkedAt())),
                session.isoTime(
                        letter.retry().at().filter(any -> letter.closedAs().isEmpty())),
                Row.fromJson(letter.source()).fields());
    }
}
