package io.bactrian.sandbox.treasuredata;

import java.util.Map;
import java.util.Optional;
import org.msgpack.value.Value;
import org.msgpack.value.ValueFactory;

/** A record as it was uploaded. The schema applies only when it is read. */
record Row(Map<String, Value> values) {
    static final String TIME = "time";

    Value get(String key) {
        return values.getOrDefault(key, ValueFactory.newNil());
    }

    /** Unix seconds, or nothing unless an integer was sent. */
    Optional<Long> time() {
        Value time = get(TIME);
        boolean fits = time.isIntegerValue() && time.asIntegerValue().isInLongRange();
        return fits ? Optional.of(time.asIntegerValue().asLong()) : Optional.empty();
    }
}
