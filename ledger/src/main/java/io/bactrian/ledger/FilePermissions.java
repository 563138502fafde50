package io.bactrian.ledger;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.slf4j.LoggerFactory;

/** Keeps files that hold records from the machine's other users. */
public final class FilePermissions {
    private FilePermissions() {}

    /** A file that is missing or somebody else's, or on a disk with no such permissions, stays as it is. */
    public static void restrict(Path path) {
        try {
            Files.setPosixFilePermissions(
                    path, PosixFilePermissions.fromString(Files.isDirectory(path) ? "rwx------" : "rw-------"));
        } catch (IOException | UnsupportedOperationException e) {
            LoggerFactory.getLogger(FilePermissions.class).debug("{} keeps its permissions", path, e);
        }
    }
}
