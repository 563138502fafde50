package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.message.Message;
import java.util.List;
import java.util.Optional;

/** One run's use of a target. A simple one is a single method, {@link #plan}. */
public interface TargetSession extends AutoCloseable {
    /** Whether every record has the same fields. If not, one that a record lacks has been emptied at the source. */
    enum Shape {
        FIXED,
        OPEN
    }

    /** What has become of the records that earlier runs wrote. */
    enum Contents {
        KEPT,
        /** As when the table was dropped. */
        GONE,
        /** The target should keep what it is sent, and holds nothing. */
        EMPTY
    }

    /**
     * Looks the records up, and writes none. Their keys, if they have any, are all different.
     *
     * @param earlier for each record
     */
    WritePlan plan(List<Row> rows, List<EarlierWrites> earlier);

    /**
     * Called once, before a run writes.
     *
     * @param state what {@link #state} last gave
     */
    default Contents load(Optional<String> state, Shape shape) {
        return Contents.KEPT;
    }

    /** What the next session is to be told. It is stored before and after each write. */
    default Optional<String> state() {
        return Optional.empty();
    }

    /** The names that the target would ignore. No record that has one is written. */
    default List<UnknownField> unknownIn(Row row) {
        return List.of();
    }

    /** Asks whether no write that had no answer can still land. If so, there is no need to wait for it. */
    default boolean earlierWritesHaveEnded() {
        return false;
    }

    /** What people should hear once, at the end of this run. */
    default List<Message> notices() {
        return List.of();
    }

    @Override
    default void close() {}
}
