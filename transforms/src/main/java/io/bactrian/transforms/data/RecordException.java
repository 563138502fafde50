package io.bactrian.transforms.data;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;

/** Something is wrong with one record. It costs that record a dead letter, and the others go on. */
public final class RecordException extends MessageException {
    private static final long serialVersionUID = 1L;

    public RecordException(Message reason) {
        super(reason);
    }

    public Message reason() {
        return message();
    }
}
