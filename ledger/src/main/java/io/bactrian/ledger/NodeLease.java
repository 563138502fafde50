package io.bactrian.ledger;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The right to do something that only one node may do at a time. A node that dies or freezes loses it. */
public final class NodeLease {
    private final LedgerDatabase database;
    private final String name;
    private LedgerStore.@Nullable Lock lock;

    NodeLease(LedgerDatabase database, String name) {
        this.database = database;
        this.name = name;
    }

    /** Takes it if it is free. False if another has it, or the ledger cannot say. */
    public synchronized boolean hold() {
        try {
            LedgerStore.Lock held = lock;
            if (held != null && database.read(held::isHeld)) {
                return true;
            }
            release();
            lock = database.store().tryLock("/lease/" + name).orElse(null);
            return lock != null;
        } catch (LedgerException e) {
            return false;
        }
    }

    public synchronized void release() {
        Optional.ofNullable(lock).ifPresent(LedgerStore.Lock::release);
        lock = null;
    }
}
