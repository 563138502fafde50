package io.bactrian.ledger;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A folder's note of the shared ledger that it uses, so that an edit of the settings cannot swap that for another unseen. */
public final class LedgerLocationMarker {
    private static final String FILE = "shared-ledger.id";

    private LedgerLocationMarker() {}

    /** False if the folder has used a shared ledger that is not this one. Else it notes this one, if it is shared. */
    public static boolean agree(Path folder, Ledger ledger, boolean shared) {
        Path note = folder.resolve(FILE);
        try {
            if (Files.exists(note)) {
                String id = Files.readString(note);
                return id.isEmpty() || id.equals(ledger.id());
            }
            if (shared) {
                Files.writeString(Files.createDirectories(folder).resolve(FILE), ledger.id());
            }
            return true;
        } catch (IOException e) {
            throw new LedgerException(note.toString(), e, Optional.empty());
        }
    }

    static void forget(Path folder) throws IOException {
        Files.deleteIfExists(folder.resolve(FILE));
    }
}
