package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;

/** No attempt will work until someone acts, as after a refused login. The run stops, and loses nothing. */
public class FatalFailure extends MessageException {
    private static final long serialVersionUID = 1L;

    public FatalFailure(Message message) {
        super(message);
    }
}
