package io.bactrian.app.qeasy;

import io.bactrian.transforms.message.Message;
import io.bactrian.transforms.message.MessageException;

/** A part of a job that has no sure counterpart. The message says why. */
final class Untranslatable extends MessageException {
    private static final long serialVersionUID = 1L;

    Untranslatable(Message reason) {
        super(reason);
    }
}
