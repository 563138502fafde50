package io.bactrian.connectors;

import io.bactrian.transforms.message.Message;

/** The account works, and this one request never will, as when it names a form that does not exist. */
public final class RequestRefusedFailure extends FatalFailure {

    public RequestRefusedFailure(Message message) {
        super(message);
    }
}
