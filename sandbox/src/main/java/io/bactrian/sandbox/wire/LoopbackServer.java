package io.bactrian.sandbox.wire;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.System.Logger.Level;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/**
 * Serves HTTP requests on a free port of 127.0.0.1, with a daemon thread for each connection. The JDK's server will
 * not do: it always writes the host's time in the Date header, and a simulator's clock may differ.
 */
public final class LoopbackServer implements AutoCloseable {
    private static final System.Logger LOG = System.getLogger(LoopbackServer.class.getName());
    private static final int BACKLOG = 128;

    private final ServerSocket listener;
    private final Set<Socket> sockets = new HashSet<>();
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "sandbox-http");
        thread.setDaemon(true);
        return thread;
    });

    /** What a simulator does with a call. */
    public interface Handler {
        /** Gives the reply, or nothing to hang up without one. */
        Optional<Reply> handle(ReceivedRequest call) throws InterruptedException;
    }

    public LoopbackServer() {
        try {
            listener = new ServerSocket(0, BACKLOG, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on 127.0.0.1", e);
        }
    }

    /** Answers 405 to any other method, before the handler sees the call. */
    public static Handler only(String method, Handler handler) {
        return call -> call.method().equals(method) ? handler.handle(call) : Optional.of(Reply.allowOnly(method));
    }

    public void start(Handler handler, InstantSource clock) {
        threads.execute(() -> {
            try {
                while (true) {
                    adopt(listener.accept(), handler, clock);
                }
            } catch (IOException e) {
                LOG.log(listener.isClosed() ? Level.TRACE : Level.ERROR, "No longer listening", e);
            }
        });
    }

    public String origin() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    @Override
    public synchronized void close() {
        closeQuietly(listener);
        sockets.forEach(LoopbackServer::closeQuietly);
        threads.shutdownNow();
    }

    private synchronized void adopt(Socket socket, Handler handler, InstantSource clock) {
        if (listener.isClosed()) {
            closeQuietly(socket);
            return;
        }
        sockets.add(socket);
        threads.execute(() -> converse(socket, handler, clock));
    }

    private synchronized void release(Socket socket) {
        sockets.remove(socket);
        closeQuietly(socket);
    }

    private void converse(Socket socket, Handler handler, InstantSource clock) {
        try {
            HttpConnection connection = new HttpConnection(socket);
            boolean open = true;
            while (open) {
                ReceivedRequest call = connection.read();
                Optional<Reply> reply = answer(call, handler);
                if (reply.isEmpty()) {
                    return;
                }
                connection.write(call, reply.get(), clock.instant());
                open = !call.header("Connection").equalsIgnoreCase("close");
            }
        } catch (IOException e) {
            LOG.log(Level.TRACE, "The client has gone, or does not speak HTTP", e);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            release(socket);
        }
    }

    private static Optional<Reply> answer(ReceivedRequest call, Handler handler) throws InterruptedException {
        try {
            return handler.handle(call);
        } catch (RuntimeException e) {
            // Hanging up would pass for an injected fault and hide the bug.
            LOG.log(Level.ERROR, "The simulator failed", e);
            return Optional.of(Reply.text(500, "The simulator failed: " + e));
        }
    }

    private static void closeQuietly(Closeable socket) {
        try {
            socket.close();
        } catch (IOException e) {
            LOG.log(Level.DEBUG, "Cannot close a socket", e);
        }
    }
}
