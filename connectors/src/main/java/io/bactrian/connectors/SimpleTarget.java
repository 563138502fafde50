package io.bactrian.connectors;

/** A target that is its own session, and so is used by one run at a time. */
public interface SimpleTarget extends Target, TargetSession {
    @Override
    default TargetSession open() {
        return this;
    }
}
