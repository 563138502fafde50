package io.bactrian.ledger;

import io.bactrian.transforms.data.Digests;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Named locks that the operating system frees when their process dies, however it dies. */
record FileLocks(Path folder) {
    /** On POSIX, closing any channel to a file frees the whole process's lock on it, so a held one is never opened. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    Optional<LedgerStore.Lock> attempt(String name) {
        // A digest, since a scenario's name may not suit every file system.
        Path file = folder.resolve(Digests.fingerprint(name));
        if (!HELD.add(file)) {
            return Optional.empty();
        }
        try {
            FileChannel channel = FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (channel.tryLock() == null) {
                release(file, channel);
                return Optional.empty();
            }
            return Optional.of(() -> release(file, channel));
        } catch (IOException e) {
            HELD.remove(file);
            throw new LedgerException(folder.toString(), e, Optional.empty());
        }
    }

    private void release(Path file, FileChannel channel) {
        try {
            channel.close();
        } catch (IOException e) {
            throw new LedgerException(folder.toString(), e, Optional.empty());
        } finally {
            HELD.remove(file);
        }
    }
}
