package io.bactrian.routes.delivery;

import io.bactrian.transforms.message.Message;

/** @param held whether the record may be in the target, where no look-up will find it */
public record Rejection(Parcel parcel, Message reason, boolean held) {
    static Rejection unknown(Parcel parcel, Message cause) {
        return new Rejection(parcel, Message.of("delivery.unknown-sent-no-clear", cause), true);
    }
}
