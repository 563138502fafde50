package io.bactrian.routes.service;

import io.bactrian.ledger.NodeLease;
import io.bactrian.routes.ScenarioRoutes;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.component.file.FileEndpoint;
import org.apache.camel.support.RoutePolicySupport;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a route's consumer from doing the same work on two nodes. */
public final class SingleNodePolicy extends RoutePolicySupport {
    private static final Logger LOG = LoggerFactory.getLogger(SingleNodePolicy.class);

    /** Consumers that get only what is sent to their own node, or that their broker shares out. */
    private static final Pattern ON_EVERY_NODE = Pattern.compile(
            "(direct|seda|stub|kafka|rest|platform-http|servlet|jetty|undertow|mina|grpc|(netty|vertx|cxf)[\\w-]*):");

    private final ServiceContext service;
    private final String owner;
    private final NodeLease lease;
    private volatile @Nullable SharedFolderPollStrategy folder;
    private volatile @Nullable String exclusiveRoute;
    private boolean running;

    /**
     * @param owner the scenario or the file that the route comes from
     * @param name of the route, the same on every node
     */
    public SingleNodePolicy(ServiceContext service, String owner, String name) {
        this.service = service;
        this.owner = owner;
        this.lease = service.ledger().lease(name);
    }

    @Override
    public void onInit(Route route) {
        if (route.getEndpoint() instanceof FileEndpoint files) {
            folder = new SharedFolderPollStrategy(service, owner, files, lease);
        } else if (!ON_EVERY_NODE.matcher(route.getEndpoint().getEndpointUri()).lookingAt()
                && !Boolean.FALSE.equals(route.isAutoStartup())) {
            route.setAutoStartup(false);
            exclusiveRoute = route.getId();
        }
    }

    @Override
    public void onExchangeDone(Route route, Exchange exchange) {
        SharedFolderPollStrategy files = folder;
        if (files != null && exchange.getException() != null) {
            files.failed(exchange);
        }
    }

    /** Starts the route if this node may run it now, and stops it if not. */
    public synchronized void review() throws Exception {
        String id = exclusiveRoute;
        if (id == null) {
            return;
        }
        boolean mine = lease.hold();
        if (mine && !running) {
            try {
                synchronized (ScenarioRoutes.CHANGING_ROUTES) {
                    service.camel().getRouteController().startRoute(id);
                }
            } catch (Exception e) {
                lease.release();
                throw e;
            }
        } else if (!mine && running) {
            service.camel().getRouteController().stopRoute(id, 5, TimeUnit.SECONDS);
        }
        running = mine;
    }

    public void reviewQuietly() {
        try {
            review();
        } catch (Exception e) {
            LOG.warn("{}: its consumer could not be started or stopped", owner, e);
        }
    }

    /** Called before the route is stopped for good. */
    public synchronized void retire() {
        exclusiveRoute = null;
    }

    /** Called once it has stopped for good. */
    public void release() {
        lease.release();
    }

    @Override
    public void onRemove(Route route) {
        release();
    }
}
