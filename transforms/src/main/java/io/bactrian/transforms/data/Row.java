package io.bactrian.transforms.data;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One business record. Its shape belongs to the user; its values are text, exact numbers, booleans, null, lists and
 * maps. Steps never change a row: they make a new one.
 */
public record Row(Map<String, @Nullable Object> fields) {

    /** The value at a dotted path, matching names in any letter case, as ERP field keys do. */
    public Optional<Object> findIgnoringCase(String path) {
        Object plain = path.indexOf('.') < 0 ? fields.get(path) : null;
        if (plain != null) {
            return Optional.of(plain);
        }
        Object value = fields;
        for (String name : path.split("\\.", -1)) {
            if (!(value instanceof Map<?, ?> map)) {
                return Optional.empty();
            }
            value = Values.spelling(map, name).map(map::get).orElse(null);
        }
        return Optional.ofNullable(value);
    }

    /** The field of exactly this name, dots and all, as a CSV may have one; else the value at that path. */
    public Optional<Object> valueOf(String name) {
        return Values.spelling(fields, name).map(fields::get).or(() -> findIgnoringCase(name));
    }

    /** For a row that is being built. A dotted name nests. */
    public void put(String name, @Nullable Object value) {
        put(List.of(name.split("\\.", -1)), value);
    }

    /** For a row that is being built. It copies each object on the path, so that the record it came from stays as it was. */
    public void put(List<String> path, @Nullable Object value) {
        String name = path.get(0);
        if (path.size() == 1) {
            fields.put(name, value);
            return;
        }
        Row child = of(fields.get(name) instanceof Map<?, ?> existing ? existing : Map.of());
        child.put(path.subList(1, path.size()), value);
        fields.put(name, child.fields);
    }

    /** Every value under the name that an expression would use, such as {@code shop.name} or {@code lines[0].qty}. */
    public Map<String, @Nullable Object> flat() {
        Map<String, @Nullable Object> flat = new LinkedHashMap<>();
        fields.forEach((name, value) -> flatten(name, value, flat));
        return flat;
    }

    private static void flatten(String name, @Nullable Object value, Map<String, @Nullable Object> flat) {
        if (value instanceof Map<?, ?> map && !map.isEmpty()) {
            map.forEach((inner, item) -> flatten(name + "." + inner, item, flat));
        } else if (value instanceof List<?> list && !list.isEmpty()) {
            IntStream.range(0, list.size()).forEach(index -> flatten(name + "[" + index + "]", list.get(index), flat));
        } else {
            flat.put(name, value);
        }
    }

    public static Row of(Map<?, ?> fields) {
        Map<String, @Nullable Object> copy = new LinkedHashMap<>(fields.size() * 4 / 3 + 1);
        fields.forEach((name, value) -> copy.put(String.valueOf(name), value));
        return new Row(copy);
    }

    public static Row fromJson(String json) {
        if (Json.readMarked(json) instanceof Map<?, ?> fields) {
            return of(fields);
        }
        throw new RecordException("value.record-must-json-object");
    }

    public String toJson() {
        return Json.write(fields);
    }

    /** A view, as the body of a Camel message has them. */
    public static List<Map<String, @Nullable Object>> asMaps(List<Row> rows) {
        return new LazyList<>(rows.size(), index -> rows.get(index).fields());
    }
}
