package io.bactrian.connectors.http;

import io.bactrian.connectors.DoctorCheck;
import io.bactrian.connectors.DoctorCheckResult;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** That this machine and a server agree on the time, which signatures need. */
public final class ClockSkewCheck {
    private ClockSkewCheck() {}

    /** @param serverTime from the Date header of a reply that has just come */
    public static DoctorCheck of(Supplier<Optional<Instant>> serverTime) {
        return new DoctorCheck(
                "clock",
                Message.of("http.machine-clock-agrees-server"),
                () -> serverTime
                        .get()
                        .map(time -> ConnectionErrorAdvice.skew(time)
                                .<DoctorCheckResult>map(skew ->
                                        new DoctorCheckResult.Differs(skew, Message.of("http.set-clock-wrong-since")))
                                .orElse(new DoctorCheckResult.Holds(Message.of(
                                        "http.they-are-within", Durations.print(ConnectionErrorAdvice.HARMLESS_SKEW)))))
                        .orElse(new DoctorCheckResult.NotTried(Message.of("http.server-does-not-tell"), Message.NONE)));
    }
}
