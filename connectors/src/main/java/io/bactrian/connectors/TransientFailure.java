package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The other side is unwell or busy. It is nobody's bad record, and another attempt may work. */
public class TransientFailure extends MessageException {

    private final @Nullable Duration retryAfter;

    public TransientFailure(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    public TransientFailure(Message message) {
        this(message, Optional.empty());
    }

    public TransientFailure(Message message, Optional<Duration> retryAfter) {
        super(message);
        this.retryAfter = retryAfter.orElse(null);
    }

    public boolean isWorthRetrying() {
        return true;
    }

    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(retryAfter);
    }
}
