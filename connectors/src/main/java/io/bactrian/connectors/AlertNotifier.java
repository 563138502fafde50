package io.bactrian.connectors;

import io.bactrian.transforms.settings.Settings;
import java.time.Duration;
import java.util.function.Consumer;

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

    /** A connection that can only send alerts. */
    static Connection connection(int mostBytes, Consumer<String> sender) {
        return new Connection() {
            @Override
            public AlertNotifier notifier(Settings reference) {
                return new AlertNotifier() {
                    @Override
                    public int mostBytes() {
                        return mostBytes;
                    }

                    @Override
                    public void send(String text) {
                        sender.accept(text);
                    }
                };
            }
        };
    }
}
