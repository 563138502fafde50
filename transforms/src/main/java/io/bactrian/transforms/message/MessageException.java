package io.bactrian.transforms.message;

import org.jspecify.annotations.Nullable;

/** A failure that people are told of in their own language, and with no stack trace. */
public abstract class MessageException extends RuntimeException {

    private final transient Message message;

    protected MessageException(Message message) {
        this(message, null);
    }

    protected MessageException(Message message, @Nullable Throwable cause) {
        super(null, cause, false, cause != null);
        this.message = message;
    }

    public Message message() {
        return message;
    }

    @Override
    public String getMessage() {
        return message.toString();
    }
}
