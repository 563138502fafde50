package io.bactrian.sandbox.jackyun;

import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** A span of time that a call asks for. Assumed: both ends count, to the second. */
record Window(Instant start, Instant end) {
    /** An end that is not sent is open. */
    static Window of(FormPost post, String startName, String endName) {
        return new Window(time(post, startName, Instant.MIN), time(post, endName, Instant.MAX));
    }

    private static Instant time(FormPost post, String name, Instant unset) {
        return post.parameter(name).map(text -> ChinaTime.parse(name, text)).orElse(unset);
    }

    boolean holds(Instant time) {
        Instant second = time.truncatedTo(ChronoUnit.SECONDS);
        return !second.isBefore(start) && !second.isAfter(end);
    }
}
