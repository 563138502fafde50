package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import java.time.Duration;
import java.util.Optional;

/** The request may have arrived and been acted on, and no usable answer came back. */
public final class LostReplyFailure extends TransientFailure {

    private enum Kind {
        PASSING,
        HUNG_UP,
        LASTING
    }

    private final Kind kind;

    public LostReplyFailure(Message message, Optional<Duration> retryAfter) {
        this(message, retryAfter, Kind.PASSING);
    }

    private LostReplyFailure(Message message, Optional<Duration> retryAfter, Kind kind) {
        super(message, retryAfter);
        this.kind = kind;
    }

    /** For an answer that would be as useless the next time, such as one that is too large. */
    public static LostReplyFailure forGood(Message message) {
        return new LostReplyFailure(message, Optional.empty(), Kind.LASTING);
    }

    /** For a server that closed the connection before it said anything. */
    public static LostReplyFailure hungUp(Message message) {
        return new LostReplyFailure(message, Optional.empty(), Kind.HUNG_UP);
    }

    public boolean isHangUp() {
        return kind == Kind.HUNG_UP;
    }

    @Override
    public boolean isWorthRetrying() {
        return kind != Kind.LASTING;
    }

    public Outcome.Unknown asOutcome() {
        return new Outcome.Unknown(message(), retryAfter());
    }
}
