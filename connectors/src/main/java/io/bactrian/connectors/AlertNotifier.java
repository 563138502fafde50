package io.bactrian.connectors;

import java.time.Duration;

/** A way to tell people. */
public interface AlertNotifier {
    /** Short, since a command waits for its alerts before it ends. */
    Duration TIMEOUT = Duration.ofSeconds(10);

    /** The longest text, in UTF-8. */
    int mostBytes();

    /**
     * @throws TransientFailure if it may go through later
     * @throws FatalFailure if it never will
     */
    void send(String text);
}
