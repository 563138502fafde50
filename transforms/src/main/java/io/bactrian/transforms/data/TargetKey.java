package io.bactrian.transforms.data;

import io.bactrian.transforms.message.Message;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What a target knows a record by.
 *
 * @param scope within which the value is unique, such as a Kingdee organisation; empty if there is only one
 */
public record TargetKey(String value, String scope) {
    public static final TargetKey UNKNOWN = new TargetKey("", "");

    /** The key that these fields of a mapped record make, in any letter case; unknown if there are none. */
    public static TargetKey of(Row row, List<String> fields) {
        List<String> parts = new ArrayList<>(fields.size());
        for (String field : fields) {
            parts.add(RecordKeys.part(field, row.findIgnoringCase(field).orElse(null)));
        }
        return new TargetKey(RecordKeys.join(parts), "");
    }

    /** Undoes {@link #of}. */
    public Row asRow(List<String> fields) {
        Row row = Row.of(Map.of());
        List<String> parts = RecordKeys.split(value, fields.size());
        IntStream.range(0, Math.min(parts.size(), fields.size()))
                .forEach(index -> row.put(fields.get(index), parts.get(index)));
        return row;
    }

    @Override
    public String toString() {
        return scope.isEmpty() ? value : value + " in " + scope;
    }

    public Message inWords() {
        return scope.isEmpty() ? Message.text(value) : Message.of("label.key-in-organisation", value, scope);
    }
}
