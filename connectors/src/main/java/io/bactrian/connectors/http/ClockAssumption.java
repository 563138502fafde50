package io.bactrian.connectors.http;

import io.bactrian.connectors.Assumption;
import io.bactrian.connectors.AssumptionResult;
import io.bactrian.transforms.data.Durations;
import io.bactrian.transforms.message.Message;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;

/** That this machine and a server agree on the time, which signatures need. */
public final class ClockAssumption {
    private ClockAssumption() {}

    /** @param serverTime from the Date header of a reply that has just come */
    public static Assumption of(Supplier<Optional<Instant>> serverTime) {
        return new Assumption(
                "clock",
                Message.of("http.machine-clock-agrees-server"),
                () -> serverTime
                        .get()
                        .map(time -> ConnectionErrorAdvice.skew(time)
                                .<AssumptionResult>map(skew ->
                                        new AssumptionResult.Differs(skew, Message.of("http.set-clock-wrong-since")))
                                .orElse(new AssumptionResult.Holds(Message.of(
                                        "http.they-are-within", Durations.print(ConnectionErrorAdvice.HARMLESS_SKEW)))))
                        .orElse(new AssumptionResult.NotTried(Message.of("http.server-does-not-tell"), Message.NONE)));
    }
}
