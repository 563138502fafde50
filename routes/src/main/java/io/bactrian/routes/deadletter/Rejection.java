package io.bactrian.routes.deadletter;

import io.bactrian.routes.process.PendingWrite;
import io.bactrian.transforms.message.Message;

/** @param held whether the record may be in the target, where no look-up will find it */
public record Rejection(PendingWrite write, Message reason, boolean held) {
    public static Rejection unknown(PendingWrite write, Message cause) {
        return new Rejection(write, Message.of("delivery.unknown-sent-no-clear", cause), true);
    }
}
