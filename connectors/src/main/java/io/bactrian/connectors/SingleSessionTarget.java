package io.bactrian.connectors;

/** A target that is its own session, and so is used by one run at a time. */
public interface SingleSessionTarget extends Target, TargetSession {
    @Override
    default TargetSession open() {
        return this;
    }
}
