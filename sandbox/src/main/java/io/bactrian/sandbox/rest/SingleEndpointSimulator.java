package io.bactrian.sandbox.rest;

import io.bactrian.sandbox.wire.LoopbackServer;
import io.bactrian.sandbox.wire.ReceivedRequest;
import io.bactrian.sandbox.wire.Reply;
import java.time.InstantSource;
import java.util.Optional;
import java.util.function.Function;

/** An API of one path, guarded by one header. */
abstract class SingleEndpointSimulator implements AutoCloseable {
    private final LoopbackServer server = new LoopbackServer();

    SingleEndpointSimulator(
            String method, String path, String header, String credential, Function<ReceivedRequest, Reply> answer) {
        LoopbackServer.Handler guarded = call -> {
            if (!call.path().equals(path)) {
                return Optional.of(Reply.text(404, "Not Found"));
            }
            boolean admitted = call.header(header).equals(credential);
            return Optional.of(admitted ? answer.apply(call) : Reply.text(401, "Unauthorized"));
        };
        server.start(LoopbackServer.only(method, guarded), InstantSource.system());
    }

    /** The origin, without a path. */
    public String url() {
        return server.origin();
    }

    @Override
    public void close() {
        server.close();
    }
}
