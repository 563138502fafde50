package io.bactrian.sandbox.wire;

/** A simulator's own server, and the faults that await its calls by a key of type {@code K}. */
public abstract class Simulator<K> implements AutoCloseable {
    protected final LoopbackServer server = new LoopbackServer();
    protected final FaultPlan<K> faults = new FaultPlan<>();

    public void clearFaults() {
        faults.clear();
    }

    @Override
    public void close() {
        server.close();
    }
}
