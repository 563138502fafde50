package io.bactrian.transforms.steps;

import io.bactrian.transforms.data.RecordKeys;
import io.bactrian.transforms.data.Row;
import io.bactrian.transforms.settings.SettingsSchema;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where a {@code lookup} looks. */
public interface LookupSource {
    /** What every kind of look-up has. */
    SettingsSchema SETTINGS =
            SettingsSchema.of().needs("match", "as").and("fields").choice("missing", "dead", "empty");

    SettingsSchema INLINE = SETTINGS.needs("values");

    /**
     * @param match the names that a key's values belong to, in order
     * @param fields to fetch; none for all that there are
     */
    record Question(List<String> match, List<String> fields) {
        public List<String> allNames() {
            return Stream.concat(match.stream(), fields.stream()).distinct().toList();
        }

        /** Files rows under their own values of the matched names. */
        public Map<List<String>, List<Row>> index(Stream<Row> rows) {
            return rows.collect(Collectors.groupingBy(this::keyOf));
        }

        /** The fields that were asked for. A dotted name nests. */
        public Map<String, @Nullable Object> wanted(Row row) {
            Row some = fields.isEmpty() ? row : Row.of(Map.of());
            fields.forEach(name -> some.put(name, row.valueOf(name).orElse(null)));
            return some.fields();
        }

        public List<String> keyOf(Row row) {
            return match.stream()
                    .map(name -> RecordKeys.text(row.valueOf(name).orElse(null)))
                    .toList();
        }
    }

    /** The rows for each of the keys. It may hold other keys too. */
    Map<List<String>, List<Row>> find(List<List<String>> keys);

    /** Whether it is known to have no rows at all. Asked after {@link #find}. */
    default boolean isEmpty() {
        return false;
    }

    /** Ends a run. */
    default void release() {}
}
