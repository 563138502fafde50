package io.bactrian.connectors;

import io.bactrian.transforms.settings.Settings;
import java.time.Duration;
import java.util.ServiceLoader;

/**
 * One kind of outside system, found by {@link ServiceLoader}. A connector makes one attempt at what it is asked: it
 * never sleeps, retries or sees the ledger.
 */
public interface Connector {
    /** What a connection's {@code type} says. */
    String type();

    ConfigSchema configSchema();

    default Duration defaultTimeout() {
        return ConnectionContext.DEFAULT_TIMEOUT;
    }

    /** Checks the settings, and calls nobody. */
    Connection open(Settings settings, ConnectionContext context);
}
