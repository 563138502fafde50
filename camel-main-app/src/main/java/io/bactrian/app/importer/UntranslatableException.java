package io.bactrian.app.importer;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;
import org.jspecify.annotations.Nullable;

/** A part of a job that has no sure counterpart. The message says why. */
final class UntranslatableException extends MessageException {

    UntranslatableException(String code, @Nullable Object... arguments) {
        super(Message.of(code, arguments));
    }
}
