package io.bactrian.connectors.http;

import java.io.IOException;
import java.io.InputStream;
import java.net.SocketTimeoutException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hc.client5.http.classic.ExecChain;
import org.apache.hc.client5.http.classic.ExecChainHandler;
import org.apache.hc.core5.http.ClassicHttpRequest;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.HttpEntity;
import org.apache.hc.core5.http.HttpException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;

/**
 * Reads a reply whole, once unpacked, and hangs up on one that is too long or never ends.
 *
 * @param connecting the longest that making the connection takes, which is not counted in the timeout
 */
record ReplyLimitInterceptor(int megabytes, Duration connecting, Duration timeout) implements ExecChainHandler {
    private static final int PIECE = 1 << 15;

    static final class Exceeded extends IOException {}

    /** The server is not silent, so the socket's own timeout would never end it. */
    static final class TooSlow extends IOException {}

    private interface Part<T> {
        T read() throws IOException, HttpException;
    }

    @Override
    public ClassicHttpResponse execute(ClassicHttpRequest request, ExecChain.Scope scope, ExecChain chain)
            throws IOException, HttpException {
        ClassicHttpResponse response = within(connecting.plus(timeout), scope, () -> chain.proceed(request, scope));
        HttpEntity entity = response.getEntity();
        if (entity != null) {
            try {
                response.setEntity(new ByteArrayEntity(within(timeout, scope, () -> read(entity)), null));
                entity.close();
            } catch (IOException e) {
                // Closing the stream would read the rest of it.
                scope.execRuntime.discardEndpoint();
                throw e;
            }
        }
        return response;
    }

    private static <T> T within(Duration time, ExecChain.Scope scope, Part<T> part) throws IOException, HttpException {
        CompletableFuture<Boolean> late =
                new CompletableFuture<Boolean>().completeOnTimeout(true, time.toMillis(), TimeUnit.MILLISECONDS);
        CompletableFuture<Void> hangUp = late.thenAccept(isLate -> {
            if (isLate) {
                scope.execRuntime.discardEndpoint();
            }
        });
        try {
            return part.read();
        } catch (IOException | IllegalStateException e) {
            if (late.getNow(false) && !(e instanceof SocketTimeoutException)) {
                throw new TooSlow();
            }
            throw e;
        } finally {
            hangUp.complete(null);
            late.complete(false);
        }
    }

    /** In pieces, since an array that doubles would need three times the room. */
    private byte[] read(HttpEntity entity) throws IOException {
        InputStream stream = entity.getContent();
        List<byte[]> pieces = new ArrayList<>();
        int length = 0;
        do {
            if (Math.max(length, entity.getContentLength()) > (long) megabytes << 20) {
                throw new Exceeded();
            }
            pieces.add(stream.readNBytes(PIECE));
            length += pieces.get(pieces.size() - 1).length;
        } while (pieces.get(pieces.size() - 1).length > 0);
        ByteBuffer whole = ByteBuffer.allocate(length);
        pieces.forEach(whole::put);
        return whole.array();
    }
}
