package io.bactrian.app.importer;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;

/** A part of a job that has no sure counterpart. The message says why. */
final class UntranslatableException extends MessageException {
    private static final long serialVersionUID = 1L;

    UntranslatableException(Message reason) {
        super(reason);
    }
}
