package io.bactrian.connectors;

import io.bactrian.transforms.data.Row;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** A target that can say which fields it has, for {@code check --connect} and the editor. It may be asked during a run. */
public interface Describing {
    /** Asks the target, and so logs in; nothing if it cannot say. */
    Optional<TargetFields> fields();

    /** Present if the target has a closer check of a record's names than a look at {@link #fields}. */
    default Optional<Function<Row, List<UnknownField>>> nameCheck() {
        return Optional.empty();
    }
}
