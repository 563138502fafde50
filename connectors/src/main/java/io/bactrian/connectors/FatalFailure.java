package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import org.jspecify.annotations.Nullable;

/** No attempt will work until someone acts, as after a refused login. The run stops, and loses nothing. */
public class FatalFailure extends MessageException {

    public FatalFailure(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    public FatalFailure(Message message) {
        super(message);
    }
}
