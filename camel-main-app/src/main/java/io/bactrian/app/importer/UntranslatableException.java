package io.bactrian.app.importer;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import org.jspecify.annotations.Nullable;

/** A part of a job that has no sure counterpart. The message says why. */
final class UntranslatableException extends MessageException {

    UntranslatableException(String code, @Nullable Object... arguments) {
        this(Message.of(code, arguments));
    }

    UntranslatableException(Message reason) {
        super(reason);
    }
}
