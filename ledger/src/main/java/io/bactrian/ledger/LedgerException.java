package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;

/** The ledger cannot be used just now. Work stops, and the next run takes it up. */
public class LedgerException extends MessageException {

    LedgerException(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    LedgerException(Message message) {
        super(message);
    }

    LedgerException(String ledger, Exception cause, Optional<Message> cure) {
        super(
                Message.of(
                        "storage.ledger-cannot-used",
                        ledger,
                        words(cause),
                        cure.map(words -> Message.text("; ", words)).orElse(Message.NONE)),
                cause);
    }

    /** A database's second line may quote a row. */
    private static String words(Exception cause) {
        Throwable root = ExceptionUtils.getRootCause(cause);
        return Objects.toString(root.getMessage(), root.getClass().getSimpleName())
                .lines()
                .findFirst()
                .orElse("");
    }
}
