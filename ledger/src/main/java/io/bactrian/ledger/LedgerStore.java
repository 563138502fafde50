package io.bactrian.ledger;

import io.bactrian.transforms.message.Message;
import java.nio.file.Path;
import java.util.Optional;
import javax.sql.DataSource;
import org.jdbi.v3.core.Handle;

/** Where a ledger is kept, and all that differs with that. */
public interface LedgerStore extends AutoCloseable {
    /** A lock that its holder's death frees. */
    interface Lock {
        /** Asked inside a transaction that is about to write. */
        default boolean isHeld(Handle handle) {
            return true;
        }

        void release();
    }

    /** For messages. It holds no secret. */
    String name();

    /** Makes the ledger, or brings it to the current format. */
    void prepare(LedgerDatabase database);

    DataSource connections();

    /** A query for the texts in a JSON array, which is its one parameter. */
    default String jsonElements() {
        return "select value from json_each(?)";
    }

    /** Nothing if someone else has it, in this process or another. */
    Optional<Lock> tryLock(String name);

    /** What a service holds while it runs, and a restore must have alone. */
    Optional<Lock> tryServiceLock(boolean alone);

    /** Has this transaction wait for any other that belongs to no run. */
    default void takeTurn(Handle handle) {}

    /** What a person should do about a failure, if that is known. */
    Optional<Message> cure(Throwable failure);

    default boolean isDamage(Throwable failure) {
        return false;
    }

    /** Fails if the ledger is damaged anywhere. */
    default void verify(LedgerDatabase database) {}

    /** As it stands at one moment, to a new SQLite file. */
    void copyTo(LedgerDatabase database, Path file);

    /** After rows have been put in with their ids. */
    default void resumeIds(Handle handle, String table) {}

    @Override
    void close();

    default boolean fetchesInPartsOnlyInTransaction() {
        return false;
    }
}
