package io.bactrian.app.server;

import io.bactrian.app.bootstrap.CommandSession;
import io.bactrian.transforms.settings.ConfigException;
import java.net.InetSocketAddress;
import picocli.CommandLine.Option;

/** Where the service listens. */
public final class PortOptions {
    private static final String LOOPBACK = "127.0.0.1";

    @Option(names = "--port", paramLabel = "N", description = "For the console, /health and /metrics; by default 8080.")
    private int port = 8080;

    @Option(names = "--host", paramLabel = "ADDRESS", description = "For that port; by default this machine only.")
    private String host = LOOPBACK;

    @Option(names = "--hook-port", paramLabel = "N", description = "For webhooks; by default 8081.")
    private int hookPort = 8081;

    @Option(names = "--hook-host", paramLabel = "ADDRESS", description = "0.0.0.0 opens the hooks to other machines.")
    private String hookHost = LOOPBACK;

    public static ServiceRunner startOnFreePorts(CommandSession session) {
        InetSocketAddress any = InetSocketAddress.createUnresolved(LOOPBACK, 0);
        return new ServiceRunner(session, any, any);
    }

    public ServiceRunner start(CommandSession session) {
        if (Math.min(port, hookPort) < 0 || Math.max(port, hookPort) > 65_535 || (port == hookPort && port != 0)) {
            throw new ConfigException("cli.port-hook-port-must");
        }
        InetSocketAddress admin = InetSocketAddress.createUnresolved(host, port);
        return new ServiceRunner(session, admin, InetSocketAddress.createUnresolved(hookHost, hookPort));
    }
}
