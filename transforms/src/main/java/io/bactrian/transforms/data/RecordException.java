package io.bactrian.transforms.data;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import org.jspecify.annotations.Nullable;

/** Something is wrong with one record. It costs that record a dead letter, and the others go on. */
public final class RecordException extends MessageException {

    public RecordException(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    public RecordException(Message reason) {
        super(reason);
    }

    public Message reason() {
        return message();
    }
}
