package io.bactrian.routes.delivery;

/** @param held whether the record may be in the target, where no look-up will find it */
public record Rejection(Parcel parcel, String reason, boolean held) {
    static Rejection unknown(Parcel parcel, String cause) {
        return new Rejection(
                parcel,
                "unknown: it was sent and no clear answer came (" + cause
                        + "). Look in the target: replay this letter by its id if the record is missing, or discard it",
                true);
    }
}
